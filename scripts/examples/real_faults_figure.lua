-- Figure 1 of Paterson, Kapfhammer, Fraser and McMinn, "Using Controlled Numbers of Real Faults and
-- Mutants to Empirically Evaluate Coverage-Based Test Case Prioritization" (AST 2018): is one
-- mutant found sooner than one real fault? scripts/real_faults.lua is the whole paper.
local ordo = require "ordo"

local options = ordo.options {
  corpus = "java-fixes", out = "results/real-faults-figure",
  { "repeats", default = 30, quick = 2, least = 1, help = "Runs of each randomised technique." },
  { "evaluations", default = 1000, quick = 100, least = 1, help = "The searches' budget." },
}

-- The paper's four techniques and its random baseline. Its additional never starts afresh.
local techniques = {
  { name = "baseline", order = ordo.random, randomised = true },
  { name = "total", order = ordo.total },
  { name = "additional", order = ordo.additional, reset = false },
  { name = "GA", order = ordo.search.genetic, randomised = true, budget = options.evaluations },
  { name = "search", order = ordo.search.random, randomised = true, budget = options.evaluations },
}

-- Up to 25 single real faults of a version, none of them twice, and as many killed mutants.
local function sample_faults(version, rng)
  local real = ordo.sample.killed(version:faults "fixed")
  local count = math.min(25, #real:units())
  return {
    real = ordo.sample.repeated(real, 1, count, rng, { disjoint = true }),
    mutant = ordo.sample.repeated(version:faults "mutant", 1, count, rng, { disjoint = true }),
  }
end

-- Both kinds of fault are scored on the same orders.
local results = ordo.study {
  subjects = ordo.corpus(options.corpus),
  grid = { technique = techniques },
  prepare = sample_faults,
  run = function(version, cell, rng, samples)
    local technique, rows = cell.technique, {}
    for _ = 1, technique.randomised and options.repeats or 1 do
      local order = technique.order(version:coverage(),
        { rng = rng, reset = technique.reset, evaluations = technique.budget })
      for _, kind in ipairs { "real", "mutant" } do
        if samples[kind] then
          for _, apfd in ipairs(samples[kind]:apfds(order)) do
            table.insert(rows, { kind = kind, apfd = apfd })
          end
        end
      end
    end
    return rows
  end,
}

local report = ordo.report { title = "One real fault against one mutant" }
report:figure("figure1", ordo.plot.box(results, {
  x = "technique", value = "apfd", series = "kind", panel = "project", range = { 0, 1 },
}), { caption = "APFD for one real fault and for one mutant." })
report:table("means", results:pivot { rows = "technique", columns = "kind", value = "apfd" },
  { caption = "Mean APFD over all the samples." })
report:write()
