---The greedy heuristic for set cover (Chvátal, 1979), with all tests costing the same.
local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "greedy-cover",
  summary = "the test that covers the most that is still uncovered, until all is covered",
  needs = { "coverage" },
  select = function(_, given, coverage)
    local order = ordo.additional(coverage, { ties = given.ties, reset = false })
    local _, units = coverage:size()
    local gains = coverage:gains(order, ordo.ones(units))
    return ordo.lists.filter(order:list(), function(test) return gains[test] > 0 end)
  end,
}
