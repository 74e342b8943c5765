---@alias ordo.Verdict "pass"|"fail"|"skip"|"linkage"|"timeout"|"exit"|"crash"

---One build's results. A report's run has a row for each test that ran, and a name may stand on
---several. A subject's has a row for each of its tests.
---@class ordo.Run: ordo.Build
---@field tests string[]
---@field verdicts (ordo.Verdict|false)[] False for a test that was not in the run.
---@field durations (number|false)[] In seconds. A report gives 0 for none, and a subject false.
---@field traces table<integer, string> Of the tests that failed.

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

---What `ordo inspect` says of a run.
---@param self ordo.Run
---@return table<string, any>
function run.facts(self)
  local facts = { tests = #self.tests, distinct = 0, failing = 0, skipped = 0, seconds = 0.0 }
  local seen = {}
  for i, test in ipairs(self.tests) do
    if not seen[test] then
      seen[test], facts.distinct = true, facts.distinct + 1
    end
    if run.failed(self.verdicts[i]) then
      facts.failing = facts.failing + 1
    end
    if self.verdicts[i] == "skip" then
      facts.skipped = facts.skipped + 1
    end
    facts.seconds = facts.seconds + (self.durations[i] or 0)
  end
  return facts
end

return run
