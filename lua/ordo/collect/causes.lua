---Groups failing tests into faults, by swapping modules between the two builds.
local lists = require "ordo.util".lists
local steps = require "ordo.collect.steps"

---@class ordo.collect.Fault
---@field name string The modules that cause it, or "tests of CLASS".
---@field grouping "repair"|"break"|"test class"|nil What showed that its tests belong together.
---@field tests string[]

---@class ordo.collect.Swap
---@field suite ordo.collect.Suite
---@field donor ordo.collect.Build Gives the suite one changed module at a time.
---@field tests string[]
---@field involves fun(test: string, module: string): any Whether swapping the module could change
---the test's verdict.
---@field verdict "pass"|"fail" What a test does only when the module that matters is swapped.

local causes = {}

---@param job ordo.collect.Job
---@param good ordo.collect.Build
---@param bad ordo.collect.Build
---@param tests string[]
---@return table<string, string> cause_of The modules behind each test that a swap explains.
---@return table<string, "repair"|"break"> grouping_of By cause.
local function isolate(job, good, bad, tests)
  local cause_of, grouping_of = {}, {}
  local crossed, own = steps.suite(good, bad), steps.suite(good, good)
  local executed, initialised = job.driver.executed(job, own, tests)
  local function runs(test, module) return executed[test][module] end
  -- Code that runs when a module loads is credited only to the first test that loads it. So a test
  -- may depend on such a module although its coverage does not show it.
  local function may_read(test, module) return initialised[module] and not runs(test, module) end
  -- Each kind of swap is tried only on the tests that the kinds before it did not explain.
  for _, swap in ipairs {
    { suite = crossed, donor = good, verdict = "pass", involves = runs },
    { suite = crossed, donor = good, verdict = "pass", involves = may_read },
    { suite = own, donor = bad, verdict = "fail", involves = runs },
  } do
    swap.tests = lists.filter(tests, function(test) return not cause_of[test] end)
    if #swap.tests == 0 then break end
    for test, modules in pairs(job.driver.swap(job, swap)) do
      local cause = table.concat(modules, " ")
      cause_of[test] = cause
      grouping_of[cause] = grouping_of[cause] or (swap.verdict == "pass" and "repair" or "break")
    end
  end
  return cause_of, grouping_of
end

---Groups failing tests into faults. Two tests share a fault if the same modules of the good build
---make them pass on the bad one. Failing that, they share one if the same modules of the bad build
---make them fail on the good one. The tests that no swap explains are grouped by test class.
---@param job ordo.collect.Job
---@param good ordo.collect.Build
---@param bad ordo.collect.Build
---@param tests string[] Tests of the good build that fail on the bad one.
---@return ordo.collect.Fault[]
function causes.group(job, good, bad, tests)
  if #tests == 0 then return {} end
  local crossed = steps.suite(good, bad)
  return (steps.of_suite(job, crossed, "causes", table.concat(tests, " "), function()
    local cause_of, grouping_of = isolate(job, good, bad, tests)
    local groups, fault_names = lists.groups(tests, function(test)
      return cause_of[test] or ("tests of " .. job.driver.test_class(test))
    end)
    return lists.map(lists.range(#groups), function(fault)
      local name = fault_names[fault]
      local grouping = grouping_of[name] or "test class"
      return { name = name, grouping = grouping, tests = lists.pick(tests, groups[fault]) }
    end)
  end))
end

return causes
