-- The scores and weights that scripts/qtep.lua should find on synthetic pairs, worked out naively.
local ordo = require "ordo"
local synthetic = require "support.synthetic_pairs"

local model = {}

model.QUICK_WEIGHTS = 5
model.MEAN_WEIGHTS = { static = { 16.7, 13.1 }, dynamic = { 18.7, 11.6 } }

function model.expected_apfd(pair, name, scenario_name, flagged, class, method)
  local variant, scenario = ordo.variant.parse(name), ordo.variant.parse(scenario_name)
  local tests = scenario.tests == "all" and pair.tests or pair.old
  function variant.weight(unit)
    return 1 + (flagged[unit:match "^[^#]*"] and class or 0)
      + (flagged[unit:match "^[^:]*"] and method or 0)
  end
  tests = scenario.by == "class" and synthetic.by_class(tests) or tests
  return synthetic.apfd(synthetic.order(tests, variant), { "regression", "new-mutant" })
end

function model.best_weights(pair, name, suite, flagged)
  local best, weights = -1, nil
  flagged = flagged or synthetic.FLAGGED
  for class = 1, model.QUICK_WEIGHTS do
    for method = 1, model.QUICK_WEIGHTS do
      local sum = model.expected_apfd(pair, name, "C-" .. suite, flagged, class, method)
        + model.expected_apfd(pair, name, "M-" .. suite, flagged, class, method)
      if sum > best + 1e-9 then
        best, weights = sum, { class, method }
      end
    end
  end
  return weights
end

return model
