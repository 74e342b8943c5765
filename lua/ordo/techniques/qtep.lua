local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "qtep",
  summary = "total or additional, with more weight on code that an inspection suspects",
  needs = { "coverage", "inspection" },
  options = { inspection = "string", strategy = { "total", "additional" } },
  order = function(subject, given, coverage)
    local suspects = subject:suspects(given.inspection or subject:has "warnings" and "BF" or "DP")
    local weights = ordo.qtep.weights(coverage, suspects)
    return ordo[given.strategy or "additional"](coverage, { weights = weights, ties = given.ties })
  end,
}
