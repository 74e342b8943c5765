---Which mutants to try: a seeded sample for the kill matrix, and a pool that only new tests kill.
local lists = require "ordo.util".lists
local mutants = require "ordo.collect.java.mutants"
local rng = require "ordo.util".rng
local steps = require "ordo.collect.steps"
local suites = require "ordo.collect.java.suites"

---@class ordo.collect.KilledMutant: ordo.collect.Kill
---@field name string

local kills = {}

local POOL_SIZE = 100
local CANDIDATES_PER_STEP = 400

---@param job ordo.collect.Job
---@param purpose string
---@param count integer
---@return integer[]
local function shuffled_numbers(job, purpose, count)
  return rng.new(job.seed, purpose):shuffled(lists.range(count))
end

---@param job ordo.collect.Job
---@param killers ordo.collect.Killers
---@param name string
---@param numbers integer[]
---@param mode "kill"|"first"
---@return ordo.collect.Kill[]
local function try_as_step(job, killers, name, numbers, mode)
  local inputs = table.concat(numbers, " ") .. table.concat(suites.names(killers.entries), " ")
  return (steps.of_suite(job, killers.suite, name .. "-by-" .. killers.label, inputs, function()
    return mutants.try(job, killers, numbers, mode)
  end))
end

---The kill matrix of `job.mutants` mutants, or of all. They are drawn before any is run.
---@param job ordo.collect.Job
---@param parts ordo.collect.Killers[] Together the suite; all on the same main classes.
---@return ordo.collect.KilledMutant[]
function kills.sample(job, parts)
  local all = mutants.list(job, parts[1].suite.main)
  local size = math.min(job.mutants or #all, #all)
  local numbers = table.move(shuffled_numbers(job, "sample", #all), 1, size, 1, {})
  table.sort(numbers)
  local by_number, sample = {}, {}
  for position, number in ipairs(numbers) do
    sample[position] = { name = all[number], tests = {} }
    by_number[number] = sample[position]
  end
  for _, killers in ipairs(parts) do
    local left = {}
    for position, kill in ipairs(try_as_step(job, killers, "kills", numbers, "kill")) do
      local mutant = by_number[numbers[position]]
      if kill.aborted then
        mutant.aborted, mutant.tests = kill.aborted, {}
      else
        table.move(kill.tests, 1, #kill.tests, #mutant.tests + 1, mutant.tests)
        left[#left + 1] = numbers[position]
      end
    end
    numbers = left
  end
  return sample
end

---The first mutants, in a seeded order, that new tests kill and old tests do not. The old tests go
---first, because one of them rules out most candidates.
---@param job ordo.collect.Job
---@param old ordo.collect.Killers
---@param new ordo.collect.Killers
---@return ordo.collect.KilledMutant[]
function kills.pool(job, old, new)
  if job.pool_candidates == 0 then return {} end
  local all, reaching = mutants.list(job, new.suite.main), mutants.reaching(job, new)
  local candidates, pool = {}, {}
  for _, number in ipairs(shuffled_numbers(job, "pool", #all)) do
    candidates[#candidates + 1] = reaching[number] and number
  end
  local most = math.min(job.pool_candidates or #candidates, #candidates)
  candidates = table.move(candidates, 1, most, 1, {})
  for first = 1, #candidates, CANDIDATES_PER_STEP do
    local numbers = table.move(candidates, first, first + CANDIDATES_PER_STEP - 1, 1, {})
    local step, spared = "pool-from-" .. first, {}
    for position, kill in ipairs(try_as_step(job, old, step, numbers, "first")) do
      spared[#spared + 1] = #kill.tests == 0 and not kill.aborted and numbers[position] or nil
    end
    for position, kill in ipairs(try_as_step(job, new, step, spared, "kill")) do
      local mutant = { name = all[spared[position]], tests = kill.tests }
      pool[#pool + 1] = #kill.tests > 0 and mutant or nil
      if #pool == POOL_SIZE then return pool end
    end
  end
  return pool
end

return kills
