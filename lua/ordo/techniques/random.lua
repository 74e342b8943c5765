local inputs = require "ordo.order".inputs
local order = require "ordo.order".greedy

---@type ordo.TechniqueFields
return {
  name = "random",
  summary = "a shuffle",
  random = true,
  order = function(subject, given)
    return order.random(inputs.suite(subject), { rng = given.rng })
  end,
}
