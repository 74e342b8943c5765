local ordo = require "ordo.primitives"

---@param subject ordo.Subject
---@return ordo.Vector recency 1 over the builds since each test last failed, or 0 if it never has.
local function recency(subject)
  local history = subject:history()
  local last_failed = ordo.vector(history:latest "failed")
  return last_failed:gt(0) / (-last_failed + (#history + 1))
end

---@param subject ordo.Subject
---@return string[]
local function last_failures(subject)
  local history = subject:history()
  return ordo.lists.map(history:latest "failed", function(build)
    return build > 0 and ("last failed in build %d of %d"):format(build, #history) or "never failed"
  end)
end

local recently_failed = ordo.technique {
  name = "recently-failed",
  summary = "tests that failed most recently go first",
  needs = { "history" },
  score = recency,
  explain = last_failures,
}

return {
  recently_failed,
  ordo.per_cost(recently_failed),
  {
    name = "failed-then-quickest",
    summary = "tests that failed most recently go first, and among equals the quickest",
    needs = { "history", "durations" },
    order = function(subject, given)
      local by_speed = ordo.techniques.quickest(subject, { ties = given.ties })
      return ordo.rank(subject, recency(subject), by_speed)
    end,
    explain = function(subject)
      return ordo.reasons.format("%s, and took %.4f s", last_failures(subject), subject:durations())
    end,
  },
}
