local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "random",
  summary = "a shuffle",
  random = true,
  order = function(subject, given)
    return ordo.random(subject, { rng = given.rng })
  end,
}
