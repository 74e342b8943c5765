local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "total",
  summary = "tests that cover the most go first",
  needs = { "coverage" },
  options = { weights = "table|weights" },
  order = function(_, given, coverage)
    return ordo.total(coverage, { weights = given.weights, ties = given.ties })
  end,
  explain = function(_, _, coverage)
    return ordo.reasons.coverage(coverage)
  end,
}
