---Refuses a measurement that is plainly broken, and warns of a doubtful one. Nothing later would
---notice, because techniques can be scored on any subject.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local say = require "ordo.util".say
local verdicts = require "ordo.collect.verdicts"

local checks = {}

local MOST_FAILING_SHARE = 0.1
local MOST_SKIPPED_SHARE = 0.25
local LEAST_CARRIED_SHARE = 0.5

---@param cells ordo.Matrix
---@return integer
local function entries(cells)
  local _, _, count = cells:size()
  return count
end

---@param job ordo.collect.Job
---@param ... any A format and its arguments.
local function warn(job, ...)
  job.progress:clear()
  say.warning(...)
end

---A build's own tests should mostly pass on it, and run some of its code.
---@param job ordo.collect.Job
---@param part ordo.collect.Part
function checks.own_run(job, part)
  local all, place = lists.sorted_keys(part.results), part.suite.main.place
  local failing = verdicts.select(all, part.results, verdicts.is_failure)
  local skipped = lists.filter(all, function(test) return part.results[test].verdict == "skip" end)
  if entries(part.coverage.statement) == 0 then
    fail("no test of %s runs any of its code: check that the tests are the program's own, and "
      .. "that no library holds another copy of it", place)
  elseif #failing > MOST_FAILING_SHARE * #all then
    local first = part.results[failing[1]]
    local why = job.workspace:without_paths(first.trace or first.verdict):match "[^\n]*":sub(1, 200)
    warn(job, "%s: %d of its %d tests fail on it, and so can reveal nothing, such as %s (%s)",
      place, #failing, #all, failing[1], why)
  elseif #skipped > MOST_SKIPPED_SHARE * #all then
    warn(job, "%s: %d of its %d tests are skipped, such as %s", place, #skipped, #all, skipped[1])
  end
end

---Most of what the old tests covered should still exist in the new build.
---@param job ordo.collect.Job
---@param before ordo.collect.Part
---@param carried ordo.collect.Coverage Its coverage, mapped onto the new build.
function checks.carried(job, before, carried)
  local share = entries(carried.statement) / entries(before.coverage.statement)
  local place = before.suite.main.place
  if share == 0 then
    fail("none of the code that the tests of %s run is in the new build under the same name, so "
      .. "the subject would have no coverage: measure two versions that are closer", place)
  elseif share < LEAST_CARRIED_SHARE then
    warn(job, "%s: only %.0f%% of its coverage is of code that the new build still has", place,
      100 * share)
  end
end

return checks
