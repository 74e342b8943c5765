---Tests that pass on their own build and fail on the other, every time in three runs.
local lists = require "ordo.util".lists
local steps = require "ordo.collect.steps"

local triggers = {}

local RUNS = 3
local FAILING = { fail = true, timeout = true, exit = true, crash = true }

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

---@param job ordo.collect.Job
---@param good ordo.collect.Build Whose tests are run.
---@param bad ordo.collect.Build
---@return ordo.collect.Triggers
function triggers.find(job, good, bad)
  local crossed, own = { tests = good, main = bad }, { tests = good, main = good }
  return (steps.of_suite(job, crossed, "triggers", "", function()
    local tests, first = job.driver.tests(job, good), job.driver.run(job, crossed)
    local function with_verdict(wanted)
      return lists.filter(tests, function(name) return wanted[first[name].verdict] end)
    end
    local passing = always(job, own, with_verdict(FAILING), { pass = true }, RUNS)
    local steady = always(job, crossed, passing, FAILING, RUNS - 1)
    local is_steady = lists.set(steady)
    return {
      tests = steady,
      linkage_errors = #with_verdict { linkage = true },
      unsteady = lists.filter(passing, function(name) return not is_steady[name] end),
    }
  end))
end

return triggers
