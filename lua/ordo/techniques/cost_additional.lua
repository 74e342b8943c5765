local ordo = require "ordo.primitives"

-- Runners round to milliseconds, so that many tests seem to take no time.
local LEAST_SECONDS = 0.0005

---@type ordo.TechniqueFields
return {
  name = "cost-additional",
  summary = "the test that covers the most that is still uncovered, per second, goes next",
  needs = { "coverage", "durations" },
  options = { weights = "table|weights", reset = "boolean" },
  order = function(subject, given, coverage)
    local costs = ordo.vector(subject:durations()):clamp(LEAST_SECONDS)
    return ordo.greedy(coverage,
      { costs = costs, weights = given.weights, decay = 1, reset = given.reset, ties = given.ties })
  end,
  explain = function(subject, _, coverage, order)
    return ordo.reasons.format("%s, in %.4f s", ordo.reasons.coverage(coverage, { order = order }),
      subject:durations())
  end,
}
