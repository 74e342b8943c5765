local lists = require "ordo.util".lists
local name_lists = require "ordo.core.name_lists"
local names = require "ordo.data.names"
local text = require "ordo.util".text

---@alias ordo.Verdict "pass"|"fail"|"skip"|"linkage"|"timeout"|"exit"|"crash"

---One build's results. A report's run has a row for each test that ran, and a name may stand on
---several. A subject's has a row for each of its tests.
---@class ordo.Run: ordo.Build
---@field tests string[]
---@field verdicts (ordo.Verdict|false)[] False for a test that was not in the run.
---@field durations (number|false)[] In seconds, or false if that is not known.
---@field traces table<integer, string> Of the tests that failed.

---Builds and counts runs.
local run = {}

local MOST_FAILURES_SHOWN, MOST_SLOW_TESTS_SHOWN, LONGEST_MESSAGE = 10, 5, 90

local metatable = { __name = "ordo.Run", __summary = true }

---A run with the given columns, which it shares.
---@param tests string[]
---@param columns { verdicts: table, durations: table, traces: table }
---@return ordo.Run
function run.of(tests, columns)
  return setmetatable({
    tests = tests, verdicts = columns.verdicts, durations = columns.durations,
    traces = columns.traces,
  }, metatable)
end

---A run of no tests.
---@return ordo.Run
function run.new()
  return run.of({}, { verdicts = {}, durations = {}, traces = {} })
end

---@param self ordo.Run
---@param test string
---@param verdict string
---@param seconds? number|false Not known unless it is a duration that a test can have.
---@param trace? string
function run.add(self, test, verdict, seconds, trace)
  local i = #self.tests + 1
  self.tests[i], self.verdicts[i], self.traces[i] = test, verdict, trace ~= "" and trace or nil
  self.durations[i] = seconds and seconds >= 0 and seconds < math.huge and seconds + 0.0 or false
end

---@param verdict string|false
---@return boolean
function run.failed(verdict)
  return verdict and verdict ~= "pass" and verdict ~= "skip"
end

---A group takes the least mild verdict of its members, so it fails if any does, and is skipped only
---if all are. Every kind of failure counts as 0.
local MILDNESS = { [false] = 3, skip = 2, pass = 1 }

---The run with a row for each group of its rows.
---@param self { verdicts: table?, durations: table?, traces: table? }
---@param groups integer[][]
---@param tests string[] The groups' names.
---@return ordo.Run
function run.regroup(self, groups, tests)
  local verdicts, durations, traces = self.verdicts or {}, self.durations or {}, self.traces or {}
  local result = run.new()
  result.tests = tests
  for test, group in ipairs(groups) do
    ---@type any, any, string?
    local verdict, duration, trace = false, false, nil
    for _, row in ipairs(group) do
      if (MILDNESS[verdicts[row] or false] or 0) < (MILDNESS[verdict] or 0) then
        verdict = verdicts[row]
      end
      if durations[row] and durations[row] >= 0 then
        duration = (duration or 0) + durations[row]
      end
      if traces[row] then
        trace = trace and trace .. "\n" .. traces[row] or traces[row]
      end
    end
    result.verdicts[test], result.durations[test], result.traces[test] = verdict, duration, trace
  end
  return result
end

---What `ordo inspect` says of a run.
---@param self ordo.Run
---@return table<string, any>
function run.facts(self)
  local failing, skipped, seconds, verdicts, durations = 0, 0, 0.0, self.verdicts, self.durations
  for i = 1, #self.tests do
    if verdicts[i] ~= "pass" then
      failing = failing + (run.failed(verdicts[i]) and 1 or 0)
      skipped = skipped + (verdicts[i] == "skip" and 1 or 0)
    end
    seconds = seconds + (durations[i] or 0)
  end
  return {
    tests = #self.tests, distinct = name_lists.count_distinct(self.tests), failing = failing,
    skipped = skipped, seconds = seconds,
  }
end

---The first line of a failure's trace, which usually says what went wrong.
---@param trace? string
---@return string?
function run.message(trace)
  local line = trace and trace:match "[^\r\n]+"
  return line and text.shortened(line, LONGEST_MESSAGE)
end

---@param self ordo.Run
---@return string
function metatable.__tostring(self)
  local facts, rows = run.facts(self), lists.range(#self.tests)
  local failing = lists.filter(rows, function(row) return run.failed(self.verdicts[row]) end)
  local timed = lists.filter(rows, function(row) return (self.durations[row] or 0) > 0 end)
  table.sort(timed, function(left, right)
    local first, second = self.durations[left], self.durations[right]
    return first > second or first == second and left < right
  end)
  local failures = lists.map(failing, function(row)
    local message = run.message(self.traces[row]) or self.verdicts[row]
    return ("%s\n      %s"):format(names.short(self.tests[row]), message)
  end)
  local slowest = lists.map(lists.first(timed, MOST_SLOW_TESTS_SHOWN), function(row)
    return ("%.3f s  %s"):format(self.durations[row], names.short(self.tests[row]))
  end)
  return ("run of %s in %.3f s: %s failed, %s skipped"):format(text.count(facts.tests, "test"),
    facts.seconds, text.grouped(facts.failing), text.grouped(facts.skipped))
    .. text.section("failed", failures, MOST_FAILURES_SHOWN)
    .. text.section("slowest", slowest, MOST_SLOW_TESTS_SHOWN)
end

return run
