local inputs = require "ordo.order".inputs
local order = require "ordo.order".greedy

---@type ordo.TechniqueFields
return {
  name = "additional",
  summary = "the test that covers the most that is still uncovered goes next",
  needs = { "coverage" },
  options = { weights = "table|weights", reset = "boolean" },
  order = function(subject, given)
    return order.additional(inputs.coverage(subject, given),
      { weights = given.weights, ties = given.ties, reset = given.reset })
  end,
}
