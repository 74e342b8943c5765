local ordo = require "ordo.primitives"

local transitions = ordo.technique {
  name = "transitions",
  summary = "tests that went most often between passing and failing go first",
  needs = { "history" },
  options = { decay = "number" },
  score = function(subject, given)
    return subject:history():sum("flipped", given.decay or 1)
  end,
  explain = function(subject)
    return ordo.reasons.format("went between passing and failing in %d of its runs",
      subject:history():sum "flipped")
  end,
}

return { transitions, ordo.per_cost(transitions) }
