local ordo = require "ordo.primitives"

---@param strategy "total"|"additional"
---@return ordo.TechniqueFields
local function weighted(strategy)
  return {
    name = strategy .. "-fp",
    summary = strategy .. ", with each unit weighted by its fault-proneness",
    needs = { "coverage", "proneness" },
    options = { scores = "table", base = "number" },
    order = function(subject, given, coverage)
      local base = given.base or 0.001
      local weights = subject:proneness(coverage, { scores = given.scores, base = base })
      return ordo[strategy](coverage, { weights = weights, ties = given.ties })
    end,
    explain = function(subject, given, coverage, order)
      local proneness = subject:proneness(coverage, { scores = given.scores })
      local covered = ordo.reasons.coverage(coverage,
        { order = strategy == "additional" and order or nil })
      return ordo.reasons.format("%s; their fault-proneness sums to %.3g", covered,
        coverage:row_sums(proneness))
    end,
  }
end

return { weighted "total", weighted "additional" }
