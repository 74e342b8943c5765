local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "2-optimal",
  summary = "the two tests that together cover the most that is still uncovered go next",
  needs = { "coverage" },
  order = function(_, given, coverage)
    return ordo.two_optimal(coverage, { ties = given.ties })
  end,
  explain = function(_, _, coverage, order)
    return ordo.reasons.coverage(coverage, { order = order })
  end,
}
