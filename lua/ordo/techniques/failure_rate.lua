local ordo = require "ordo.primitives"

local failure_rate = ordo.technique {
  name = "failure-rate",
  summary = "tests that failed in the largest share of their runs go first",
  needs = { "history" },
  score = function(subject)
    local history = subject:history()
    return ordo.vector(history:sum "failed") / ordo.vector(history:sum "ran"):clamp(1)
  end,
  explain = function(subject)
    local history = subject:history()
    return ordo.reasons.format("failed in %d of its %d runs", history:sum "failed",
      history:sum "ran")
  end,
}

return { failure_rate, ordo.per_cost(failure_rate) }
