local core = require "ordo.core.order"
local lists = require "ordo.util".lists
local lookup = require "ordo.data.lookup"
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

---Where a test stands, from 1.
---@param test integer|string Its number, its name, or a part of only one name.
---@return integer
function Order:position(test)
  if type(test) == "string" then
    test = lookup.position(core.suite(self) or #self, test, "test")
  end
  return core.position(self, test)
end

---For each test, where it stands.
---@return ordo.Vector
function Order:positions()
  return core.positions(self)
end

---A new order in which the tests at two positions have changed places.
---@param first integer
---@param second integer
---@return ordo.Order
function Order:swap(first, second)
  return core.swap(self, first, second)
end

---A new order in which the test at one position has moved to another.
---@param from integer
---@param to integer
---@return ordo.Order
function Order:move(from, to)
  return core.move(self, from, to)
end

---A new order in which the tests between two positions, both included, run backwards.
---@param first integer
---@param last integer
---@return ordo.Order
function Order:reverse(first, last)
  return core.reverse(self, first, last)
end

---A child of two orders. It has this one's tests between two positions, both included, and around
---them the remaining tests as the other orders them. From position 1, that is one-point crossover.
---@param other ordo.Order
---@param first integer
---@param last integer
---@return ordo.Order
function Order:crossover(other, first, last)
  return core.crossover(self, other, first, last)
end

---A child by partially matched crossover: the other order, with this one's tests between two
---positions swapped into place.
---@param other ordo.Order
---@param first integer
---@param last integer
---@return ordo.Order
function Order:pmx(other, first, last)
  return core.pmx(self, other, first, last)
end

core.metatable.__pairs = ipairs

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
  local rest = ""
  if #self > SHOWN_TESTS then
    rest = suite and ("\n      ... %s more"):format(text.grouped(#self - SHOWN_TESTS)) or " ..."
  end
  return ("order of %s:%s%s"):format(text.count(#self, "test"), table.concat(shown), rest)
end

---A list of tests' names becomes a list of their numbers in a suite. Anything else stays as it is.
---@param list any
---@param suite ordo.Matrix
---@return any
function order.numbered(list, suite)
  if type(list) == "table" and type(list[1]) == "string" then
    return lookup.positions(matrix.labels(suite) or matrix.size(suite), list, "test")
  end
  return list
end

---Makes an order from a list that holds each test once.
---@param list integer[]|string[]|ordo.Vector|ordo.Order Numbers or, with a suite, names.
---@param suite? ordo.Matrix A matrix of the same tests, which gives them their names.
---@return ordo.Order
function order.new(list, suite)
  options.expect(list, "table|order", "the order")
  suite = suite or matrix.builder():finish(#list)
  if options.kind(list) == "order" then
    return core.rename(list --[[@as ordo.Order]], suite)
  end
  return core.check(order.numbered(list, suite), suite)
end

return order
