local core = require "ordo.core.matrix"
local fail = require "ordo.util".fail
local host = require "ordo.core.host"
local join_tests = require "ordo.data.join.tests"
local lists = require "ordo.util".lists
local lookup = require "ordo.data.lookup"
local names = require "ordo.data.names"
local options = require "ordo.util".options
local owners_of = require "ordo.data.owners"
local summary = require "ordo.data.matrix_summary"
local text = require "ordo.util".text
local vectors = require "ordo.core.vector"

local matrix = {}

---Which units each test covers, or which faults it detects. Its cells never change.
---`matrix * vector` is `mv`, and `vector * matrix` is `vm`.
---@class ordo.Matrix
---@operator mul(any): ordo.Vector
local Matrix = {}
matrix.methods = Matrix
core.metatable.__index = Matrix

---@param list? string[]
---@param count integer
---@param what string
local function check_names(list, count, what)
  if not list then
    return
  elseif #list ~= count then
    fail("the matrix has %s, but there are %s", text.count(count, what), text.count(#list, "name"))
  end
  for i = 1, count do
    if type(list[i]) ~= "string" then
      fail("the name of %s %d must be a string, found %s", what, i, host.describe(list[i]))
    end
  end
end

---Names a new matrix's tests and units. The lists are kept, so they must never change.
---@param cells ordo.Matrix
---@param labels { tests: string[]?, units: string[]?, [string]: any } The rest goes to `about`.
---@return ordo.Matrix cells
function matrix.label(cells, labels)
  local tests, units = core.size(cells)
  check_names(labels.tests, tests, "test")
  check_names(labels.units, units, "unit")
  local about = {}
  for key, fact in pairs(labels) do
    if fact and key ~= "tests" and key ~= "units" then
      about[key] = fact
    end
  end
  return core.set_labels(cells, labels.tests, labels.units, about)
end

---The matrix's own lists of names, which must not be changed; nil where it has none.
---@param cells ordo.Matrix
---@return string[]? tests
---@return string[]? units
function matrix.names(cells)
  local tests, units = core.labels(cells)
  return tests, units
end

---The matrix's own list of its units' names, which must not be changed.
---@param cells ordo.Matrix
---@return string[]? units Nil if the units have no names.
function matrix.unit_names(cells)
  local _, units = core.labels(cells)
  return units
end

---How many units, or faults, a matrix has.
---@param cells ordo.Matrix
---@return integer
function matrix.unit_count(cells)
  local _, count = core.size(cells)
  return count
end

---The number of a test that is given by number, by name, or by a part of only one name.
---@param cells ordo.Matrix
---@param test integer|string
---@return integer
function matrix.test_number(cells, test)
  if type(test) ~= "string" then
    return test
  end
  return lookup.position(core.labels(cells) or core.size(cells), test, "test")
end

---The same for a unit or a fault.
---@param cells ordo.Matrix
---@param unit integer|string
---@return integer
function matrix.unit_number(cells, unit)
  if type(unit) ~= "string" then
    return unit
  end
  local noun = cells:about().unit == "fault" and "fault" or "unit"
  return lookup.position(matrix.unit_names(cells) or matrix.unit_count(cells), unit, noun)
end

---Rows in which the units that are given by name have their numbers instead.
---@param rows any
---@param units string[]
---@return any rows
function matrix.numbered_rows(rows, units)
  if type(rows) ~= "table" then
    return rows
  end
  return lists.map(rows, function(row)
    local has_names = type(row) == "table" and type(row[1]) == "string"
    return has_names and lookup.positions(units, row, "unit") or row
  end)
end

---@class ordo.MatrixOptions
---@field tests? string[] The tests' names.
---@field units? string[]|integer The units' names, or their number.
---@field unit? string What a unit is: "statement", "branch", "block", "method" or "class".

---Makes a matrix from each test's units: `ordo.matrix { {1, 2}, {2, 3} }`.
---@param rows (integer[]|string[]|ordo.Vector)[] For each test, its units or faults: their
---numbers from 1, or their names if `units` lists those.
---@param given? ordo.MatrixOptions
---@return ordo.Matrix
function matrix.new(rows, given)
  given = options.check(given, { tests = "table", units = "table|integer", unit = "string" })
  local count, units = given.units, nil
  if type(count) == "table" then
    count, units = #count, lists.copy(count)
    check_names(units, count, "unit")
  end
  local cells = core.from_rows(units and matrix.numbered_rows(rows, units) or rows, count)
  for key in pairs(rows) do
    if math.type(key) ~= "integer" then
      fail("found the key '%s' among the rows (options go in a second table)", key)
    end
  end
  local tests = given.tests and lists.copy(given.tests)
  return matrix.label(cells, { tests = tests, units = units, unit = given.unit })
end

---@param list? string[]
---@param count integer
---@return string[]
local function names_or_numbers(list, count)
  return list and lists.copy(list) or lists.map(lists.range(count), tostring)
end

---The tests' names. Tests without names are called "1", "2" and so on.
---@return string[]
function Matrix:tests()
  return names_or_numbers(core.labels(self), (core.size(self)))
end

---The names of the units or faults. Those without names are called "1", "2" and so on.
---@return string[]
function Matrix:units()
  return names_or_numbers(matrix.unit_names(self), matrix.unit_count(self))
end

---The matrix's size.
---@return integer tests
---@return integer units
---@return integer entries The cells that are set.
function Matrix:size()
  return core.size(self)
end

---The units that a test covers, in rising order.
---@param test integer|string Its number, its name, or a part of only one name.
---@return integer[]
function Matrix:row(test)
  return core.row(self, matrix.test_number(self, test))
end

---The tests that cover a unit, or that detect a fault, in rising order.
---@param unit integer|string Its number, its name, or a part of only one name.
---@return integer[]
function Matrix:column(unit)
  return core.column(self, matrix.unit_number(self, unit))
end

---The same as `row`, as a vector.
---@param test integer|string
---@return ordo.Vector
function Matrix:row_indices(test)
  return core.row(self, matrix.test_number(self, test), true)
end

---The same as `column`, as a vector.
---@param unit integer|string
---@return ordo.Vector
function Matrix:column_indices(unit)
  return core.column(self, matrix.unit_number(self, unit), true)
end

---Matrix times vector: for each test, the sum of the values of the units that it covers.
---@param values ordo.Vector|number[]|boolean[] One finite value per unit.
---@param out? ordo.Vector Where to write the result.
---@return ordo.Vector
function Matrix:mv(values, out)
  return vectors.matrix_times_vector(self, values, out)
end

---Vector times matrix: for each unit, the sum of the values of the tests that cover it.
---@param values ordo.Vector|number[]|boolean[] One finite value per test.
---@param out? ordo.Vector Where to write the result.
---@return ordo.Vector
function Matrix:vm(values, out)
  return vectors.vector_times_matrix(values, self, out)
end

function core.metatable.__mul(left, right)
  if options.kind(left) == "matrix" then
    return left:mv(right)
  end
  return right:vm(left)
end

---The same as `mv`, as a plain list of floats.
---@param values ordo.Vector|number[] One per unit.
---@return number[]
function Matrix:row_sums(values)
  return self:mv(values):mul_(1.0):tolist()
end

---For each test, how many units it covers.
---@return integer[]
function Matrix:row_counts()
  return core.row_counts(self)
end

---For each unit, how many tests cover it.
---@return integer[]
function Matrix:column_counts()
  return core.column_counts(self)
end

---What is known about the matrix, such as its `unit` and the `format` that it was read from.
---@return table<string, any>
function Matrix:about()
  local tests, units, about = core.labels(self)
  if not about then
    about = {}
    core.set_labels(self, tests, units, about)
  end
  return about
end

---The matrix whose rows are the unions of the given groups of rows.
---@param cells ordo.Matrix
---@param groups integer[][]
---@param tests? string[] Kept, as by `label`.
---@return ordo.Matrix
function matrix.group_tests(cells, groups, tests)
  local _, units = core.labels(cells)
  local grouped = core.product(core.from_rows(groups, (core.size(cells))), cells)
  local about = cells:about()
  return core.set_labels(grouped, tests, units, { unit = about.unit, source = about.source })
end

---The matrix whose columns are the unions of the given groups of columns.
---@param cells ordo.Matrix
---@param groups integer[][]
---@param units? string[] Kept, as by `label`.
---@param unit? string
---@return ordo.Matrix
function matrix.group_units(cells, groups, units, unit)
  local _, count = core.size(cells)
  local grouped = core.product(cells, core.transpose(core.from_rows(groups, count)))
  local about = { unit = unit, source = cells:about().source }
  return core.set_labels(grouped, core.labels(cells), units, about)
end

---@param chosen any Numbers, names or a mask.
---@param all string[]
---@param what string
---@return integer[][] groups One item each.
---@return string[] names
local function choose(chosen, all, what)
  if options.kind(chosen) == "vector" and type(chosen[1]) == "boolean" then
    if #chosen ~= #all then
      fail("the mask has %s for %s", text.count(#chosen, "item"), text.count(#all, what))
    end
    chosen = chosen:nonzero()
  end
  local groups, chosen_names = {}, {}
  for i = 1, #chosen do
    local position = chosen[i]
    if type(position) == "string" then
      position = lookup.position(all, position, what)
    end
    groups[i] = { position }
    chosen_names[i] = all[position]
      or fail("cannot select %s %s (expected 1 to %d)", what, host.describe(position), #all)
  end
  return groups, chosen_names
end

---Numbers, names, or a vector that is a mask.
---@alias ordo.Members (integer|string)[]|ordo.Vector|ordo.Order

---A matrix of some of the tests or units, in the order given. One may be taken more than once.
---@param chosen { tests: ordo.Members?, units: ordo.Members? }
---@return ordo.Matrix
function Matrix:select(chosen)
  chosen = options.check(chosen, { tests = "table|order", units = "table" })
  local tests, units = core.labels(self)
  local result = self
  if chosen.tests then
    result = matrix.group_tests(result, choose(chosen.tests, tests or self:tests(), "test"))
  end
  if chosen.units then
    local groups, chosen_names = choose(chosen.units, units or self:units(), "unit")
    result = matrix.group_units(result, groups, chosen_names, self:about().unit)
  end
  return result
end

---@param cells ordo.Matrix
---@param level "class"|"method"
---@return ordo.Matrix
local function merge_into_owners(cells, level)
  local tests, units = core.labels(cells)
  units = units or fail "cannot merge units that have no names"
  local owners = owners_of(units)
  local merged_names, owner_of = owners.classes, owners.class_of
  if level == "method" then
    merged_names, owner_of = owners.methods, owners.method_of
  end
  local ownerless = owner_of:isnan():nonzero()[1]
  if ownerless then
    fail("the unit '%s' names no method (merge into classes, or export methods too)",
      units[ownerless])
  end
  local merged = core.product(cells, core.transpose(core.from_groups(owner_of, #merged_names)))
  local about = { unit = level, source = cells:about().source }
  return core.set_labels(merged, tests, merged_names, about)
end

---@param list? string[]
---@param group_of fun(name: string): string
---@param what string
---@return integer[][] groups
---@return string[] names
local function group_names(list, group_of, what)
  return lists.groups(list or fail("cannot merge %s that have no names", what), function(name)
    return options.expect(group_of(name), "string", "a group's name")
  end)
end

---@class ordo.MergeOptions
---@field tests? "class"|fun(test: string): string What to merge the tests into.
---@field units? "method"|"class"|fun(unit: string): string What to merge the units into.

---Merges tests into classes, or units into methods or classes. A group has all that its members
---have, and stands where its first member stood.
---@param into ordo.MergeOptions
---@return ordo.Matrix
function Matrix:merge(into)
  into = options.check(into, {
    tests = { "class", also = "function" }, units = { "method", "class", also = "function" },
  })
  local tests, units = core.labels(self)
  local result = self
  if into.tests then
    local group_of = into.tests == "class" and names.test_class or into.tests --[[@as function]]
    result = matrix.group_tests(result, group_names(tests, group_of, "tests"))
  end
  if type(into.units) == "function" then
    result = matrix.group_units(result, group_names(units, into.units --[[@as function]], "units"))
  elseif into.units then
    result = merge_into_owners(result, into.units --[[@as "class"|"method"]])
  end
  return result
end

---Joins the rows to another suite by name. A test that this matrix lacks gets an empty row.
---The result's `about()` counts the tests `matched` and `missing`, and the rows `dropped`.
---@param suite string[]|ordo.Matrix The tests' names, or a matrix that has them.
---@return ordo.Matrix
function Matrix:align(suite)
  local tests
  if options.kind(options.expect(suite, "table|matrix", "the suite")) == "matrix" then
    tests = core.labels(suite --[[@as ordo.Matrix]]) or suite:tests()
  else
    tests = lists.copy(suite)
    check_names(tests, #tests, "test")
  end
  local groups, counts = join_tests.suite(tests, self:tests())
  local aligned = matrix.group_tests(self, groups, tests)
  for key, count in pairs(counts) do
    aligned:about()[key] = count
  end
  return aligned
end

core.metatable.__tostring = summary

return matrix
