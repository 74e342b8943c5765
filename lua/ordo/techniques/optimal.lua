local ordo = require "ordo.primitives"

-- Less than any runner can measure.
local LEAST_SECONDS = 1e-6

---@param subject ordo.Subject
---@param given table
---@return ordo.Matrix
local function faults_of(subject, given)
  return type(given.faults) == "userdata" and given.faults or subject:faults(given.faults)
end

---@type ordo.Explain
local function explain(subject, given, _, order)
  local faults = faults_of(subject, given)
  local one_each = ordo.lists.map(faults:column_counts(), function() return 1 end)
  return ordo.reasons.format("detects %d of the faults, and is the first to detect %d",
    faults:row_counts(), faults:gains(order, one_each))
end

---@type ordo.TechniqueFields[]
return {
  {
    name = "optimal",
    summary = "a bound: the test that detects the most undetected faults goes next",
    needs = { "faults" },
    options = { faults = "string|matrix" },
    order = function(subject, given)
      return ordo.additional(faults_of(subject, given), { ties = given.ties })
    end,
    explain = explain,
  },
  {
    name = "optimal-per-cost",
    summary = "a bound: the test that detects the most undetected faults per second goes next",
    needs = { "faults" },
    options = { faults = "string|matrix" },
    order = function(subject, given)
      local seconds = subject:has("run", "new") and subject:run().durations
        or subject:known_durations()
      local costs = ordo.lists.map(seconds, function(each)
        return math.max(each or 0, LEAST_SECONDS)
      end)
      local faults = faults_of(subject, given)
      local each = ordo.lists.map(faults:column_counts(), function() return 1 end)
      local greedy = ordo.greedy(faults, { costs = costs, decay = 1, reset = false })
      return ordo.by_rate(subject, faults:gains(greedy, each), costs,
        { together = given.together, ties = greedy })
    end,
    explain = explain,
  },
}
