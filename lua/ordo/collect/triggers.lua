---Triggers are the tests that pass without a fault and fail with it, every time in three runs.
local lists = require "ordo.util".lists
local steps = require "ordo.collect.steps"

local triggers = {}

local RUNS = 3

---The verdicts that show a fault. A test that does not link was written for other code.
triggers.FAILING = { fail = true, timeout = true, exit = true, crash = true }

---@class ordo.collect.Triggers
---@field tests string[]
---@field linkage_errors integer Tests that do not link against the other build.
---@field unsteady string[] Tests that failed there at first, but not every time.

---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param tests string[]
---@param wanted table<string, boolean> Verdicts.
---@param runs integer
---@return string[] tests Those that had a wanted verdict in each run.
local function always(job, suite, tests, wanted, runs)
  for _ = 1, runs do
    if #tests == 0 then break end
    local results = job.driver.rerun(job, suite, tests)
    tests = lists.filter(tests, function(name) return wanted[results[name].verdict] end)
  end
  return tests
end

---Runs tests that have failed once again, apart from the rest of their suite.
---@param job ordo.collect.Job
---@param failing ordo.collect.Suite Where they failed.
---@param good ordo.collect.Build The code on which they are to pass.
---@param tests string[]
---@return string[] steady Those that are triggers.
---@return string[] unsteady Those that always pass on `good`, but do not always fail.
function triggers.confirm(job, failing, good, tests)
  local passing = always(job, steps.suite(failing.tests, good), tests, { pass = true }, RUNS)
  local steady = always(job, failing, passing, triggers.FAILING, RUNS - 1)
  local is_steady = lists.set(steady)
  return steady, lists.filter(passing, function(name) return not is_steady[name] end)
end

---@param job ordo.collect.Job
---@param good ordo.collect.Build Whose tests are run.
---@param bad ordo.collect.Build
---@return ordo.collect.Triggers
function triggers.find(job, good, bad)
  local crossed = steps.suite(good, bad)
  return (steps.of_suite(job, crossed, "triggers", "", function()
    local tests, first = job.driver.tests(job, crossed.tests), job.driver.run(job, crossed)
    local function with_verdict(wanted)
      return lists.filter(tests, function(name) return wanted[first[name].verdict] end)
    end
    local steady, unsteady = triggers.confirm(job, crossed, good, with_verdict(triggers.FAILING))
    local unlinked = with_verdict { linkage = true }
    return { tests = steady, linkage_errors = #unlinked, unsteady = unsteady }
  end))
end

return triggers
