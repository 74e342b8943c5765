---What earlier runs say about which tests exist.
local run = require "ordo.data".run

---A run with a smaller share than this of an earlier run's rows ran only part of the suite.
local WHOLE_RUN = 0.75

---@class ordo.PastTests
---@field tests string[] Each once, the latest run's first.
---@field last_build table<string, integer> The last that has the test.
---@field traces table<string, string> Of each test's last failure that has one.
---@field gone table<string, true> The tests that a later run of the whole suite lacks. One that
---failed in its last run is never among them: to try it in vain costs less than to miss it.

---@param history ordo.History
---@return ordo.PastTests
return function(history)
  local past, failed, sizes = { tests = {}, last_build = {}, traces = {}, gone = {} }, {}, {}
  local last_build, largest = past.last_build, 0
  for build = #history, 1, -1 do
    local results = history:run(build)
    for row, test in ipairs(results.tests) do
      if not last_build[test] then
        past.tests[#past.tests + 1], last_build[test] = test, build
      end
      if last_build[test] == build and run.failed(results.verdicts[row]) then
        failed[test] = true
      end
    end
    for row, trace in pairs(results.traces) do
      past.traces[results.tests[row]] = past.traces[results.tests[row]] or trace
    end
    sizes[build] = #results.tests
  end

  -- The largest run after each build, against that build's own size less the test in question.
  local later = {}
  for build = #history, 1, -1 do
    later[build], largest = largest, math.max(largest, sizes[build])
  end
  for _, test in ipairs(past.tests) do
    local build = last_build[test]
    past.gone[test] = not failed[test] and later[build] > 0
      and later[build] >= WHOLE_RUN * (sizes[build] - 1) or nil
  end
  return past
end
