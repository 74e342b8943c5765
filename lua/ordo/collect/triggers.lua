---Tests that pass on their own build and fail on the other, every time in three runs.
local lists = require "ordo.util".lists
local suites = require "ordo.collect.suites"

local triggers = {}

local RUNS = 3
local FAILING = { fail = true, timeout = true, exit = true, crash = true }

---@class ordo.collect.Triggers
---@field tests string[]
---@field linkage_errors integer Tests that do not link against the other build.
---@field unsteady string[] Tests that failed there at first, but not every time.

---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param entries ordo.collect.Entry[]
---@param wanted table<string, boolean> Verdicts.
---@param runs integer
---@return ordo.collect.Entry[] entries Those that had a wanted verdict in each run.
local function always(job, suite, entries, wanted, runs)
  for _ = 1, runs do
    local results = suites.run_once(job, suite, entries)
    entries = suites.select(entries, function(name) return wanted[results[name].verdict] end)
  end
  return entries
end

---@param job ordo.collect.Job
---@param good ordo.collect.Build Whose tests are run.
---@param bad ordo.collect.Build
---@return ordo.collect.Triggers
function triggers.find(job, good, bad)
  local crossed, own = { tests = good, main = bad }, { tests = good, main = good }
  return (suites.step(job, crossed, "triggers", "", function()
    local entries = suites.entries(job, good)
    local first = suites.run(job, crossed)
    local function with_verdict(wanted)
      return suites.select(entries, function(name) return wanted[first[name].verdict] end)
    end
    local passing = always(job, own, with_verdict(FAILING), { pass = true }, RUNS)
    local steady = suites.names(always(job, crossed, passing, FAILING, RUNS - 1))
    local is_steady = lists.set(steady)
    return {
      tests = steady,
      linkage_errors = #suites.names(with_verdict { linkage = true }),
      unsteady = lists.filter(suites.names(passing), function(name) return not is_steady[name] end),
    }
  end))
end

return triggers
