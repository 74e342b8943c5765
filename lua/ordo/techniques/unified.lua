local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "unified",
  summary = "between total and additional: each covering test multiplies a unit's worth by 1 - p",
  needs = { "coverage" },
  options = { p = "number", weights = "table|weights" },
  order = function(_, given, coverage)
    local p = given.p or 0.5
    if not (p >= 0 and p <= 1) then
      ordo.fail("p must be from 0 to 1, found %s", p)
    end
    return ordo.greedy(coverage,
      { decay = p, weights = given.weights, ties = given.ties, reset = false })
  end,
  explain = function(_, _, coverage, order)
    return ordo.reasons.coverage(coverage, { order = order })
  end,
}
