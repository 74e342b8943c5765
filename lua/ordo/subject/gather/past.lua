---What earlier runs say about which tests exist.
local lists = require "ordo.util".lists
local run = require "ordo.data".run

local past = {}

---A run that is smaller than this share of an earlier run is taken to have run only part of the
---suite.
local WHOLE_RUN = 0.75

---@class ordo.PastTests
---@field tests string[] Each once, the latest run's first.
---@field last_build table<string, integer> The last that has the test.
---@field gone table<string, true> The tests that a later run of the whole suite lacks. One that
---failed in its last run is never among them, because trying it in vain costs less than missing it.

---@param history ordo.History
---@return ordo.PastTests
function past.tests(history)
  local tests, last_build, gone = {}, {}, {}
  local all, largest_later = #history:tests(), 0
  for build = #history, 1, -1 do
    if #tests == all then
      break
    end
    local results = history:run(build)
    local superseded = largest_later > 0 and largest_later >= WHOLE_RUN * (#results.tests - 1)
    for row, test in ipairs(results.tests) do
      if not last_build[test] then
        tests[#tests + 1], last_build[test], gone[test] = test, build, superseded or nil
      end
      if last_build[test] == build and run.failed(results.verdicts[row]) then
        gone[test] = nil
      end
    end
    largest_later = math.max(largest_later, #results.tests)
  end
  return { tests = tests, last_build = last_build, gone = gone }
end

---The trace of the last failure of each of some tests.
---@param history ordo.History
---@param tests string[]
---@return table<string, string> traces By name.
function past.traces(history, tests)
  local traces, selected = {}, history:select(tests)
  local last_failed = selected:latest "failed"
  for _, group in ipairs((lists.groups(last_failed, tonumber))) do
    local build = last_failed[group[1]]
    local found = build > 0 and selected:run(build).traces or {}
    for _, test in ipairs(group) do
      traces[tests[test]] = found[test]
    end
  end
  return traces
end

return past
