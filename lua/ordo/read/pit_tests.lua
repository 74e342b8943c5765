---PIT's names for tests, respelt as Surefire reports the same tests.
local escape = require "ordo.util".escape
local name_lists = require "ordo.core.name_lists"
local names = require "ordo.data".names
local trim = require "ordo.read.trim"

local pit_tests = {}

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
    local value = escape.from_percent(encoded)
    if kind == "class" or kind == "runner" or kind == "spec" then
      class = value
    elseif kind == "nested-class" then
      class = class .. "$" .. value
    elseif value:find "^#%d+$" then
      cases = ("%s[%s]"):format(cases, value:sub(2))
    elseif kind == "test" then
      local vintage_class, vintage_method = names.split_test(names.java.test(value))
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
  return class and platform_test(class, id) or names.java.test(name)
end

---@param name string
---@return boolean
local function is_whole(name)
  if name:find(".[engine:", 1, true) then
    return name:sub(-1) == "]"
  end
  return not name:find "[[(]" or name:find "%([%w_$.\128-\255]+%)$" ~= nil
end

---Makes a collector of PIT's lists of tests, which respells and numbers each name only once. PIT
---joins names with "|" and does not escape one inside a name, so a piece that is not a whole name
---is joined to the next.
---@param tests ordo.Numbering
---@param separator "|"|"\0"
---@return ordo.NameLists
function pit_tests.lists(tests, separator)
  return name_lists.new(separator, function(piece, must_end)
    local name = trim(piece)
    if must_end or separator ~= "|" or is_whole(name) then
      return name == "" and 0 or tests:number(pit_tests.respell(name))
    end
  end)
end

return pit_tests
