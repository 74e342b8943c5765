local ordo = require "ordo.primitives"

---@type ordo.Explain
local function explain(_, _, coverage, order)
  return ordo.reasons.format("was the farthest of a random draw from the tests before it; %s",
    ordo.reasons.coverage(coverage, { order = order }))
end

---@type ordo.TechniqueFields[]
return {
  {
    name = "art-d",
    summary = "of random tests drawn until one adds no coverage, the farthest by Jaccard goes next",
    needs = { "coverage" },
    random = true,
    options = { redraw = "boolean" },
    order = function(_, given, coverage)
      return ordo.diversity.adaptive(coverage,
        { metric = "jaccard", redraw = given.redraw, rng = given.rng })
    end,
    explain = explain,
  },
  {
    name = "art-f",
    summary = "of ten random tests, the farthest by Manhattan distance goes next",
    needs = { "coverage" },
    random = true,
    options = { redraw = "boolean", candidates = "integer" },
    order = function(_, given, coverage)
      return ordo.diversity.adaptive(coverage, {
        metric = "manhattan", candidates = given.candidates or 10, redraw = given.redraw,
        rng = given.rng,
      })
    end,
    explain = explain,
  },
}
