local core = require "ordo.core.techniques"
local inputs = require "ordo.order".inputs
local lists = require "ordo.util".lists

-- Runners round to milliseconds, so that many tests seem to take no time.
local LEAST_SECONDS = 0.0005

---@type ordo.TechniqueFields
return {
  name = "cost-additional",
  summary = "the test that covers the most that is still uncovered, per second, goes next",
  needs = { "coverage", "durations" },
  options = { weights = "table|weights", reset = "boolean" },
  order = function(subject, given)
    local costs = lists.map(subject:durations(), function(seconds)
      return math.max(seconds, LEAST_SECONDS)
    end)
    return core.greedy(inputs.coverage(subject, given), {
      costs = costs, weights = given.weights, decay = 1,
      reset = given.reset ~= false, ties = given.ties,
    })
  end,
}
