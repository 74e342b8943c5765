local core = require "ordo.core.order"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local rng = require "ordo.util".rng
local text = require "ordo.util".text

local order = {}

---A permutation of a suite's tests: `#order` of them, and `order[i]` is the number of the test
---that runs at position `i`.
---@class ordo.Order
---@field [integer] integer
---@operator len: integer
local Order = core.methods
-- For Tab completion, which cannot look inside an __index function.
core.metatable.__methods = Order

local SHOWN_TESTS = 10

---The tests' numbers, in the order that they run.
---@return integer[]
function Order:list()
  return core.list(self)
end

---The tests' names, in the order that they run.
---@return string[]
function Order:names()
  local suite = core.suite(self)
  return suite and lists.pick(suite, core.list(self)) or lists.map(core.list(self), tostring)
end

function core.metatable.__eq(left, right)
  return getmetatable(left) == getmetatable(right) and lists.equal(left, right)
end

---@param self ordo.Order
---@return string
function core.metatable.__tostring(self)
  local suite, shown = core.suite(self), {}
  for position = 1, math.min(#self, SHOWN_TESTS) do
    local test = self[position]
    shown[position] = suite and ("\n%4d  %s"):format(position, suite[test]) or " " .. test
  end
  local rest = #self > SHOWN_TESTS and (suite and "\n      ..." or " ...") or ""
  return ("order of %s:%s%s"):format(text.count(#self, "test"), table.concat(shown), rest)
end

---Makes an order from a list that holds each test's number once.
---@param list integer[]
---@param suite? ordo.Matrix A matrix of the same tests, which gives them their names.
---@return ordo.Order
function order.new(list, suite)
  options.expect(list, "table|order", "the order")
  suite = suite or require "ordo.core.matrix".builder():finish(#list)
  return core.check(options.kind(list) == "order" and core.list(list) or list, suite)
end

---@class ordo.RandomOptions
---@field rng? ordo.Rng The source of random choices.
---@field seed? integer Makes a new generator if there is no `rng`; 1 by default.

---@class ordo.TotalOptions: ordo.RandomOptions
---@field weights? number[]|ordo.Weights One per unit, finite and not negative; equal by default.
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
  end
  return given.ties ~= "first" and given.ties --[[@as ordo.Order]] or nil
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

---Shuffles a matrix's tests.
---@param suite ordo.Matrix
---@param given? ordo.RandomOptions
---@return ordo.Order
function order.random(suite, given)
  return core.random(suite, rng.of(options.check(given, RANDOM_RULES)))
end

return order
