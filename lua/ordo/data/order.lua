local core = require "ordo.core.order"
local lists = require "ordo.util".lists
local matrix = require "ordo.core.matrix"
local options = require "ordo.util".options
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
  suite = suite or matrix.builder():finish(#list)
  return core.check(options.kind(list) == "order" and core.list(list) or list, suite)
end

return order
