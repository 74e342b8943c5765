---Bounds: these see the faults, so no real technique can be held to them.
local ordo = require "ordo.primitives"

-- No test may cost nothing, and this is less than any runner can measure.
local LEAST_SECONDS = 1e-6

---@param subject ordo.Subject
---@param given table
---@return ordo.Matrix
local function faults_of(subject, given)
  return type(given.faults) == "userdata" and given.faults or subject:faults(given.faults)
end

---@param faults ordo.Matrix
---@param order ordo.Order
---@return number[] counts By test, how many faults it is the first in the order to detect.
local function first_detections(faults, order)
  local _, count = faults:size()
  return faults:gains(order, ordo.ones(count))
end

---@type ordo.Explain
local function explain(subject, given, _, order)
  local faults = faults_of(subject, given)
  return ordo.reasons.format("detects %d of the faults, and is the first to detect %d",
    faults:row_counts(), first_detections(faults, order))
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
      local costs = ordo.zeros(#seconds):add_(seconds):nan_to_num_():clamp_(LEAST_SECONDS)
      local faults = faults_of(subject, given)
      local greedy = ordo.greedy(faults, { costs = costs, decay = 1, reset = false })
      return ordo.by_rate(subject, first_detections(faults, greedy), costs,
        { together = given.together, ties = greedy })
    end,
    explain = explain,
  },
}
