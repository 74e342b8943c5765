local core = require "ordo.core.techniques"
local inputs = require "ordo.order".inputs

---@type ordo.TechniqueFields
return {
  name = "unified",
  summary = "between total and additional: each covering test multiplies a unit's worth by 1 - p",
  needs = { "coverage" },
  options = { p = "number", weights = "table|weights" },
  order = function(subject, given)
    return core.greedy(inputs.coverage(subject, given),
      { decay = given.p or 0.5, weights = given.weights, ties = given.ties })
  end,
}
