---Gives Surefire's events the names that the plans use, whichever version of Surefire sent them.
local group_of = require "ordo.runners.java.listing".group_of
local lists = require "ordo.util".lists

local naming = {}

-- What JUnit or Surefire puts in the place of a method when a class fails as a whole.
local NO_METHOD = lists.set { "", "classMethod", "executionError", "initializationError" }

---@class ordo.JavaNaming
---@field planned table<string, string[]> The tests of each group that is to run.
---@field listed table<string, true> The groups that Surefire found, planned or not.
---@field is_test table<string, true>
---@field first_suite? string The first planned group in which no method is known.
local Naming = {}
Naming.__index = Naming

---@param plans ordo.Plan[]
---@return ordo.JavaNaming
function naming.of(plans)
  local self = setmetatable({ planned = {}, listed = {}, is_test = {} }, Naming)
  for _, plan in ipairs(plans) do
    local tests, groups = plan.listing.tests, plan.listing.groups
    for _, group in ipairs(groups) do
      self.listed[group] = true
    end
    local is_planned = lists.set(lists.pick(groups, plan.order))
    for i, test in ipairs(tests) do
      if is_planned[groups[i]] and not self.is_test[test] then
        self.is_test[test], self.planned[groups[i]] = true, self.planned[groups[i]] or {}
        table.insert(self.planned[groups[i]], test)
        if test == groups[i] then
          self.first_suite = self.first_suite or test
        end
      end
    end
  end
  return self
end

---The planned tests of a class and of those inside it.
---@param group string
---@param class string
---@return string[]
function Naming:tests_within(group, class)
  local within = lists.filter(self.planned[group], function(test)
    return test:match "^[^#]*" == class or test:sub(1, #class + 1) == class .. "$"
  end)
  return within[1] and within or self.planned[group]
end

---The tests that an event is about: one, or several if a class failed or was skipped as a whole.
---@param event { class: string, name: string }
---@param outermost? string The outermost class that has started and not ended.
---@param is_of_no_test? boolean Whether this is a failure of something that never started.
---@return string[]
function Naming:tests_of(event, outermost, is_of_no_test)
  local class, method = event.class, event.name:match "^[^([{]*"
  local group = group_of(class, self.planned)
  local running = outermost and group_of(outermost, self.planned)
  -- The members of a suite count as the suite, which is all that can move.
  if running and (not group or self.planned[running][1] == running) then
    return { self.planned[running][1] }
  elseif not group then
    -- One of JUnit 4's providers reports a suite's members and never the suite.
    return { group_of(class, self.listed) and self.first_suite or class }
  elseif self.is_test[class .. "#" .. method] then
    return { class .. "#" .. method }
  elseif NO_METHOD[method] or method == class or is_of_no_test then
    return self:tests_within(group, class)
  end
  -- Some versions report the test of a nested class under its outer class, and nothing else.
  for _, test in ipairs(self.planned[group]) do
    if class == group and test:match "#(.*)" == method then
      return { test }
    end
  end
  return { class .. "#" .. method }
end

return naming
