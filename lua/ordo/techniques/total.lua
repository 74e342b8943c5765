local inputs = require "ordo.order".inputs
local order = require "ordo.order".greedy

---@type ordo.TechniqueFields
return {
  name = "total",
  summary = "tests that cover the most go first",
  needs = { "coverage" },
  options = { weights = "table|weights" },
  order = function(subject, given)
    local coverage = inputs.coverage(subject, given)
    return order.total(coverage, { weights = given.weights, ties = given.ties })
  end,
}
