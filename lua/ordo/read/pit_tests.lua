---PIT's names for tests, respelt as Surefire reports the same tests.
local names = require "ordo.data".names
local trim = require "ordo.read.trim"

local pit_tests = {}

local MOST_BARS_IN_A_NAME = 100

---@param signature string Such as `m(java.lang.String, int)` or `m()`.
---@return string
local function surefire_method(signature)
  local name, parameters = signature:match "^([^(]*)%((.+)%)$"
  if not name then
    return (signature:gsub("%(%)$", ""))
  end
  return ("%s(%s)"):format(name, (parameters:gsub("[^,%s]+", names.simple_class)))
end

---Reads a JUnit Platform id: `[engine:junit-jupiter]/[class:p.T]/[method:m()]`.
---@param class string What PIT put before the id.
---@param id string
---@return string
local function platform_test(class, id)
  local method, cases = nil, ""
  for kind, encoded in id:gmatch "%[([%w-]+):([^]]*)%]" do
    local value = encoded:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)
    if kind == "class" or kind == "runner" or kind == "spec" then
      class = value
    elseif kind == "nested-class" then
      class = class .. "$" .. value
    elseif value:find "^#%d+$" then
      cases = ("%s[%s]"):format(cases, value:sub(2))
    elseif kind == "test" then
      local vintage_class, vintage_method = names.split_test(names.java_test(value))
      if vintage_method then
        class, method = vintage_class, vintage_method
      end
    elseif kind ~= "engine" and kind ~= "suite" then
      method = surefire_method(value)
    end
  end
  return method and class .. "#" .. method .. cases or class
end

---@param name string
---@return string
function pit_tests.respell(name)
  local class, id = name:match "^([^[]*)%.(%[engine:.*)$"
  return class and platform_test(class, id) or names.java_test(name)
end

---@param name string
---@return boolean
local function is_whole(name)
  if name:find(".[engine:", 1, true) then
    return name:sub(-1) == "]"
  end
  return not name:find "[[(]" or name:find "%([%w_$.\128-\255]+%)$" ~= nil
end

---Calls `visit` with each name in a list. PIT joins them with bars, and leaves bars in names as
---they are, so a piece that is not a whole name goes on in the next.
---@param list string
---@param known table<string, any> Names that were whole before.
---@param visit fun(name: string)
function pit_tests.each(list, known, visit)
  local start, bar, pieces = 1, 0, 0
  while start <= #list do
    bar, pieces = list:find("|", bar + 1, true) or #list + 1, pieces + 1
    local name = list:sub(start, bar - 1)
    name = known[name] and name or trim(name)
    if known[name] or is_whole(name) or bar > #list or pieces > MOST_BARS_IN_A_NAME then
      if name ~= "" then
        visit(name)
      end
      start, pieces = bar + 1, 0
    end
  end
end

---Numbers the tests of a matrix, respelling each of PIT's names only once.
---@param tests ordo.Numbering
---@return table<string, integer> known
---@return fun(name: string): integer number_of
function pit_tests.numbering(tests)
  local known = {}
  return known, function(name)
    known[name] = known[name] or tests:number(pit_tests.respell(name))
    return known[name]
  end
end

return pit_tests
