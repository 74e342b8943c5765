---Triggers are the tests that pass without a fault and fail with it, every time in three runs.
local lists = require "ordo.util".lists
local steps = require "ordo.collect.steps"
local verdicts = require "ordo.collect.verdicts"

local triggers = {}

local RUNS = 3

---@class ordo.collect.Triggers
---@field tests string[]
---@field linkage_errors integer Tests that do not link against the other build.
---@field unsteady string[] Tests that failed there at first, but not every time.

---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param tests string[]
---@param accept fun(verdict: string): boolean
---@param runs integer
---@return string[] tests Those whose verdict was accepted in each run.
local function always(job, suite, tests, accept, runs)
  for _ = 1, runs do
    if #tests == 0 then break end
    tests = verdicts.select(tests, job.driver.rerun(job, suite, tests), accept)
  end
  return tests
end

---Checks tests that have failed once, by running them again apart from the rest of their suite.
---@param job ordo.collect.Job
---@param failing ordo.collect.Suite Where they failed.
---@param good ordo.collect.Build The code on which they are to pass.
---@param tests string[]
---@return string[] steady Those that are triggers.
---@return string[] unsteady Those that always pass on `good`, but do not always fail.
function triggers.confirm(job, failing, good, tests)
  local passing = always(job, steps.suite(failing.tests, good), tests, verdicts.is_pass, RUNS)
  local steady = always(job, failing, passing, verdicts.shows_fault, RUNS - 1)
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
    local tests, results = job.driver.tests(job, crossed.tests), job.driver.run(job, crossed)
    local failed = verdicts.select(tests, results, verdicts.shows_fault)
    local steady, unsteady = triggers.confirm(job, crossed, good, failed)
    local unlinked = verdicts.select(tests, results, verdicts.is_linkage_error)
    return { tests = steady, linkage_errors = #unlinked, unsteady = unsteady }
  end))
end

return triggers
