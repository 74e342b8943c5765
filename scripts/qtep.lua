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
  corpus = { "java-releases", "java-wide", "python-releases", "java-regressions", "defects4j" },
  out = "results/qtep",
  { "projects", default = 0, quick = 5, least = 0, help = "The smallest few; 0 for all." },
  { "versions", default = 0, quick = 2, least = 0, help = "A project's first few; 0 for all." },
  { "random_runs", default = 500, quick = 20, least = 1, help = "Runs of the random baseline." },
  { "draws", default = 100, quick = 5, least = 1, help = "Draws of mutants for the new tests." },
  { "tuning_draws", default = 20, quick = 2, least = 1, help = "Such draws while tuning." },
  { "largest_weight", default = 100, quick = 5, least = 1, help = "Tune from 1 to this." },
  { "tune_all", default = false, help = "Tune every pair for Figure 2, not only first pairs." },
  {
    "control_draws", default = 3, quick = 1, least = 1,
    help = "Draws of random suspects for a pair of releases. A curated bug gets one.",
  },
  {
    "control_bugs", default = 5, least = 0,
    help = "Run our controls on this many curated bugs of each project; 0 for all.",
  },
  { "resamples", default = 1000, quick = 200, least = 1, help = "Resamples for an interval." },
  { "traces", help = "Defects4J's failure traces (default defects4j-traces, beside the corpus)." },
  { "verbose", default = false, cosmetic = true, help = "Print all tables, not just the summary." },
}

---A study frees each subject's memory when it leaves that subject, so collecting garbage any more
---often than this only costs time.
local function collect_seldom()
  collectgarbage("incremental", 500)
end
collect_seldom()

---@class qtep.Trial
---@field scenario string
---@field suite ordo.Subject The scenario's view of a pair.
---@field faults ordo.Matrix

---Section 4.3. Regression tests must find the m regression faults. With new tests, m mutants that
---only those kill are added, drawn many times; APFD on the pooled draws is the mean over them.
---@param plan qtep.Plan
---@param subject ordo.Subject
---@param scenario string
---@param draws integer
---@return qtep.Trial? trial
---@return string? reason
local function trial_of(plan, subject, scenario, draws)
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
---@param plan qtep.Plan
---@param subject ordo.Subject
---@param tests "regression"|"all"
---@return qtep.Trial[]? levels
---@return string? reason
local function tuning_trials(plan, subject, tests)
  local suffix = tests == "all" and "-RN" or "-R"
  local classes, reason = trial_of(plan, subject, "C" .. suffix, options.tuning_draws)
  if not classes then
    return nil, reason
  end
  return { classes, (trial_of(plan, subject, "M" .. suffix, options.tuning_draws)) }
end

---Section 4.6: the best weights of each variant, on each project's first pair.
---@param plan qtep.Plan
---@return ordo.Results
local function tune(plan)
  show.step("QTEP, %s: tuning the weights on %s", plan.body.name,
    show.count(#plan.tuning_pairs, "subject"))
  return ordo.study {
    name = "tuning" .. plan.body.suffix,
    subjects = plan.tuning_pairs,
    grid = { tests = plan.suites },
    run = function(subject, cell)
      local levels, reason = tuning_trials(plan, subject, cell.tests)
      if not levels then
        return nil, reason
      end
      return ordo.lists.map(plan.variants_to_tune(subject), function(name)
        local best, apfd = ordo.variant.tune(name, levels, { most = options.largest_weight })
        return { variant = name, class = best.class, method = best.method, apfd = apfd }
      end)
    end,
  }
end

---A project's first pair gives the weights for all its pairs. If it cannot be tuned with new tests,
---the weights for regression tests serve.
---@param tuning ordo.Results Of the first pair.
---@param scenario string
---@return table<string, ordo.VariantWeights> weights By variant.
local function tuned_weights(tuning, scenario)
  local weights = {}
  for _, tests in ipairs { "regression", ordo.variant.parse(scenario).tests } do
    for _, best in ipairs(tuning:where { tests = tests }) do
      weights[best.variant] = { class = best.class, method = best.method }
    end
  end
  return weights
end

---Sections 3.2, 3.3 and 4.4: weight the units, order the tests and score the order. Beside the
---tuned weights come the paper's mean weights, and those weights on the controls' suspects.
---@param plan qtep.Plan
---@param name string The variant's.
---@param trial qtep.Trial
---@param tuned? ordo.VariantWeights
---@param stand_ins? qtep.Controls
---@return table<string, number> apfds By weighting.
local function score_variant(plan, name, trial, tuned, stand_ins)
  local variant = ordo.variant.parse(name)
  local function apfd(weights)
    return ordo.apfd(ordo.variant.order(name, trial.suite, weights), trial.faults)
  end
  if variant.inspection == "none" then
    local unweighted = apfd()
    return { tuned = unweighted, default = unweighted }
  end
  local apfds = { tuned = tuned and apfd(tuned) }
  if variant.inspection == "DP" or variant.inspection == "BF" then
    apfds.default = apfd()
    if stand_ins then
      apfds.random, apfds.largest = stand_ins:apfds(variant, trial)
    end
  elseif plan.weighting == "default" then
    apfds.default = apfd()
  end
  return apfds
end

---Section 4.5: the random baseline RT and every variant, in one scenario.
---@param plan qtep.Plan
---@param trial qtep.Trial
---@param tuning ordo.Results Of the project's first pair.
---@param rng ordo.Rng
---@param stand_ins? qtep.Controls
---@return ordo.Row[]
local function score_scenario(plan, trial, tuning, rng, stand_ins)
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
  local weights = tuned_weights(tuning, trial.scenario)
  for _, name in ipairs(plan.variants_of(trial.suite)) do
    local apfds = score_variant(plan, name, trial, weights[name], stand_ins)
    for _, weighting in ipairs { "tuned", "default", "random", "largest" } do
      if apfds[weighting] then
        table.insert(rows, { variant = name, weighting = weighting, apfd = apfds[weighting] })
      end
    end
  end
  return rows
end

---One study serves every table, so that each subject is inspected only once.
---@param plan qtep.Plan
---@param tuning ordo.Results
---@return ordo.Results
local function measure(plan, tuning)
  local first_tuning = {}
  for _, first in ipairs(plan.first_pairs) do
    first_tuning[first.project] = tuning:where { project = first.project, version = first.version }
  end
  show.step("QTEP, %s: scoring the variants on %s", plan.body.name,
    show.count(#plan.pairs, "subject"))
  return ordo.study {
    name = "pairs" .. plan.body.suffix,
    subjects = plan.pairs,
    grid = {
      part = { "sizes", "inspections", "placebo", "ceiling", table.unpack(plan.scenarios) },
    },
    inputs = plan.trace_files,
    prepare = function(subject, rng)
      collect_seldom()
      return plan.has_controls(subject) and controls.choose(subject, plan.control_draws, rng) or nil
    end,
    run = function(subject, cell, rng, stand_ins)
      if cell.part == "sizes" then
        return plan.sizes(subject)
      elseif cell.part == "inspections" then
        return accuracy.count(subject, plan.failure_traces(subject))
      elseif not stand_ins and (cell.part == "placebo" or cell.part == "ceiling") then
        return {}
      elseif cell.part == "placebo" then
        return stand_ins:placebo(tuning_trials(plan, subject, "regression"), options.largest_weight)
      elseif cell.part == "ceiling" then
        local trial = assert(trial_of(plan, subject, "M-R", 1))
        return ceiling(subject, trial, plan.control_draws, rng)
      end
      local trial, reason = trial_of(plan, subject, cell.part, options.draws)
      if not trial then
        return nil, reason
      end
      return score_scenario(plan, trial, first_tuning[subject.project], rng, stand_ins)
    end,
  }
end

-- Each step is taken for every body before the next, so that shards wait for each other only once.
local bodies = ordo.lists.map(corpora.bodies(options.corpus), function(body)
  return { options = options, plan = make_plan(body, options) }
end)
for _, body in ipairs(bodies) do
  body.tuning = tune(body.plan)
end
for _, body in ipairs(bodies) do
  body.pairs = measure(body.plan, body.tuning)
  body.costs = ordo.study {
    name = "table8" .. body.plan.body.suffix, subjects = body.plan.first_pairs,
    run = costs.of_weighting,
  }
end
show.step "QTEP: judging the claims and writing the report"
write_report(bodies, options)
