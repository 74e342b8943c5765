local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "additional",
  summary = "the test that covers the most that is still uncovered goes next",
  needs = { "coverage" },
  options = { weights = "table|weights", reset = "boolean" },
  order = function(_, given, coverage)
    return ordo.additional(coverage,
      { weights = given.weights, ties = given.ties, reset = given.reset })
  end,
  explain = function(_, _, coverage, order)
    return ordo.reasons.coverage(coverage, { order = order })
  end,
}
