local ordo = require "ordo.primitives"

---@class ordo.Record
---@field runs integer
---@field failures integer
---@field last_failure integer The number of that run, from 1 for the oldest; 0 if there is none.

---@param subject ordo.Subject
---@return ordo.Record[] records One for each test.
local function records_of(subject)
  local records = ordo.lists.map(subject:tests(), function()
    return { runs = 0, failures = 0, last_failure = 0 }
  end)
  for number, run in ipairs(subject:history()) do
    for test, record in ipairs(records) do
      local verdict = run.verdicts[test] or "skip"
      record.runs = record.runs + (verdict ~= "skip" and 1 or 0)
      if verdict ~= "skip" and verdict ~= "pass" then
        record.failures, record.last_failure = record.failures + 1, number
      end
    end
  end
  return records
end

---@param subject ordo.Subject
---@return integer[]
local function last_failures(subject)
  return ordo.lists.map(records_of(subject), function(record) return record.last_failure end)
end

---@type ordo.TechniqueFields[]
return {
  {
    name = "recently-failed",
    summary = "tests that failed most recently go first",
    needs = { "history" },
    score = last_failures,
  },
  {
    name = "failure-rate",
    summary = "tests that failed in the largest share of their runs go first",
    needs = { "history" },
    score = function(subject)
      return ordo.lists.map(records_of(subject), function(record)
        return record.failures / math.max(record.runs, 1)
      end)
    end,
  },
  {
    name = "failed-then-quickest",
    summary = "tests that failed most recently go first, and among equals the quickest",
    needs = { "history", "durations" },
    order = function(subject, given)
      local by_speed = ordo.techniques.quickest(subject, { ties = given.ties })
      return ordo.rank(subject, last_failures(subject), by_speed)
    end,
  },
}
