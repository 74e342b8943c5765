---The greedy heuristic for weighted set cover (Chvátal, 1979). A test's cost is its last duration.
local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "cheapest-cover",
  summary = "the test that covers the most that is uncovered per second, until all is covered",
  needs = { "coverage", "durations" },
  select = function(subject, given, coverage)
    local order = ordo.techniques["cost-additional"](subject, {
      source = given.source, unit = given.unit, release = given.release, ties = given.ties,
      reset = false,
    })
    local _, units = coverage:size()
    local gains = coverage:gains(order, ordo.ones(units))
    return ordo.lists.filter(order:list(), function(test) return gains[test] > 0 end)
  end,
}
