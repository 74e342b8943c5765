local fail = require "ordo.util".fail
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local orders = require "ordo.data".order
local subjects = require "ordo.subject".subject
local text = require "ordo.util".text

local selection = {}

local SHOWN_TESTS = 10

---Some of a suite's tests, in the order that they run: `#selection` of them, and `selection[i]` is
---the number of the test at position `i`. `subject:view { tests = selection }` has only those.
---@class ordo.Selection
---@field suite string[] The names of all the tests, selected or not.
---@field [integer] integer
local Selection = { __name = "ordo.Selection" }
Selection.__index = Selection
selection.methods = Selection

---@param value any
---@return boolean
function selection.is(value)
  return getmetatable(value) == Selection
end

---@param self any
---@return ordo.Selection
function selection.checked(self)
  return selection.is(self) and self
    or fail("expected a selection, found %s (methods are called with a colon)", host.describe(self))
end

---Raises unless a selection is from these tests.
---@param self ordo.Selection
---@param tests string[]
function selection.check_suite(self, tests)
  subjects.chosen(tests, selection.checked(self))
end

---@param suite string[]
---@param numbers integer[] Becomes the selection.
---@return ordo.Selection
local function of(suite, numbers)
  numbers --[[@as table]].suite = suite
  return setmetatable(numbers, Selection) --[[@as ordo.Selection]]
end

---Selects some tests of a subject or a matrix. They run in the order given.
---@param suite ordo.Subject|ordo.Matrix
---@param chosen ordo.Chosen
---@return ordo.Selection
function selection.new(suite, chosen)
  if not (subjects.is(suite) or options.kind(suite) == "matrix") then
    fail("a selection is of a subject or a matrix, found %s", host.describe(suite))
  end
  local tests = suite:tests()
  return of(tests, subjects.chosen(tests, chosen))
end

---The numbers of the selected tests, in the order that they run.
---@return integer[]
function Selection:list()
  return lists.copy(selection.checked(self))
end

---The names of the selected tests, in the order that they run.
---@return string[]
function Selection:names()
  return lists.pick(selection.checked(self).suite, self)
end

---The tests that are not selected, in input order.
---@return ordo.Selection
function Selection:left_out()
  local is_selected = lists.set(selection.checked(self))
  return of(self.suite, lists.filter(lists.range(#self.suite), function(test)
    return not is_selected[test]
  end))
end

---The same tests, in the order that an order gives them.
---@param order ordo.AnyOrder Of the whole suite, or of `subject:view { tests = selection }`.
---@return ordo.Selection
function Selection:ordered(order)
  local rising = selection.checked(self):list()
  local list = orders.new(order):list()
  if #list == #self.suite then
    local is_selected = lists.set(self)
    return of(self.suite, lists.filter(list, function(test) return is_selected[test] end))
  elseif #list ~= #self then
    fail("the order has %s (expected the suite's %d, or the %d selected)",
      text.count(#list, "test"), #self.suite, #self)
  end
  table.sort(rising)
  return of(self.suite, lists.pick(rising, list))
end

---@param other any
---@return boolean
function Selection:__eq(other)
  return selection.is(self) and selection.is(other) and lists.equal(self, other)
    and lists.equal(self.suite, other.suite)
end

---@return string
function Selection:__tostring()
  local lines = {
    ("selection of %s of %s"):format(text.grouped(#self), text.count(#self.suite, "test")),
  }
  for position = 1, math.min(#self, SHOWN_TESTS) do
    table.insert(lines, ("%4d  %s"):format(position, self.suite[self[position]]))
  end
  if #self > SHOWN_TESTS then
    table.insert(lines, "      ...")
  end
  return table.concat(lines, "\n")
end

return selection
