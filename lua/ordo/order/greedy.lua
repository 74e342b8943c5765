---The classic strategies: total, additional and random.
local core = require "ordo.core.order"
local numbered = require "ordo.data".order.numbered
local options = require "ordo.util".options
local rng = require "ordo.util".rng
local strategies = require "ordo.order.strategies"

local order = {}

---@class ordo.RandomOptions
---@field rng? ordo.Rng The source of random choices.
---@field seed? integer Makes a new generator if there is no `rng`; 1 by default.

---@class ordo.TotalOptions: ordo.RandomOptions
---@field weights? number[]|ordo.Vector One per unit, finite and not negative; equal by default.
---@field ties? "first"|"total"|"random"|ordo.Order Who wins a tie: the earlier in the input (the
---default), the larger total, a random one, or the earlier in another order.

---@class ordo.AdditionalOptions: ordo.TotalOptions
---@field reset? boolean Whether to start afresh when no test adds anything; true by default.
---Otherwise the rest follow in tie order.

local RANDOM_RULES = { rng = "rng", seed = "integer" }
local GREEDY_RULES = {
  weights = "table|weights", ties = { "first", "total", "random", also = "order|table" },
  reset = "boolean", rng = "rng", seed = "integer",
}

---The order that settles ties, or nil for input order.
---@param coverage ordo.Matrix
---@param given ordo.TotalOptions
---@return ordo.Order?
function order.tie_order(coverage, given)
  if given.ties == "total" then
    return core.total(coverage, given.weights)
  elseif given.ties == "random" then
    return core.random(coverage, rng.of(given))
  elseif given.ties == "first" then
    return nil
  end
  return numbered(given.ties, coverage)
end

---Orders tests by the weight that each covers. Tests that cover none go last, in input order.
---@param coverage ordo.Matrix
---@param given? ordo.TotalOptions
---@return ordo.Order
function order.total(coverage, given)
  -- `reset` is let through, so that one table of options can serve both strategies.
  given = options.check(given, GREEDY_RULES)
  return core.total(coverage, given.weights, order.tie_order(coverage, given))
end

---Orders tests greedily by the weight that each adds to what the earlier ones cover.
---@param coverage ordo.Matrix
---@param given? ordo.AdditionalOptions
---@return ordo.Order
function order.additional(coverage, given)
  given = options.check(given, GREEDY_RULES)
  local tie_order = order.tie_order(coverage, given)
  return core.additional(coverage, given.weights, tie_order, given.reset ~= false)
end

---Shuffles the tests of a matrix or a subject.
---@param suite ordo.Matrix|ordo.Subject
---@param given? ordo.RandomOptions
---@return ordo.Order
function order.random(suite, given)
  return core.random(strategies.suite(suite), rng.of(options.check(given, RANDOM_RULES)))
end

return order
