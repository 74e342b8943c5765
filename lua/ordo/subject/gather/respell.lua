---Spells the tests of a report as the suite does, where the join alone cannot.
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local names = require "ordo.data".names

local respell = {}

local IDENTIFIER = "[%w_$\128-\255]+"

---The files of pytest's node ids, by their dotted names.
---@param tests string[]
---@return table<string, string>
function respell.modules(tests)
  local modules = {}
  for _, test in ipairs(tests) do
    local file = test:find(".py", 1, true) and test:match "^([^[]-%.py)%f[:\0]"
    if file then
      modules[file:sub(1, -4):gsub("/", ".")] = file
    end
  end
  return modules
end

---A name from pytest's XML as a node id. Any other stays as it is.
---@param test string
---@param modules table<string, string>
---@return string
function respell.node_id(test, modules)
  local class, method = names.split_test(test)
  local is_pytest = method and (next(modules) or method:find "^test" and names.pytest_module(class))
    or not method and (modules[test] or names.pytest_module(test) == test and test:find "%.")
  return is_pytest and names.pytest_test(test, modules) or test
end

---The class of a test, as its runner would take it.
---@param test string
---@param modules table<string, string>
---@return string
function respell.class(test, modules)
  -- coverage.py's own contexts have only dots: `test_a.C.test_m`.
  local owner, method = test:match "^([%w_.]+)%.(test[%w_]*)$"
  if owner and names.pytest_module(owner) and not modules[test] then
    test = owner .. "#" .. method
  end
  test = respell.node_id(test, modules)
  local is_class = test:find "^[^[]*%.py::[^[]*$" and test:find "::%u[^:]*$"
  return is_class and test or names.test_class(test)
end

---Finds from the tests that both have how the suite spells those of a report.
---@param reported string[]
---@param known string[]
---@return fun(test: string): string
function respell.like(reported, known)
  local modules, is_known = respell.modules(known), lists.set(known)
  if next(modules) then
    return function(test) return respell.node_id(test, modules) end
  end
  for _, example in ipairs(reported) do
    for _, form in ipairs { "%1#", "%1 ", "%1 > ", "%1 \u{203a} ", "" } do
      local function spelt(test) return (test:gsub("^([^#]*)#", form)) end
      if example:find("#", 1, true) and is_known[spelt(example)] then
        return spelt
      end
    end
  end
  return tostring
end

---@param test string
---@return boolean
local function is_java_method(test)
  local class, after = test:match("^([%w_$.\128-\255]+)#" .. IDENTIFIER .. "(.?)")
  return class ~= nil and after:find "^[[({]?$" ~= nil and names.is_class(class)
    and (class:find "%." or class:find "Test") ~= nil
end

---The names that cannot be those of Java methods, where all the suite's are.
---@param reported string[]
---@param known string[]
---@return string[]
function respell.display_names(reported, known)
  local shown = lists.filter(reported, function(test)
    return test:find("#", 1, true) and not is_java_method(test) and not test:find "%(%)$"
  end)
  return shown[1] and #lists.filter(known, is_java_method) == #known and shown or {}
end

---The display names that may stand for a method that has no result. The others are new tests.
---@param display_names string[]
---@param known string[]
---@param matches integer[][] For each known test.
---@return string[]
function respell.standing_in(display_names, known, matches)
  local lacks_results = {}
  for i, test in ipairs(display_names[1] and known or {}) do
    lacks_results[names.test_class(test)] = not matches[i][1]
      or lacks_results[names.test_class(test)]
  end
  return lists.filter(display_names, function(test)
    local class = names.test_class(test)
    return not test:find "[\r\n]"
      and (lacks_results[class] or next(lacks_results) and not is_java_method(class .. "#m"))
  end)
end

---By class: its one method that has numbered cases, or false if it has several.
---@param tests string[]
---@return table<string, string|false>
local function methods_with_cases(tests)
  local found = {}
  for _, test in ipairs(tests) do
    local method, class = test:match "^(([^#]*)#.*)%[%d+%]$"
    if method then
      found[class] = (found[class] == nil or found[class] == method) and method
    end
  end
  return found
end

---The methods behind display names. A failure's stack trace goes through its test's method, and
---Gradle's `[2] text` is a case of the only method in its class that has any.
---@param display_names string[]
---@param traces table<string, string> By name.
---@param known string[]
---@return table<string, string>
function respell.methods(display_names, traces, known)
  local shown, candidates = {}, {}
  local with_cases = display_names[1] and methods_with_cases(known) or {}
  for _, test in ipairs(display_names) do
    local own_class, case = test:match "^([^#]*)#(%[%d+%])"
    if with_cases[own_class] then
      shown[#shown + 1], candidates[#shown + 1] = test, with_cases[own_class] .. case
    end
    local outer, trace = names.outer_class(names.test_class(test)), traces[test] or ""
    for frame, method in trace:gmatch("%sat ([%w_$./@-]+)%.(" .. IDENTIFIER .. ")%(") do
      local class = frame:match "[^/]*$"
      if names.outer_class(class) == outer or not names.is_class(outer) then
        shown[#shown + 1] = test
        candidates[#shown] = class .. "#" .. method .. (test:match "%[%d+%]" or "")
      end
    end
  end
  local methods = {}
  for i, matches in ipairs(shown[1] and join.tests(candidates, known) or {}) do
    methods[shown[i]] = matches[1] and candidates[i] or methods[shown[i]]
  end
  return methods
end

return respell
