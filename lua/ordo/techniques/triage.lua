---Tiers by the history, and within them the best technique that the inputs allow.
local ordo = require "ordo.primitives"

---The technique that makes the most of what the subject has.
---@param subject ordo.Subject
---@param given table
---@param coverage? ordo.Matrix
---@return ordo.Technique
---@return table options
local function best_informed(subject, given, coverage)
  if not coverage then
    local is_timed = subject:has "history" and subject:has "durations"
    local name = is_timed and "failed-then-quickest" or "original"
    return ordo.techniques[name], { ties = given.ties }
  elseif subject:has "change" then
    return ordo.techniques["ordo-change"], given
  elseif coverage:about().source == "dynamic" or not subject:has "metrics" then
    return ordo.techniques.ordo, given
  end
  if not given.inspection and subject:has "warnings" then
    given.inspection = "union"
  end
  return ordo.techniques.qtep, given
end

return ordo.tiers {
  name = "triage",
  summary = "new tests, then those that just failed, then ordo-change, ordo or, if static, qtep",
  first = { "new", "failed" },
  last = { "former" },
  within = {
    name = "best-informed",
    uses = { "coverage", "change" },
    options = {
      rarity = "number", names = "number", breadth = "number", spread = "number", risk = "number",
      scores = "table", inspection = "string", strategy = "string",
    },
    order = function(subject, given, coverage)
      local technique, options = best_informed(subject, given, coverage)
      return technique(subject, options)
    end,
    explain = function(subject, given, coverage, order)
      local technique, options = best_informed(subject, given, coverage)
      return technique:reasons(subject, options, order)
    end,
  },
}
