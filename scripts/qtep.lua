-- Replicates Wang, Nam and Tan, "QTEP: Quality-Aware Test Case Prioritization" (FSE 2017).
-- This file is the method, with the paper's section numbers; qtep/ holds the tables and claims.
local ordo = require "ordo"
local accuracy = require "qtep.accuracy"
local ceiling = require "qtep.ceiling"
local controls = require "qtep.controls"
local corpora = require "replication.corpora"
local costs = require "qtep.costs"
local make_plan = require "qtep.plan"
local show = require "replication.show"
local write_report = require "qtep.report"

local options = ordo.options {
  description = "Replicates QTEP (Wang, Nam and Tan, FSE 2017), as far as the corpus allows.",
  corpus = corpora.REGRESSIONS, out = "results/qtep",
  { "projects", default = 0, quick = 5, least = 0, help = "The smallest few; 0 for all." },
  { "versions", default = 0, quick = 2, least = 0, help = "A project's first few; 0 for all." },
  { "random_runs", default = 500, quick = 20, least = 1, help = "Runs of the random baseline." },
  { "draws", default = 100, quick = 5, least = 1, help = "Draws of mutants for the new tests." },
  { "tuning_draws", default = 20, quick = 2, least = 1, help = "Such draws while tuning." },
  { "largest_weight", default = 100, quick = 5, least = 1, help = "Tune from 1 to this." },
  { "tune_all", default = false, help = "Tune every pair for Figure 2, not only first pairs." },
  { "control_draws", default = 3, quick = 1, least = 1, help = "Draws of random suspects." },
  { "resamples", default = 1000, quick = 200, least = 1, help = "Resamples for an interval." },
  { "traces", help = "Defects4J's failure traces (default defects4j-traces, beside the corpus)." },
  { "verbose", default = false, cosmetic = true, help = "Print all tables, not just the summary." },
}
local plan = make_plan(corpora.open(options.corpus), options)

---@class qtep.Trial
---@field scenario string
---@field suite ordo.Subject The scenario's view of a pair.
---@field faults ordo.Matrix

---Section 4.3. Regression tests must find the m regression faults. With new tests, m mutants that
---only those kill are added, drawn many times; APFD on the pooled draws is the mean over them.
---@param subject ordo.Subject
---@param scenario string
---@param draws integer
---@return qtep.Trial? trial
---@return string? reason
local function trial_of(subject, scenario, draws)
  local view = ordo.variant.parse(scenario) --[[@as ordo.ViewOptions]]
  local suite = subject:view(view)
  local faults = plan.faults(suite)
  if view.tests == "all" then
    local _, m = faults:size()
    local mutants, reason = plan.mutants_of_new_tests(subject, m)
    if not mutants then
      return nil, reason
    end
    mutants = view.by == "class" and mutants:merge { tests = "class" } or mutants
    -- Seeded by the subject alone, so that every variant and both levels meet the same mutants.
    local rng = ordo.rng(options.seed, subject.name, draws)
    faults = assert(ordo.sample.repeated(mutants, m, draws, rng, { with = faults })):pooled()
  end
  return { scenario = scenario, suite = suite, faults = faults }
end

---Section 4.6. Weights are scored by the mean of the class-level and the method-level APFD.
---@param subject ordo.Subject
---@param tests "regression"|"all"
---@return qtep.Trial[]? levels
---@return string? reason
local function tuning_trials(subject, tests)
  local suffix = tests == "all" and "-RN" or "-R"
  local classes, reason = trial_of(subject, "C" .. suffix, options.tuning_draws)
  return classes and { classes, (trial_of(subject, "M" .. suffix, options.tuning_draws)) }, reason
end

local first_version = {}
for _, subject in ipairs(plan.first_pairs) do
  first_version[subject.project] = subject.version
end

-- Scores use only the first pairs' weights. Any other pair is tuned for Figure 2 alone.
local tuned_pairs = options.tune_all and plan.pairs or plan.first_pairs
show.step("1/3 Tuning the weights on %d pairs", #tuned_pairs)
local tuning = ordo.study {
  name = "tuning",
  subjects = tuned_pairs,
  grid = { tests = plan.suites },
  run = function(subject, cell)
    local levels, reason = tuning_trials(subject, cell.tests)
    if not levels then
      return nil, reason
    end
    local rows, is_first = {}, subject.version == first_version[subject.project]
    for name, variant in plan.variants_of(subject) do
      local inspection = variant.inspection
      if inspection == "DP" or inspection == "BF" or is_first and inspection ~= "none" then
        local best, apfd = ordo.variant.tune(name, levels, { most = options.largest_weight })
        rows[#rows + 1] = { variant = name, class = best.class, method = best.method, apfd = apfd }
      end
    end
    return rows
  end,
}

local first_tuning = {}
for project, version in pairs(first_version) do
  first_tuning[project] = tuning:where { project = project, version = version }
end

---A project's first pair gives the weights for all its pairs. If it cannot be tuned with new tests,
---the weights for regression tests serve.
---@param project string
---@param variant string
---@param tests "regression"|"all"
---@return ordo.VariantWeights?
local function tuned_weights(project, variant, tests)
  local own = first_tuning[project]:where { variant = variant }
  local best = own:find { tests = tests } or own:find { tests = "regression" }
  return best and { class = best.class, method = best.method }
end

---Sections 3.2, 3.3 and 4.4: weight the units, order the tests and score the order. Beside the
---tuned weights come the paper's mean weights, and the same weights on the controls' suspects.
---@param name string The variant's.
---@param trial qtep.Trial
---@param stand_ins qtep.Controls
---@return table<string, number> apfds By weighting.
local function score_variant(name, trial, stand_ins)
  local variant = ordo.variant.parse(name)
  local function apfd(weights)
    return ordo.apfd(ordo.variant.order(name, trial.suite, weights), trial.faults)
  end
  if variant.inspection == "none" then
    local unweighted = apfd()
    return { tuned = unweighted, default = unweighted }
  end
  local tuned = tuned_weights(trial.suite.project, name, ordo.variant.parse(trial.scenario).tests)
  local apfds = { tuned = tuned and apfd(tuned) }
  if variant.inspection == "DP" or variant.inspection == "BF" then
    apfds.default = apfd()
    apfds.random, apfds.largest = stand_ins:apfds(variant, trial)
  end
  return apfds
end

---Section 4.5: the random baseline RT and every variant, in one scenario.
---@param trial qtep.Trial
---@param rng ordo.Rng
---@param stand_ins qtep.Controls
---@return ordo.Row[]
local function score_scenario(trial, rng, stand_ins)
  local faults = trial.faults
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
  for name in plan.variants_of(trial.suite) do
    local apfds = score_variant(name, trial, stand_ins)
    for _, weighting in ipairs { "tuned", "default", "random", "largest" } do
      local apfd = apfds[weighting]
      rows[#rows + 1] = apfd and { variant = name, weighting = weighting, apfd = apfd }
    end
  end
  return rows
end

show.step("2/3 Scoring the variants and our controls on %d pairs", #plan.pairs)
-- One study serves every table, so that each subject is inspected only once.
local measured = ordo.study {
  name = "pairs",
  subjects = plan.pairs,
  grid = { part = { "sizes", "inspections", "placebo", "ceiling", table.unpack(plan.scenarios) } },
  inputs = plan.trace_files,
  prepare = function(subject, rng) return controls.choose(subject, options.control_draws, rng) end,
  run = function(subject, cell, rng, stand_ins)
    if cell.part == "sizes" then
      return plan.sizes(subject)
    elseif cell.part == "inspections" then
      return accuracy.count(subject, plan.failure_traces(subject))
    elseif cell.part == "placebo" then
      return stand_ins:placebo(tuning_trials(subject, "regression"), options.largest_weight)
    elseif cell.part == "ceiling" then
      return ceiling(subject, assert(trial_of(subject, "M-R", 1)), options.control_draws, rng)
    end
    local trial, reason = trial_of(subject, cell.part, options.draws)
    return trial and score_scenario(trial, rng, stand_ins), reason
  end,
}
local timed = ordo.study { name = "table8", subjects = plan.first_pairs, run = costs.of_weighting }

show.step "3/3 Judging the claims and writing the report"
write_report {
  options = options,
  plan = plan,
  tuning = tuning,
  sizes = measured:where { part = "sizes" },
  scores = measured:where { part = { "placebo", table.unpack(plan.scenarios) } },
  accuracy = accuracy.rates(measured:where { part = "inspections" }),
  ceiling = measured:where { part = "ceiling" },
  costs = timed,
}
