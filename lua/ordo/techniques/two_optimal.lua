local core = require "ordo.core.techniques"
local inputs = require "ordo.order".inputs

---@type ordo.TechniqueFields
return {
  name = "2-optimal",
  summary = "the two tests that together cover the most that is still uncovered go next",
  needs = { "coverage" },
  order = function(subject, given)
    return core.pairs(inputs.coverage(subject, given), given.ties)
  end,
}
