local ordo = require "ordo.primitives"

local DECAY = 0.8

local decayed_failures = ordo.technique {
  name = "decayed-failures",
  summary = "tests with the most failures go first, each counting less with every later run",
  needs = { "history" },
  options = { decay = "number" },
  score = function(subject, given)
    return subject:history():sum("failed", given.decay or DECAY)
  end,
  explain = function(subject, given)
    local history = subject:history()
    return ordo.reasons.format("failed in %d of its runs, which count for %.3g now",
      history:sum "failed", history:sum("failed", given.decay or DECAY))
  end,
}

return { decayed_failures, ordo.per_cost(decayed_failures) }
