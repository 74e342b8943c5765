---What a build's code is made of, and what changed between two builds.
local lists = require "ordo.util".lists
local tools = require "ordo.collect.python.tools"

---@class ordo.collect.PythonFunction
---@field name string Such as `Cart.add` or `outer.inner`. A property's two halves share theirs.
---@field first number Its first line.
---@field last number
---@field signature string A hash of its parameters.
---@field code string A hash of its syntax tree, less docstrings and annotations.

---@class ordo.collect.PythonModule
---@field statements { line: number, owner: string?, shape: string }[] In order of their lines.
---  Those that run on import have no function as their owner.
---@field functions ordo.collect.PythonFunction[] Each before those inside it.
---@field names string[] What it and its classes define, such as `VAT` or `Cart.items`.
---@field code string

---@alias ordo.collect.Outline table<string, ordo.collect.PythonModule> By path.

local outline = {}

---@type table<ordo.collect.PythonBuild, ordo.collect.Outline>
local remembered = setmetatable({}, { __mode = "k" })

---@param job ordo.collect.Job
---@param build ordo.collect.PythonBuild
---@return ordo.collect.Outline
function outline.of(job, build)
  local function parse()
    local listed = table.concat(build.modules, "\n")
    return tools.script(job, "outline", {}, { folder = build.code, input = listed })
  end
  remembered[build] = remembered[build]
    or job.workspace:step(build.place .. "/outline", build.identity, parse)
  return remembered[build]
end

---The innermost function around a line.
---@param modules ordo.collect.Outline
---@param path string
---@param line integer
---@return string? method As `PATH#NAME`.
function outline.method_at(modules, path, line)
  local method
  for _, defined in ipairs(modules[path].functions) do
    if defined.first <= line and line <= defined.last then method = path .. "#" .. defined.name end
  end
  return method
end

---The functions that only one of two builds has, or in which a field differs.
---@param old ordo.collect.Outline
---@param new ordo.collect.Outline
---@param field "code"|"signature"
---@return string[] methods Sorted, as `PATH#NAME`.
function outline.differing(old, new, field)
  local function hashes(modules)
    local by_method = {}
    for path, module in pairs(modules) do
      for _, defined in ipairs(module.functions) do
        local method = path .. "#" .. defined.name
        by_method[method] = (by_method[method] or "") .. defined[field]
      end
    end
    return by_method
  end
  local before, after, differing = hashes(old), hashes(new), {}
  for method, hash in pairs(before) do
    if after[method] ~= hash then differing[method] = true end
  end
  for method in pairs(after) do
    if not before[method] then differing[method] = true end
  end
  return lists.sorted_keys(differing)
end

---The files and functions that were changed, added or removed. Layout and comments do not count.
---@param old ordo.collect.Outline
---@param new ordo.collect.Outline
---@return ordo.SubjectChange
function outline.change(old, new)
  local changed = {}
  for path, module in pairs(old) do
    if not new[path] or new[path].code ~= module.code then changed[path] = true end
  end
  for path in pairs(new) do
    if not old[path] then changed[path] = true end
  end
  return { classes = lists.sorted_keys(changed), methods = outline.differing(old, new, "code") }
end

return outline
