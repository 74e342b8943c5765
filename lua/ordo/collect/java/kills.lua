---Which mutants to try: a seeded sample for the kill matrix, and a pool that only new tests kill.
local lists = require "ordo.util".lists
local mutants = require "ordo.collect.java.mutants"
local replacements = require "ordo.collect.java.replacements"
local rng = require "ordo.util".rng
local rows = require "ordo.collect.rows"
local steps = require "ordo.collect.steps"

---@class ordo.collect.KilledMutant: ordo.collect.Kill
---@field name string

local kills = {}

local POOL_SIZE = 100
local CANDIDATES_PER_STEP = 400

---@param job ordo.collect.Job
---@param part ordo.collect.Part
---@param name string
---@param list ordo.collect.Mutant[]
---@param mode "kill"|"first"
---@return ordo.collect.Kill[]
local function try_as_step(job, part, name, list, mode)
  local inputs = table.concat(lists.map(list, function(mutant) return mutant.name end), " ")
    .. table.concat(part.names, " ")
  return (steps.of_suite(job, part.suite, name .. "-by-" .. part.subset, inputs, function()
    return replacements.try_mutants(job, part, list, mode)
  end))
end

---The kill matrix of `job.mutants` mutants, or of all. They are drawn before any is run.
---@param job ordo.collect.Job
---@param parts ordo.collect.Part[] Together the suite; all on the same main classes.
---@return ordo.collect.KilledMutant[] sample In the order of the code.
function kills.sample(job, parts)
  local main = parts[1].suite.main
  local all = mutants.candidates(job, main)
  local shuffled = rng.new(job.seed, "sample"):shuffled(all)
  local made = mutants.make(job, main, "mutants", shuffled, math.min(job.mutants or #all, #all))
  local position_of = lists.positions(all)
  table.sort(made, function(one, other) return position_of[one.name] < position_of[other.name] end)

  local result_of = {}
  for _, mutant in ipairs(made) do result_of[mutant] = { name = mutant.name, tests = {} } end
  for _, part in ipairs(parts) do
    -- A mutant that hangs or ends the JVM has no killers, so later parts need not try it.
    local to_try = lists.filter(made, function(mutant) return not result_of[mutant].aborted end)
    for position, kill in ipairs(try_as_step(job, part, "kills", to_try, "kill")) do
      local result = result_of[to_try[position]]
      if kill.aborted then
        result.aborted, result.tests = kill.aborted, {}
      else
        lists.extend(result.tests, kill.tests)
      end
    end
  end
  return lists.map(made, function(mutant) return result_of[mutant] end)
end

---@param job ordo.collect.Job
---@param new ordo.collect.Part
---@return string[] candidates On lines that a new test runs, in a seeded order.
local function pool_candidates(job, new)
  local statements = rows.of_tests(new.coverage.statement, new.names)
  local column_of, counts = lists.positions(statements:units()), statements:column_counts()
  local shuffled = rng.new(job.seed, "pool"):shuffled(mutants.candidates(job, new.suite.main))
  local reached = lists.filter(shuffled, function(name)
    return (counts[column_of[mutants.statement_of(name)]] or 0) > 0
  end)
  return lists.first(reached, job.pool_candidates or #reached)
end

---The first mutants, in a seeded order, that new tests kill and old tests do not. The old tests go
---first, because one of them rules out most candidates.
---@param job ordo.collect.Job
---@param old ordo.collect.Part
---@param new ordo.collect.Part
---@return ordo.collect.KilledMutant[]
function kills.pool(job, old, new)
  if job.pool_candidates == 0 then return {} end
  local candidates, pool = pool_candidates(job, new), {}
  for first = 1, #candidates, CANDIDATES_PER_STEP do
    local some = table.move(candidates, first, first + CANDIDATES_PER_STEP - 1, 1, {})
    local step, spared = "pool-from-" .. first, {}
    local made = mutants.make(job, new.suite.main, step, some, #some)
    for position, kill in ipairs(try_as_step(job, old, step, made, "first")) do
      if #kill.tests == 0 and not kill.aborted then table.insert(spared, made[position]) end
    end
    for position, kill in ipairs(try_as_step(job, new, step, spared, "kill")) do
      if #kill.tests > 0 then
        table.insert(pool, { name = spared[position].name, tests = kill.tests })
      end
      if #pool == POOL_SIZE then return pool end
    end
  end
  return pool
end

return kills
