-- Table 4 of Wang, Nam and Tan, "QTEP: Quality-Aware Test Case Prioritization" (FSE 2017): does
-- more weight on suspect code find faults sooner? scripts/qtep.lua is the whole paper.
local ordo = require "ordo"

local options = ordo.options { corpus = "java-releases", { "most", default = 100, quick = 5 } }
local corpus, first_pairs = ordo.corpus(options.corpus), {}
for i, pair in ipairs(corpus) do
  if i == 1 or corpus[i - 1].project ~= pair.project then
    table.insert(first_pairs, pair)
  end
end

-- Section 4.3. Old tests must find a pair's m regression faults. With new tests, m mutants that
-- only those kill are added, drawn many times. Nil where there are too few.
local function trial(pair, scenario, draws)
  local suite = pair:view(scenario)
  local faults = ordo.sample.killed(suite:faults "regression")
  if scenario.tests == "regression" then
    return { suite = suite, faults = faults }
  elseif pair:has("faults", "new-mutant") then
    local mutants = ordo.sample.killed_only_by(pair:faults "new-mutant", pair:new_tests())
    local pool = scenario.by == "class" and mutants:merge { tests = "class" } or mutants
    local m, rng = #faults:units(), ordo.rng(options.seed, pair.name, draws)
    local drawn = ordo.sample.repeated(pool, m, draws, rng, { with = faults })
    return drawn and { suite = suite, faults = drawn:pooled() }
  end
end

-- Section 4.6. A project's first pair gives the class and method weights, from 1 to --most.
local tuned = ordo.study {
  subjects = first_pairs,
  grid = {
    tests = { "all", "regression" },
    variant = ordo.variant.list { source = "static", inspection = { "DP", "BF" } },
  },
  run = function(pair, cell)
    local tests = trial(pair, { tests = cell.tests }, 20) and cell.tests or "regression"
    local classes = trial(pair, { by = "class", tests = tests }, 20)
    local methods = trial(pair, { by = "method", tests = tests }, 20)
    return (ordo.variant.tune(cell.variant, { classes, methods }, { most = options.most }))
  end,
}

local results = ordo.study {
  subjects = corpus,
  grid = { scenario = ordo.variant.scenarios(), variant = ordo.variant.list { source = "static" } },
  run = function(pair, cell)
    local scenario = ordo.variant.parse(cell.scenario)
    local case = trial(pair, scenario, 100)
    local key = { project = pair.project, variant = cell.variant, tests = scenario.tests }
    local best = tuned:find(key)
    local weights = best and { class = best.class, method = best.method }
    local order = case and ordo.variant.order(cell.variant, case.suite, weights)
    return order and { apfd = ordo.apfd(order, case.faults) }
  end,
}

print(results:pivot { rows = { "project", "scenario" }, columns = "variant", value = "apfd" })
