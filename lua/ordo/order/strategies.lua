---The general ways to order tests, of which most techniques are cases.
local builder = require "ordo.core.matrix".builder
local core = require "ordo.core.techniques"
local fail = require "ordo.util".fail
local matrix = require "ordo.data".matrix
local numbered = require "ordo.data".order.numbered
local options = require "ordo.util".options
local paths = require "ordo.order.paths"
local subjects = require "ordo.subject".subject

local strategies = {}

---@param subject ordo.Subject
---@return ordo.Matrix
local function tests_without_units(subject)
  local tests = subject:tests()
  return matrix.label(builder():finish(#tests), { tests = tests })
end

---A matrix of the same tests, which gives an order its names.
---@param suite ordo.Subject|ordo.Matrix
---@return ordo.Matrix
function strategies.suite(suite)
  return subjects.is(suite) and suite:remember(tests_without_units) or suite --[[@as ordo.Matrix]]
end

---Orders tests by falling score. Those without a score go last.
---@param suite ordo.Subject|ordo.Matrix
---@param scores number[]|ordo.Vector By test.
---@param ties? ordo.AnyOrder The order among equals; the input's by default.
---@return ordo.Order
function strategies.rank(suite, scores, ties)
  local tests = strategies.suite(suite)
  return core.rank(tests, scores, numbered(ties, tests))
end

---@class ordo.GreedyOptions
---@field weights? number[]|ordo.Vector What each unit is worth at first; 1 by default.
---@field decay? number From 0 to 1: covering a share s of a unit multiplies its worth by
---1 - decay * s. So 0 is total and 1 is additional. Without it, s is taken off what is uncovered.
---@field costs? number[]|ordo.Vector Each test's gain is divided by its cost.
---@field groups? integer[]|ordo.Vector By test. Lower groups come first, each ordered afresh.
---@field reset? boolean Whether to start afresh when no test gains anything; true by default.
---@field ties? ordo.AnyOrder The order among equals; the input's by default.

local GREEDY_RULES = {
  weights = "table|weights", decay = "number", costs = "table", groups = "table",
  reset = "boolean", ties = "order|table",
}

---Orders tests by what each gains, as the units that earlier tests cover lose their worth.
---@param coverage ordo.Matrix|ordo.Paths
---@param given? ordo.GreedyOptions
---@return ordo.Order
function strategies.greedy(coverage, given)
  given = options.check(given, GREEDY_RULES)
  if given.decay and not (given.decay >= 0 and given.decay <= 1) then
    fail("decay must be from 0 to 1, found %s", given.decay)
  end
  local cells, settings = paths.for_engine(coverage, {
    weights = given.weights, decay = given.decay, costs = given.costs, groups = given.groups,
    reset = given.reset ~= false,
  })
  settings.ties = numbered(given.ties, cells)
  return core.greedy(cells, settings)
end

---Additional, two tests at a time: the pair that together adds the most goes next.
---@param coverage ordo.Matrix
---@param given? { ties: ordo.AnyOrder? }
---@return ordo.Order
function strategies.two_optimal(coverage, given)
  given = options.check(given, { ties = "order|table" })
  return core.pairs(coverage, numbered(given.ties, coverage))
end

return strategies
