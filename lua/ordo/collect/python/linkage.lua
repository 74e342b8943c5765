---Python's counterpart of a linkage error: a test fails on a name that the other build has removed,
---or on a signature that it has changed. Real faults raise the same exceptions, so the builds'
---outlines decide.
local lists = require "ordo.util".lists
local outline = require "ordo.collect.python.outline"

local linkage = {}

-- Each captures the name that was missed. The last is unittest.mock's.
local MISSING_NAME = {
  "cannot import name '([^']+)'",
  "No module named '[^']-([^'.]+)'",
  "name '([^']+)' is not defined",
  "has no attribute '([^']+)'",
  "does not have the attribute '([^']+)'",
}

-- What follows the function's name when a call does not fit it.
local MISFIT = {
  "got an unexpected keyword argument", "got multiple values for", "got some positional%-only",
  "missing %d+ required", "takes [%w ]* positional argument", "takes no arguments",
}

-- A fault can put one of these where the test expects an object of the project.
local BUILT_IN_TYPES = {
  "NoneType", "bool", "bytes", "dict", "float", "int", "list", "set", "str", "tuple",
}

---@param own ordo.collect.Outline
---@param other ordo.collect.Outline
---@return table<string, true> names Gone from their module or class, without saying from which.
local function removed_names(own, other)
  local removed = {}
  for path, module in pairs(own) do
    if not other[path] then removed[path:gsub("/__init__", ""):match "([^/]*)%.py$"] = true end
    local kept = lists.set(other[path] and other[path].names or {})
    for _, name in ipairs(module.names) do
      if not kept[name] then removed[name:match "[^.]*$"] = true end
    end
  end
  return removed
end

---@param own ordo.collect.Outline
---@param other ordo.collect.Outline
---@return table<string, true> names Both `Cart.add`, and `add` as Python 3.9 has it in messages.
local function changed_signatures(own, other)
  local changed = {}
  for _, method in ipairs(outline.differing(own, other, "signature")) do
    changed[method:match "[^#]*$"], changed[method:match "[^#.]*$"] = true, true
  end
  return changed
end

---@param trace string
---@param removed table<string, true>
---@return boolean
local function misses_name(trace, removed)
  for _, type_name in ipairs(BUILT_IN_TYPES) do
    trace = trace:gsub("'" .. type_name .. "' object has no attribute", "")
  end
  for _, pattern in ipairs(MISSING_NAME) do
    for name in trace:gmatch(pattern) do
      if removed[name] then return true end
    end
  end
  return false
end

---@param trace string
---@param modules ordo.collect.Outline
---@return boolean
local function raised_by_test(trace, modules)
  local path = trace:match '.*File "([^"]*)", line'
  while path and not modules[path] do path = path:match "/(.*)" end
  return not path
end

---A call that the test itself makes did fit on its own build, so the callee must have changed, if
---only by inheritance or in a constructor that was generated.
---@param trace string
---@param changed table<string, true>
---@param modules ordo.collect.Outline Of the code that ran.
---@return boolean
local function misfits(trace, changed, modules)
  for callee, complaint in trace:gmatch "TypeError%W+([^%s(]+)%(%) ([^\n]*)" do
    for _, pattern in ipairs(MISFIT) do
      if complaint:find("^" .. pattern) then
        if changed[callee:gsub("<locals>%.", "")] or raised_by_test(trace, modules) then
          return true
        end
      end
    end
  end
  return false
end

---@param own ordo.collect.Outline Of the build that the tests belong to.
---@param other ordo.collect.Outline Of the build that they run on.
---@return fun(trace: string): boolean is_linkage_error
function linkage.judge(own, other)
  local removed, changed = removed_names(own, other), changed_signatures(own, other)
  return function(trace)
    -- The last is a subclass that lacks a method which has become abstract.
    return misses_name(trace, removed) or misfits(trace, changed, other)
      or trace:find "Can't instantiate abstract class" ~= nil and raised_by_test(trace, other)
  end
end

return linkage
