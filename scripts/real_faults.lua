-- Replicates Paterson, Kapfhammer, Fraser and McMinn, "Using Controlled Numbers of Real Faults and
-- Mutants to Empirically Evaluate Coverage-Based Test Case Prioritization" (AST 2018).
-- This file is the method of its section 3; real_faults/ holds the tables and claims.
local ordo = require "ordo"
local corpora = require "replication.corpora"
local make_plan = require "real_faults.plan"
local show = require "replication.show"
local write_report = require "real_faults.report"

local options = ordo.options {
  description = "Replicates Paterson et al.'s comparison of real faults and mutants (AST 2018).",
  corpus = { "defects4j" }, out = "results/real-faults",
  { "versions", default = 25, quick = 2, least = 1, help = "The most versions from a project." },
  { "samples", default = 25, quick = 5, least = 1, help = "Samples of each size from a project." },
  { "repeats", default = 30, quick = 3, least = 1, help = "Runs of each randomised technique." },
  {
    "other_repeats", default = 3, quick = 1, least = 1,
    help = "Runs of each search in a project of defects4j that the paper has no results for.",
  },
  { "evaluations", default = 1000, quick = 100, least = 1, help = "The searches' budget." },
  {
    "budget", default = { 100, 1000, 10000 }, quick = { 50, 200 }, least = 1,
    help = "A budget to compare with the others; give it once for each.",
  },
  { "budget_versions", default = 10, least = 1, help = "A project's versions to compare them on." },
  {
    "coverage", default = "buggy", choices = { "buggy", "fixed" },
    help = "The version of a Defects4J bug whose coverage orders the tests.",
  },
  { "resamples", default = 2000, quick = 200, least = 1, help = "Resamples for an interval." },
  { "mutants", help = "Major's kill maps (default defects4j-mutants, beside the corpus)." },
  { "traces", help = "Defects4J's failure traces (default defects4j-traces, beside the corpus)." },
  { "verbose", default = false, cosmetic = true, help = "Print all tables, not just the summary." },
}

---@param search function
---@return fun(coverage: ordo.Matrix, rng: ordo.Rng, budget?: integer): ordo.Order
local function within_budget(search)
  return function(coverage, rng, budget)
    return (search(coverage, { rng = rng, evaluations = budget or options.evaluations }))
  end
end

local GA = { name = "GA", is_search = true, order = within_budget(ordo.search.genetic) }
local RANDOM_SEARCH =
  { name = "random search", is_search = true, order = within_budget(ordo.search.random) }
local TECHNIQUES = {
  {
    name = "baseline", is_random = true,
    order = function(coverage, rng) return ordo.random(coverage, { rng = rng }) end,
  },
  { name = "total", order = function(coverage) return ordo.total(coverage) end },
  -- The paper's tool never starts afresh once everything is covered.
  {
    name = "additional",
    order = function(coverage) return ordo.additional(coverage, { reset = false }) end,
  },
  { name = "additional, reset", order = function(coverage) return ordo.additional(coverage) end },
  GA,
  RANDOM_SEARCH,
}

---Samples of one kind of fault and one size.
---@class real_faults.Samples
---@field kind "real"|"mutant"
---@field count integer|"all"
---@field draws ordo.Draws

---Controlled numbers of faults: samples of 1, 5 and 10 real faults, and of killed mutants. A
---version's share of its project's samples goes by its real faults, so both kinds weigh it alike.
---@param plan real_faults.Plan
---@param subject ordo.Subject
---@param rng ordo.Rng
---@return real_faults.Samples[]
local function sample_faults(plan, subject, rng)
  local samples, draws, repeated = {}, plan.draws(subject), ordo.sample.repeated
  for _, pool in ipairs(plan.faults(subject)) do
    local function add(count, drawn)
      if drawn then
        table.insert(samples, { kind = pool.kind, count = count, draws = drawn })
      end
    end
    add("all", repeated(pool.matrix, pool.count, 1, rng))
    add(1, repeated(pool.matrix, 1, math.min(draws, pool.count), rng, { disjoint = true }))
    for _, count in ipairs { 5, 10 } do
      if pool.others then
        -- A version of Defects4J has one bug of its own, so other bugs of the project join it.
        add(count, repeated(pool.others, count - 1, draws, rng, { with = pool.matrix }))
      else
        -- With exactly that many faults, every sample would be the same.
        add(count, repeated(pool.matrix, count, pool.count == count and 1 or draws, rng))
      end
    end
  end
  return samples
end

---The searches take nearly all the time, so they run less often where the paper has no figure.
---@param plan real_faults.Plan
---@param technique table
---@param subject ordo.Subject
---@return integer
local function runs_of(plan, technique, subject)
  if technique.is_search and plan.is_extra(subject) then
    return options.other_repeats
  end
  return (technique.is_search or technique.is_random) and options.repeats or 1
end

---Every order is scored on every sample, so real faults and mutants meet the same orders.
---@param plan real_faults.Plan
---@return ordo.Results
local function score_techniques(plan)
  show.step("AST'18, %s: scoring the techniques on %s", plan.body.name,
    show.count(#plan.versions, "version"))
  return ordo.study {
    name = "scores" .. plan.body.suffix,
    subjects = plan.versions,
    grid = { technique = TECHNIQUES },
    inputs = plan.files,
    prepare = function(subject, rng) return sample_faults(plan, subject, rng) end,
    run = function(subject, cell, rng, samples)
      local rows = {}
      for run = 1, runs_of(plan, cell.technique, subject) do
        local order = cell.technique.order(plan.coverage(subject), rng)
        for _, sample in ipairs(samples) do
          for draw, apfd in ipairs(sample.draws:apfds(order)) do
            table.insert(rows,
              { run = run, kind = sample.kind, count = sample.count, draw = draw, apfd = apfd })
          end
        end
      end
      return rows
    end,
  }
end

---The paper's searches ran for as long as its greedy algorithms did, which no one can repeat. So
---the budget is in evaluations, and this study shows what depends on it.
---@param plan real_faults.Plan
---@return ordo.Results
local function compare_budgets(plan)
  show.step("AST'18, %s: running the searches on other budgets", plan.body.name)
  return ordo.study {
    name = "budgets" .. plan.body.suffix,
    subjects = plan.budget_versions,
    grid = { technique = { GA, RANDOM_SEARCH }, budget = options.budget },
    inputs = plan.files,
    prepare = plan.faults,
    run = function(subject, cell, _, faults)
      local coverage, rows = plan.coverage(subject), {}
      for run = 1, plan.draws(subject) do
        -- The same seed at every budget, so that a longer search continues the shorter one.
        local rng = ordo.rng(options.seed, subject.name, cell.technique.name, run)
        local order = cell.technique.order(coverage, rng, cell.budget)
        local aplc = ordo.aplc(order, coverage)
        for _, pool in ipairs(faults) do
          table.insert(rows,
            { kind = pool.kind, apfd = ordo.apfd(order, pool.matrix), aplc = aplc })
        end
      end
      return rows
    end,
  }
end

local bodies = ordo.lists.map(corpora.bodies(options.corpus), function(body)
  local plan = make_plan(body, options)
  return {
    options = options, plan = plan,
    scores = score_techniques(plan), budgets = compare_budgets(plan),
    sizes = ordo.study {
      name = "table2" .. body.suffix, subjects = plan.versions, inputs = plan.files,
      run = plan.sizes,
    },
  }
end)
show.step "AST'18: judging the claims and writing the report"
write_report(bodies, options)
