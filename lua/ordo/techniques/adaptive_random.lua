local core = require "ordo.core.techniques"
local inputs = require "ordo.order".inputs

---@type ordo.TechniqueFields[]
return {
  {
    name = "art-d",
    summary = "of random tests drawn until one adds no coverage, the farthest by Jaccard goes next",
    needs = { "coverage" },
    random = true,
    options = { redraw = "boolean" },
    order = function(subject, given)
      return core.adaptive(inputs.coverage(subject, given),
        { metric = "jaccard", redraw = given.redraw }, given.rng)
    end,
  },
  {
    name = "art-f",
    summary = "of ten random tests, the farthest by Manhattan distance goes next",
    needs = { "coverage" },
    random = true,
    options = { redraw = "boolean", candidates = "integer" },
    order = function(subject, given)
      return core.adaptive(inputs.coverage(subject, given),
        { metric = "manhattan", candidates = given.candidates or 10, redraw = given.redraw },
        given.rng)
    end,
  },
}
