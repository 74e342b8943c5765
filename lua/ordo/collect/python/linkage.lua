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
---@return string[] names
local function missed_names(trace)
  for _, type_name in ipairs(BUILT_IN_TYPES) do
    trace = trace:gsub("'" .. type_name .. "' object has no attribute", "")
  end
  local names = {}
  for _, pattern in ipairs(MISSING_NAME) do
    for name in trace:gmatch(pattern) do names[#names + 1] = name end
  end
  return names
end

---@param trace string
---@return string[] callees The functions that a call did not fit.
local function misfits(trace)
  local callees = {}
  for callee, complaint in trace:gmatch "TypeError%W+([^%s(]+)%(%) ([^\n]*)" do
    for _, pattern in ipairs(MISFIT) do
      if complaint:find("^" .. pattern) then
        callees[#callees + 1] = callee:gsub("<locals>%.", "")
      end
    end
  end
  return callees
end

---@param trace string
---@param modules ordo.collect.Outline
---@return string? source The line that raised, if it is the project's and not a test's.
local function raising_line(trace, modules)
  local path, source = trace:match '.*File "([^"]*)", line [^\n]*\n([^\n]*)'
  while path and not modules[path] do path = path:match "/(.*)" end
  return path and source
end

---@param source string
---@param name string
---@return boolean
local function spells_out(source, name)
  return not source:find "^%s*raise%f[%W]"
    and source:find("%f[%w_]" .. name:gsub("%p", "%%%0") .. "%f[^%w_]") ~= nil
end

---Tells linkage errors from faults. If the project's own code uses a name that the project removed,
---or makes a call that no longer fits, that is a real fault. It is a linkage error if the code only
---looks up a name that the test gave it, or hands on the test's arguments.
---@param own ordo.collect.Outline Of the build that the tests belong to.
---@param other ordo.collect.Outline Of the build that they run on.
---@return fun(trace: string): boolean is_linkage_error
function linkage.judge(own, other)
  local removed, changed = removed_names(own, other), changed_signatures(own, other)
  return function(trace)
    local source = raising_line(trace, other)
    for _, name in ipairs(missed_names(trace)) do
      if removed[name] and not (source and spells_out(source, name)) then return true end
    end
    for _, callee in ipairs(misfits(trace)) do
      -- A call that the test itself makes did fit on its own build, so the callee must have
      -- changed, if only by inheritance or in a constructor that was generated.
      if not source then return true end
      -- A trace shows only the first line of a long call.
      local may_hand_on = source:find "[(,]%s*%*" or source:gsub("%b()", ""):find "%("
      if changed[callee] and may_hand_on then return true end
    end
    -- A test's subclass lacks a method that has become abstract.
    return not source and trace:find "Can't instantiate abstract class" ~= nil
  end
end

return linkage
