local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "quickest",
  summary = "tests that took the least time go first",
  needs = { "durations" },
  score = function(subject)
    return -ordo.vector(subject:durations())
  end,
  explain = function(subject)
    return ordo.reasons.format("last took %.4f s", subject:durations())
  end,
}
