local lists = require "ordo.util".lists

---@type ordo.TechniqueFields
return {
  name = "quickest",
  summary = "tests that took the least time go first",
  needs = { "durations" },
  score = function(subject)
    return lists.map(subject:durations(), function(seconds) return -seconds end)
  end,
}
