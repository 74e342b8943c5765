-- Replicates Wang, Nam and Tan, "QTEP: Quality-Aware Test Case Prioritization" (FSE 2017).
-- This file is the method, with the paper's section numbers; qtep/ holds the tables and claims.
local ordo = require "ordo"
local accuracy = require "qtep.accuracy"
local controls = require "qtep.controls"
local costs = require "qtep.costs"
local make_plan = require "qtep.plan"
local write_report = require "qtep.report"

local options = ordo.options {
  description = "Replicates QTEP (Wang, Nam and Tan, FSE 2017), as far as the corpus allows.",
  corpus = "java-releases", out = "results/qtep",
  { "projects", default = 0, quick = 5, least = 0, help = "The smallest few; 0 for all." },
  { "versions", default = 0, quick = 2, least = 0, help = "A project's first few; 0 for all." },
  { "random_runs", default = 500, quick = 20, least = 1, help = "Runs of the random baseline." },
  { "draws", default = 100, quick = 5, least = 1, help = "Draws of mutants for the new tests." },
  { "tuning_draws", default = 20, quick = 2, least = 1, help = "Such draws while tuning." },
  { "largest_weight", default = 100, quick = 5, least = 1, help = "Tune from 1 to this." },
  { "control_draws", default = 3, quick = 1, least = 1, help = "Draws of random suspects." },
  { "resamples", default = 1000, quick = 200, least = 1, help = "Resamples for an interval." },
  { "traces", help = "Defects4J's failure traces (default defects4j-traces, beside the corpus)." },
}
local plan = make_plan(ordo.corpus(options.corpus), options)

---Section 4.3. Regression tests must find the m regression faults. With new tests, m mutants that
---only those kill are added, drawn many times; APFD on the pooled draws is the mean over them.
---@param subject ordo.Subject
---@param scenario ordo.ViewOptions
---@param draws integer
---@return ordo.Matrix? faults
---@return string? reason
local function faults_to_find(subject, scenario, draws)
  local faults = plan.faults(subject:view(scenario))
  if scenario.tests == "regression" then
    return faults
  end
  local _, m = faults:size()
  local mutants, reason = plan.mutants_of_new_tests(subject, m)
  if not mutants then
    return nil, reason
  end
  mutants = scenario.by == "class" and mutants:merge { tests = "class" } or mutants
  -- Seeded by the subject alone, so that every variant and both levels meet the same mutants.
  local rng = ordo.rng(options.seed, subject.name, draws)
  return assert(ordo.sample.repeated(mutants, m, draws, rng, { with = faults })):pooled()
end

-- Section 4.6. Every pair of weights is scored by the mean of the class and method levels' APFD.
local tuning = ordo.study {
  name = "tuning",
  subjects = plan.first_pairs,
  grid = { tests = plan.suites },
  run = function(subject, cell)
    local levels, rows = {}, {}
    for i, by in ipairs { "class", "method" } do
      local scenario = { by = by, tests = cell.tests }
      local faults, reason = faults_to_find(subject, scenario, options.tuning_draws)
      if not faults then
        return nil, reason
      end
      levels[i] = { suite = subject:view(scenario), faults = faults }
    end
    for name, variant in plan.variants_of(subject) do
      if variant.inspection ~= "none" then
        local best, apfd = ordo.variant.tune(name, levels, { most = options.largest_weight })
        rows[#rows + 1] = { variant = name, class = best.class, method = best.method, apfd = apfd }
      end
    end
    return rows
  end,
}

---A project's first pair gives the weights for all its pairs. If it cannot be tuned with new tests,
---the weights for regression tests serve.
---@param project string
---@param variant string
---@param tests "regression"|"all"
---@return ordo.VariantWeights?
local function tuned_weights(project, variant, tests)
  local best = tuning:find { project = project, variant = variant, tests = tests }
    or tuning:find { project = project, variant = variant, tests = "regression" }
  return best and { class = best.class, method = best.method }
end

---Sections 3.2, 3.3 and 4.4: weight the units, order the tests and score the order. Beside the
---tuned weights come the paper's mean weights, and the same weights on the controls' suspects.
---@param suite ordo.Subject A scenario's view of a pair.
---@param name string The variant's.
---@param tuned? ordo.VariantWeights
---@param faults ordo.Matrix
---@param stand_ins qtep.Controls
---@return table<string, number> apfds By weighting.
local function score_variant(suite, name, tuned, faults, stand_ins)
  local variant = ordo.variant.parse(name)
  local function apfd(weights)
    return ordo.apfd(ordo.variant.order(name, suite, weights), faults)
  end
  if variant.inspection == "none" then
    local unweighted = apfd()
    return { tuned = unweighted, default = unweighted }
  end
  local apfds = { tuned = tuned and apfd(tuned) }
  if variant.inspection == "DP" or variant.inspection == "BF" then
    apfds.default = apfd()
    apfds.random, apfds.largest = stand_ins(suite, variant, faults)
  end
  return apfds
end

---Section 4.5: the random baseline RT and every variant, in one scenario.
---@param subject ordo.Subject
---@param scenario ordo.ViewOptions
---@param rng ordo.Rng
---@param stand_ins qtep.Controls
---@return ordo.Row[]? rows
---@return string? reason
local function score_scenario(subject, scenario, rng, stand_ins)
  local faults, reason = faults_to_find(subject, scenario, options.draws)
  if not faults then
    return nil, reason
  end
  local shuffled, seeded = {}, { rng = rng }
  for run = 1, options.random_runs do
    shuffled[run] = ordo.apfd(ordo.random(faults, seeded), faults)
  end
  local random = ordo.stats.mean(shuffled)
  local rows = {
    { variant = "RT", weighting = "tuned", apfd = random },
    { variant = "RT", weighting = "default", apfd = random },
    { variant = "RT", weighting = "exact", apfd = ordo.expected_apfd(faults) },
  }
  for name in plan.variants_of(subject) do
    local tuned = tuned_weights(subject.project, name, scenario.tests)
    local apfds = score_variant(subject:view(scenario), name, tuned, faults, stand_ins)
    for _, weighting in ipairs { "tuned", "default", "random", "largest" } do
      local apfd = apfds[weighting]
      rows[#rows + 1] = apfd and { variant = name, weighting = weighting, apfd = apfd }
    end
  end
  return rows
end

-- One study serves Table 1, RQ4 and the scenarios, so that each subject is inspected only once.
local measured = ordo.study {
  name = "pairs",
  subjects = plan.pairs,
  grid = { part = { "sizes", "inspections", table.unpack(plan.scenarios) } },
  inputs = plan.trace_files,
  prepare = function(subject, rng) return controls(subject, options.control_draws, rng) end,
  run = function(subject, cell, rng, stand_ins)
    if cell.part == "sizes" then
      return plan.sizes(subject)
    elseif cell.part == "inspections" then
      return accuracy.count(subject, plan.failure_traces(subject))
    end
    local scenario = ordo.variant.parse(cell.part) --[[@as ordo.ViewOptions]]
    return score_scenario(subject, scenario, rng, stand_ins)
  end,
}

write_report {
  options = options,
  plan = plan,
  tuning = tuning,
  sizes = measured:where { part = "sizes" },
  scores = measured:where { part = plan.scenarios },
  accuracy = accuracy.rates(measured:where { part = "inspections" }),
  costs = ordo.study { name = "table8", subjects = plan.first_pairs, run = costs.of_weighting },
}
