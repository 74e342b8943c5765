---What techniques measure on a matrix, test by test or unit by unit.
local cells = require "ordo.core.matrix"
local core = require "ordo.core.techniques"
local fail = require "ordo.util".fail
local first_positions = require "ordo.core.score".positions
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local options = require "ordo.util".options
local orders = require "ordo.data".order
local owners_of = require "ordo.data".owners_of
local vector = require "ordo.data".vector

---@class ordo.Matrix
local Matrix = matrix.methods

---For each test, the largest value among the units that it covers, or 0 if it covers none.
---@param values number[]|ordo.Vector One per unit, finite and not negative.
---@return number[]
function Matrix:row_maxima(values)
  return core.row_maxima(self, values):tolist()
end

---For each test, the sum of the values of the units that it is the first in an order to cover.
---@param order ordo.AnyOrder
---@param values number[]|ordo.Vector One per unit.
---@return number[]
function Matrix:gains(order, values)
  order = orders.numbered(order, self)
  local positions = vector.new(first_positions(order, self))
  if #options.expect(values, "table", "the values") ~= #positions then
    fail("there are %d values for %d units", #values, #positions)
  end
  local is_covered = positions:gt(0)
  local first_tests = vector.new(order)[positions[is_covered]]
  return vector.zeros(#order):index_add_(first_tests, vector.new(values)[is_covered]):tolist()
end

---Weights of 1 for the units whose coverage implies that of all the rest, and of 0 for those.
---@return ordo.Weights
function Matrix:spanning()
  return core.spanning(self)
end

---Which units lie in some code, such as the change.
---@param code { classes: string[]?, methods: string[]?, places: ordo.Place[]? } A file may stand
---for its classes.
---@return boolean[] in_class By unit: its class is named.
---@return boolean[] in_method By unit: its method is named, or holds one of the places.
function Matrix:within(code)
  options.expect(code, "table", "the code")
  local joined = join.units(self, {
    classes = lists.set(code.classes or {}), methods = lists.set(code.methods or {}),
    places = code.places,
  })
  return joined.class:tolist(), joined.method:tolist()
end

---@type table<ordo.Matrix, ordo.Matrix>
local with_unique_units = setmetatable({}, { __mode = "k" })

---The matrix in which the units that have exactly the same tests are one unit. Statement coverage
---has several times fewer of those, and so does each vector that a loop keeps about them.
---@return ordo.Matrix unique Its units have no names.
---@return ordo.Vector sizes For each of its units, how many units it stands for.
---@return ordo.Vector places For each unit, its number in `unique`.
function Matrix:unique_units()
  local places = cells.column_numbers(self)
  local count = places:max() or 0
  if not with_unique_units[self] then
    local unique = cells.product(self, cells.transpose(cells.from_groups(places, count)))
    with_unique_units[self] = matrix.label(unique, { tests = (matrix.names(self)) })
  end
  return with_unique_units[self], vector.full(count, 0):index_add_(places, 1), places
end

---The classes, or the methods, that the units belong to. A file stands in for a class.
---@param level "class"|"method"
---@return string[] names In order of first appearance.
---@return ordo.Vector places For each unit, its owner's place in `names`; NaN if it has no method.
function Matrix:owners(level)
  options.expect(level, { "class", "method" }, "level")
  local owners = owners_of(matrix.unit_names(self) or self:units())
  if level == "class" then
    return lists.copy(owners.classes), owners.class_of:clone()
  end
  return lists.copy(owners.methods), owners.method_of:clone()
end
