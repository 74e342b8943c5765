---Spells the tests of a report as the suite does, where the join alone cannot.
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local names = require "ordo.data".names

local java, javascript, python = names.java, names.javascript, names.python

local respell = {}

---Makes a function that spells a report's tests as the suite would. It learns the spelling from a
---test that both have.
---@param reported string[]
---@param known string[]
---@return fun(test: string): string
function respell.like(reported, known)
  local modules, is_known = python.modules(known), lists.set(known)
  if next(modules) then
    return function(test) return python.node_id(test, modules) end
  end
  -- These are replacements for the `group#` that starts a reported name. The suite may keep it, put
  -- another separator in the place of the #, or drop the group.
  local forms = { "%1#" }
  for _, separator in ipairs(javascript.SEPARATORS) do
    forms[#forms + 1] = "%1" .. separator
  end
  forms[#forms + 1] = ""
  for _, example in ipairs(reported) do
    for _, form in ipairs(forms) do
      local function spelt(test) return (test:gsub("^([^#]*)#", form)) end
      if example:find("#", 1, true) and is_known[spelt(example)] then
        return spelt
      end
    end
  end
  return tostring
end

---The reported names that are display names, such as JUnit 5's "adds two numbers". They can be told
---only if every test of the suite is a Java method, and otherwise there are none.
---@param reported string[]
---@param known string[]
---@return string[]
function respell.display_names(reported, known)
  local shown = lists.filter(reported, function(test)
    return test:find("#", 1, true) and not java.is_test_method(test) and not test:find "%(%)$"
  end)
  if #shown > 0 and #lists.filter(known, java.is_test_method) < #known then
    return {}
  end
  return shown
end

---The display names that may stand for a method that has no result. The others are new tests.
---@param display_names string[]
---@param known string[]
---@param matches integer[][] For each known test.
---@return string[]
function respell.standing_in(display_names, known, matches)
  if #display_names == 0 then
    return {}
  end
  local lacks_results = {}
  for i, test in ipairs(known) do
    if not matches[i][1] then
      lacks_results[names.test_class(test)] = true
    end
  end
  return lists.filter(display_names, function(test)
    local class = names.test_class(test)
    return not test:find "[\r\n]"
      and (lacks_results[class] or next(lacks_results) and not java.is_test_method(class .. "#m"))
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
      local is_only_one = found[class] == nil or found[class] == method
      found[class] = is_only_one and method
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
  if #display_names == 0 then
    return {}
  end
  local shown, candidates, with_cases = {}, {}, methods_with_cases(known)
  for _, test in ipairs(display_names) do
    local own_class, case = test:match "^([^#]*)#(%[%d+%])"
    if with_cases[own_class] then
      table.insert(shown, test)
      table.insert(candidates, with_cases[own_class] .. case)
    end
    local outer, trace = names.outer_class(names.test_class(test)), traces[test] or ""
    for class, method in java.frames(trace) do
      if names.outer_class(class) == outer or not java.is_class(outer) then
        shown[#shown + 1] = test
        candidates[#shown] = class .. "#" .. method .. (test:match "%[%d+%]" or "")
      end
    end
  end
  local methods = {}
  for i, matches in ipairs((join.tests(candidates, known))) do
    if matches[1] then
      methods[shown[i]] = candidates[i]
    end
  end
  return methods
end

return respell
