local ordo = require "ordo.primitives"

local decayed_failures = ordo.technique {
  name = "decayed-failures",
  summary = "tests with the most failures go first, each counting less with every later run",
  needs = { "history" },
  options = { decay = "number" },
  score = function(subject, given)
    return subject:history():sum("failed", given.decay or 0.8)
  end,
}

return { decayed_failures, ordo.per_cost(decayed_failures) }
