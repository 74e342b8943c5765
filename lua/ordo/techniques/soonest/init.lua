---The default technique: each test's chance of being the one that fails, over its cost.
local estimate = require "ordo.techniques.soonest.estimate"
local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "soonest",
  summary = "each test's chance of failing, from whatever is known, over its cost",
  uses = estimate.USES,
  options = estimate.OPTIONS,
  order = function(subject, given, coverage)
    local estimated = estimate.of(subject, given, coverage)
    return ordo.by_rate(subject, estimated.chances, estimated.costs,
      { together = given.together, ties = given.ties })
  end,
  explain = function(subject, given, coverage)
    return estimate.reasons(estimate.of(subject, given, coverage))
  end,
}
