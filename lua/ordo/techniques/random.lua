local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "random",
  summary = "a shuffle",
  random = true,
  order = function(subject, given)
    return ordo.random(subject, { rng = given.rng })
  end,
  explain = function(subject)
    return ordo.lists.map(subject:tests(), function() return "was drawn at random" end)
  end,
}
