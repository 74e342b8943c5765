local name_lists = require "ordo.core.name_lists"

---@alias ordo.Verdict "pass"|"fail"|"skip"|"linkage"|"timeout"|"exit"|"crash"

---One build's results. A report's run has a row for each test that ran, and a name may stand on
---several. A subject's has a row for each of its tests.
---@class ordo.Run: ordo.Build
---@field tests string[]
---@field verdicts (ordo.Verdict|false)[] False for a test that was not in the run.
---@field durations (number|false)[] In seconds. A report gives 0 for none, and a subject false.
---@field traces table<integer, string> Of the tests that failed.

---The earlier name of a subject's run.
---@class ordo.SubjectRun: ordo.Run

---Builds and counts runs.
local run = {}

---@return ordo.Run
function run.new()
  return { tests = {}, verdicts = {}, durations = {}, traces = {} }
end

---@param self ordo.Run
---@param test string
---@param verdict string
---@param seconds? number Taken as 0 unless it is a duration that a test can have.
---@param trace? string
function run.add(self, test, verdict, seconds, trace)
  local i = #self.tests + 1
  self.tests[i], self.verdicts[i], self.traces[i] = test, verdict, trace ~= "" and trace or nil
  self.durations[i] = seconds and seconds > 0 and seconds < math.huge and seconds + 0.0 or 0.0
end

---@param verdict string|false
---@return boolean
function run.failed(verdict)
  return verdict and verdict ~= "pass" and verdict ~= "skip"
end

---A group fails if any member does, and is skipped only if all are.
local MILDNESS = { [false] = 3, skip = 2, pass = 1 }

---The run with a row for each group of its rows.
---@param self { verdicts: table?, durations: table?, traces: table? }
---@param groups integer[][]
---@param tests string[] The groups' names.
---@return ordo.Run
function run.regroup(self, groups, tests)
  local verdicts, durations, traces = self.verdicts or {}, self.durations or {}, self.traces or {}
  local result = { tests = tests, verdicts = {}, durations = {}, traces = {} }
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
      trace = trace and traces[row] and trace .. "\n" .. traces[row] or trace or traces[row] or nil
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

return run
