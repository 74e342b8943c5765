local core = require "ordo.core.techniques"
local inputs = require "ordo.order".inputs
local order = require "ordo.order".greedy

---@type ordo.TechniqueFields
return {
  name = "spanning",
  summary = "additional over only those units whose coverage implies that of all the rest",
  needs = { "coverage" },
  options = { reset = "boolean" },
  order = function(subject, given)
    local coverage = inputs.coverage(subject, given)
    return order.additional(coverage,
      { weights = core.spanning(coverage), ties = given.ties, reset = given.reset })
  end,
}
