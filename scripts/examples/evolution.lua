-- A search with a fitness of one's own: a genetic algorithm for the order that covers the code
-- soonest, where a unit counts for more the fewer tests reach it.
--
--     ordo prioritize --technique scripts/examples/evolution.lua ...
local ordo = require "ordo"

local SIZE, GENERATIONS = 64, 100

return ordo.technique {
  name = "evolution",
  summary = "a genetic algorithm over APLC, with rare units weighted up",
  needs = { "coverage" },
  random = true,
  order = function(_, options, coverage)
    local rng, tests = options.rng, coverage:size()
    if tests < 2 then
      return ordo.arange(tests)
    end
    local fitness = { weights = tests // coverage:vm(ordo.ones(tests)):maximum(1) }
    local orders = {}
    for i = 1, SIZE do
      orders[i] = ordo.random(coverage, { rng = rng })
    end
    local scores = ordo.aplcs(orders, coverage, fitness)
    local function parent() -- The better of two that are drawn at random.
      local one, other = rng:integer(SIZE), rng:integer(SIZE)
      return orders[scores[other] > scores[one] and other or one]
    end
    for _ = 1, GENERATIONS do
      local children = { orders[scores:argmax() or 1] } -- The best order always survives.
      for i = 2, SIZE do
        local child = parent():crossover(parent(), 1, rng:integer(tests))
        children[i] = child:swap(rng:integer(tests), rng:integer(tests))
      end
      orders, scores = children, ordo.aplcs(children, coverage, fitness)
    end
    return orders[scores:argmax() or 1]
  end,
}
