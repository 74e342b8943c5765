---What a store says of a suite.
local lists = require "ordo.util".lists
local packing = require "ordo.runners.store.packing"

local status = {}

---@class ordo.SuiteStatus
---@field runs ordo.StoredRun[]
---@field tests integer
---@field failing string[] When they last ran.
---@field measured integer How many tests have coverage.
---@field measured_at? number
---@field slowest { test: string, seconds: number }[]
---@field flaky { test: string, times: integer }[]
---@field pins string[] The tests that depend on the order.
---@field untraced string[] Those that tracing may disturb.
---@field complete ordo.StoredRun[] The reordered runs with a failure in which all tests ran.
---@field stopped ordo.StoredRun[] Those that stopped early.

---@param values table<string, number>
---@param field string
---@return table[] rows The largest first.
local function ranked(values, field)
  local rows = lists.map(lists.sorted_keys(values), function(test)
    return { test = test, [field] = values[test] }
  end)
  table.sort(rows, function(left, right)
    return left[field] > right[field] or left[field] == right[field] and left.test < right.test
  end)
  return rows
end

---How often each test changed its verdict with no change to the code, or passed on a second try.
---@param history ordo.History
---@param runs ordo.StoredRun[]
---@return table<string, integer>
local function flips(history, runs)
  local failed, counts = {}, {}
  for build, run in ipairs(runs) do
    for _, test in ipairs(history:failures(build)) do
      failed[test] = true
    end
    for _, test in ipairs(packing.split(run.flaky)) do
      counts[test] = (counts[test] or 0) + 1
    end
  end
  if not next(failed) then
    return counts
  end
  local candidates = history:select(lists.sorted_keys(failed))
  -- The latest verdict of each test on each state of the files.
  local before = {}
  for build, run in ipairs(runs) do
    local results = candidates:run(build)
    for row, test in ipairs(results.tests) do
      local verdict, key = results.verdicts[row], run.snapshot .. test
      -- Outside git nothing shows whether the code changed.
      if run.snapshot ~= "" and (verdict == "pass" or verdict == "fail") then
        if before[key] and before[key] ~= verdict then
          counts[test] = (counts[test] or 0) + 1
        end
        before[key] = verdict
      end
    end
  end
  return counts
end

---@param suite ordo.StoredSuite
---@return ordo.SuiteStatus
function status.of(suite)
  local history, runs = suite:history()
  local tests, recordings = history:tests(), suite:recordings()
  local durations, last_failed = history:average("seconds", 0.5), history:average("failed", 1)
  local seconds, failing, measured = {}, {}, {}
  for i, test in ipairs(tests) do
    seconds[test] = durations[i] or nil
    if last_failed[i] == 1 then
      table.insert(failing, test)
    end
  end
  for _, recording in ipairs(recordings) do
    for _, test in ipairs(recording.tests) do
      measured[test] = true
    end
  end
  local flaky = flips(history, runs)
  local complete, stopped = {}, {}
  for build, run in ipairs(runs) do
    if run.first_failure and run.reordered == 1 then
      local has_run_all = #history:run(build).tests >= run.planned
      table.insert(has_run_all and complete or stopped, run)
    end
  end
  return {
    runs = runs, tests = #tests, failing = failing, measured = #lists.sorted_keys(measured),
    measured_at = recordings[1] and recordings[1].started, slowest = ranked(seconds, "seconds"),
    flaky = ranked(flaky, "times"), complete = complete, stopped = stopped,
    pins = suite:tests_with "pinned", untraced = suite:tests_with "untraced",
  }
end

return status
