local ordo = require "ordo.primitives"

local BUDGET = { evaluations = "integer", seconds = "number" }
local GENETIC = {
  evaluations = "integer", seconds = "number", settings = "string", population = "integer",
  crossover = "number", mutation = "number",
}

---@param name string
---@param summary string
---@param run fun(coverage: ordo.Matrix, given: table): ordo.Order
---@param rules table<string, ordo.Rule>
---@return ordo.TechniqueFields
local function searching(name, summary, run, rules)
  return {
    name = name,
    summary = summary,
    needs = { "coverage" },
    random = true,
    options = rules,
    order = function(_, given, coverage)
      local own = { rng = given.rng }
      for option in pairs(rules) do
        own[option] = given[option]
      end
      return (run(coverage, own))
    end,
    explain = function(_, _, coverage, order)
      return ordo.reasons.format("stands here in the best order that the search met; %s",
        ordo.reasons.coverage(coverage, { order = order }))
    end,
  }
end

return {
  searching("genetic", "a genetic algorithm seeks the order that covers the code soonest",
    ordo.search.genetic, GENETIC),
  searching("random-search", "of many shuffles, the one that covers the code soonest",
    ordo.search.random, BUDGET),
  searching("hill-climbing", "swaps the first test with another while that covers the code sooner",
    ordo.search.hill_climbing, BUDGET),
}
