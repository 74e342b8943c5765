local core = require "ordo.core.search"
local fail = require "ordo.util".fail
local options = require "ordo.util".options
local rng = require "ordo.util".rng

---Searches for an order that covers the units early: one with a high `ordo.aplc`.
---@class ordo.search
local search = {}

---@class ordo.SearchOptions: ordo.RandomOptions
---@field evaluations? integer Stops after scoring this many orders.
---@field seconds? number Stops after this long, so the result depends on the machine. Given alone,
---it lifts the default limit on evaluations.

---@class ordo.GeneticOptions: ordo.SearchOptions
---@field settings? "kanonizo"|"li" Whose selection, survival and defaults: Kanonizo's by default,
---or those of Li, Harman and Hierons.
---@field population? integer 50 in Kanonizo's settings and 100 in Li's.
---@field crossover? number The chance that a pair crosses over: 0.7, or 0.8 in Li's.
---@field mutation? number The chance that a child has two tests swapped: 0.2, or 0.1 in Li's.

local SEARCH_RULES = { evaluations = "integer", seconds = "number", rng = "rng", seed = "integer" }
local GENETIC_RULES = {
  settings = { "kanonizo", "li" }, population = "integer", crossover = "number",
  mutation = "number", evaluations = "integer", seconds = "number", rng = "rng", seed = "integer",
}

local EVALUATIONS = 10000
local SETTINGS = {
  kanonizo = { population = 50, crossover = 0.7, mutation = 0.2, evaluations = EVALUATIONS },
  li = { population = 100, crossover = 0.8, mutation = 0.1, evaluations = 300 * 100 },
}

---@param given ordo.SearchOptions
---@param usual_evaluations integer
---@return integer evaluations
---@return number seconds
local function limits(given, usual_evaluations)
  if given.seconds == math.huge then
    fail("seconds must be finite (leave it out for no limit on time)")
  end
  local evaluations = given.evaluations or given.seconds and math.maxinteger or usual_evaluations
  return evaluations, given.seconds or math.huge
end

---A genetic algorithm over APLC, for 10,000 evaluations by default, or 30,000 in Li's settings.
---@param coverage ordo.Matrix
---@param given? ordo.GeneticOptions
---@return ordo.Order best The best order that it met.
---@return integer evaluations How many it made.
function search.genetic(coverage, given)
  given = options.check(given, GENETIC_RULES)
  local name = given.settings or "kanonizo"
  local usual = SETTINGS[name]
  local evaluations, seconds = limits(given, usual.evaluations)
  return core.genetic(coverage, rng.of(given), evaluations, seconds, name,
    given.population or usual.population, given.crossover or usual.crossover,
    given.mutation or usual.mutation)
end

---Random search: the best by APLC of many random orders, 10,000 by default.
---@param coverage ordo.Matrix
---@param given? ordo.SearchOptions
---@return ordo.Order best
---@return integer evaluations How many it made.
function search.random(coverage, given)
  given = options.check(given, SEARCH_RULES)
  return core.random(coverage, rng.of(given), limits(given, EVALUATIONS))
end

---Hill climbing over APLC. From a random order it makes the best swap of the first test with
---another, by default until none helps. Each swap that it weighs counts as an evaluation.
---@param coverage ordo.Matrix
---@param given? ordo.SearchOptions
---@return ordo.Order best
---@return integer evaluations How many it made.
function search.hill_climbing(coverage, given)
  given = options.check(given, SEARCH_RULES)
  return core.hill_climbing(coverage, rng.of(given), limits(given, math.maxinteger))
end

return search
