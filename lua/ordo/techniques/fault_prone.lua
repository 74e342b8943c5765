local inputs = require "ordo.order".inputs
local order = require "ordo.order".greedy
local proneness = require "ordo.order".proneness

---@param strategy "total"|"additional"
---@return ordo.TechniqueFields
local function weighted(strategy)
  return {
    name = strategy .. "-fp",
    summary = strategy .. ", with each unit weighted by its fault-proneness",
    needs = { "coverage", "proneness" },
    options = { scores = "table", base = "number" },
    order = function(subject, given)
      local coverage = inputs.coverage(subject, given)
      local weights = proneness.weights(subject, coverage, given)
      return order[strategy](coverage, { weights = weights, ties = given.ties })
    end,
  }
end

return { weighted "total", weighted "additional" }
