---Runs tests in `soonest`'s order until a share of the chance of failing is spent. It is not safe:
---it trades a stated risk of missing a failure for time.
local estimate = require "ordo.techniques.soonest.estimate"
local ordo = require "ordo.primitives"

local OPTIONS = { confidence = "number" }
for name, rule in pairs(estimate.OPTIONS) do
  OPTIONS[name] = rule
end

local USUAL_CONFIDENCE = 0.95

---A test that failed last time would take most of the chance, and so crowd out the search for new
---failures. It runs in any case, as does one that has never run, and the share is of the others.
---@param subject ordo.Subject
---@return ordo.Vector mask
local function must_run(subject)
  local is_new, tests = ordo.lists.set(subject:new_tests()), subject:tests()
  local mask = ordo.vector(subject:history():average("failed", 1)):eq(1)
  for test = 1, #tests do
    if is_new[tests[test]] then
      mask[test] = true
    end
  end
  return mask
end

---@type ordo.TechniqueFields
return {
  name = "confidence",
  summary = "the likeliest failures for their cost, up to a share of the chance of failing",
  uses = estimate.USES,
  options = OPTIONS,
  select = function(subject, given, coverage)
    local confidence = given.confidence or USUAL_CONFIDENCE
    if not (confidence > 0 and confidence <= 1) then
      ordo.fail("the confidence must be above 0 and at most 1, such as 0.95, found %s", confidence)
    end
    local estimated, is_forced = estimate.of(subject, given, coverage), must_run(subject)
    local order = ordo.vector(ordo.by_rate(subject, estimated.chances, estimated.costs,
      { ties = given.ties }))
    if confidence == 1 then
      return order
    end
    local chances = estimated.chances:masked_fill(is_forced, 0)[order]
    local spent_before = chances:cumsum() - chances
    return order[spent_before:lt(confidence * chances:sum()) | is_forced[order]]
  end,
  explain = function(subject, given, coverage)
    return estimate.reasons(estimate.of(subject, given, coverage))
  end,
}
