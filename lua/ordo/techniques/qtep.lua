local inputs = require "ordo.order".inputs
local order = require "ordo.order".greedy

---@type ordo.TechniqueFields
return {
  name = "qtep",
  summary = "total or additional, with more weight on code that an inspection suspects",
  needs = { "coverage", "inspection" },
  options = { inspection = "string", strategy = { "total", "additional" } },
  order = function(subject, given)
    local coverage = inputs.coverage(subject, given)
    local suspects = subject:suspects(given.inspection or subject:has "warnings" and "BF" or "DP")
    local weights = require "ordo.suspects".qtep.weights(coverage, suspects)
    return order[given.strategy or "additional"](coverage, { weights = weights, ties = given.ties })
  end,
}
