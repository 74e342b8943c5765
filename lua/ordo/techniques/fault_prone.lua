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
  }
end

return { weighted "total", weighted "additional" }
