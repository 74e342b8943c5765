local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "spanning",
  summary = "additional over only those units whose coverage implies that of all the rest",
  needs = { "coverage" },
  options = { reset = "boolean" },
  order = function(_, given, coverage)
    return ordo.additional(coverage,
      { weights = coverage:spanning(), ties = given.ties, reset = given.reset })
  end,
  explain = function(_, _, coverage, order)
    local spanning = { label = "in the spanning set", weights = coverage:spanning() }
    return ordo.reasons.coverage(coverage, { order = order, kinds = { spanning } })
  end,
}
