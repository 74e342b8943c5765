---The state of a greedy loop, which C keeps up to date as the loop takes tests.
local core = require "ordo.core.loop"
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local numbered = require "ordo.data".order.numbered
local options = require "ordo.util".options
local test_number = require "ordo.data".matrix.test_number
local text = require "ordo.util".text

local loops = {}

---A metatable for one kind of state. A live vector is made when it is first asked for. Whatever is
---found is then kept in the state's own table, where a loop finds it without a call.
---@param name string
---@param methods table<string, function>
---@param vectors string[]
---@return table
local function metatable_for(name, methods, vectors)
  local is_vector = lists.set(vectors)
  return {
    __name = "ordo." .. name,
    -- For Tab completion, which cannot look inside an __index function.
    __methods = methods,
    __index = function(self, key)
      local found = is_vector[key] and core.view(self._state, key) or methods[key]
      if found then
        self[key] = found
      end
      return found
    end,
    __tostring = function(self)
      local tests = self._coverage:size()
      return ("%s of %s, %s taken; its live vectors are %s"):format(name:lower(),
        text.count(tests, "test"), text.grouped(tests - self:left()), text.list(vectors, "and"))
    end,
  }
end

---Which units the tests taken so far cover, and what each waiting test would add. Its vectors are
---live: they change with it, and cannot be written to. Use `clone` or `copy_` to keep their items.
---@class ordo.Cover
---@field gains ordo.Vector For each test, the worth of its units; NaN once it has been taken.
---@field counts ordo.Vector For each unit, how often it has been covered since the last reset.
---@field package _state ordo.core.Loop
---@field package _coverage ordo.Matrix
local Cover = {}

---Puts a test next in the order, and covers its units.
---@param test integer|string
---@return integer added How many of its units were uncovered.
function Cover:take(test)
  return core.take(self._state, test)
end

---Covers a test's units, but does not take the test.
---@param test integer|string
---@return integer added How many of its units were uncovered.
function Cover:mark(test)
  return core.mark(self._state, test)
end

---Puts a test next in the order, but does not cover its units.
---@param test integer|string
function Cover:skip(test)
  core.skip(self._state, test)
end

---Starts afresh: no unit is covered. The tests that have been taken stay taken.
function Cover:reset()
  core.reset(self._state)
end

---Gives the units new weights. What has been covered stays covered.
---@param weights ordo.Vector|number[] One per unit, finite and not negative.
---@param units? ordo.Places The units that the weights are for; all by default.
function Cover:reweight(weights, units)
  core.reweight(self._state, weights, units)
end

---How many tests have not been taken.
---@return integer
function Cover:left()
  return core.left(self._state)
end

---The tests that have been taken, in that order, and then the others.
---@param ties? ordo.AnyOrder The order among the others; the input's by default.
---@return ordo.Order
function Cover:order(ties)
  return core.order(self._state, numbered(ties, self._coverage))
end

local COVER = metatable_for("Cover", Cover, { "gains", "counts" })

---@class ordo.CoverOptions
---@field weights? ordo.Vector|number[] One per unit, finite and not negative; 1 by default.
---@field worth? number[]|ordo.Vector|fun(count: integer): number The factor on the weight of a unit
---that has been covered 0, 1, 2... times. A list's last item holds from there on. It is `{ 1, 0 }`
---by default. A function is called beforehand, for each count from 0 to the number of tests.
---@field decay? number Instead of `worth`, from 0 to 1: each time that a unit is covered, its worth
---is multiplied by 1 - decay.

local COVER_RULES = { weights = "table", worth = "table|function", decay = "number" }

---The factor on a unit's weight for each count from 0, or nil if a covered unit is worth nothing.
---@param given ordo.CoverOptions
---@param tests integer
---@return table?
local function factors_of(given, tests)
  local worth, decay, factors = given.worth, given.decay, { 1 }
  if worth and decay then
    fail("give either `worth` or `decay`, not both")
  elseif type(worth) == "function" then
    for count = 0, tests do
      factors[count + 1] = options.expect(worth(count), "number", "what `worth` returns")
    end
    return factors
  elseif not decay or decay == 1 then
    return worth --[[@as table?]]
  elseif not (decay >= 0 and decay < 1) then
    fail("decay must be from 0 to 1, found %s", decay)
  end
  for count = 1, tests do
    factors[count + 1] = factors[count] * (1 - decay)
  end
  return factors
end

---Starts a greedy loop over coverage, with no test taken and no unit covered.
---@param coverage ordo.Matrix
---@param given? ordo.CoverOptions
---@return ordo.Cover
function loops.cover(coverage, given)
  given = options.check(given, COVER_RULES)
  local tests = options.expect(coverage, "matrix", "the coverage"):size()
  local state = core.cover(coverage, given.weights, factors_of(given, tests), test_number)
  return setmetatable({ _state = state, _coverage = coverage }, COVER)
end

---How far each waiting test is from the tests taken so far. Its vectors are live, like those of a
---cover, and hold NaN for the tests that have been taken.
---@class ordo.Distances
---@field min ordo.Vector Each test's distance to the nearest taken test; infinite at first.
---@field max ordo.Vector Its distance to the farthest; 0 at first.
---@field sum ordo.Vector The sum of its distances to them, added in the order that they were taken.
---@field last ordo.Vector Its distance to the test that was taken last; 0 at first.
---@field package _state ordo.core.Loop
---@field package _coverage ordo.Matrix
local Distances = {}

---Puts a test next in the order.
---@param test integer|string
function Distances:take(test)
  core.take(self._state, test)
end

---The distance from one test to each test, taken or not.
---@param test integer|string
---@param out? ordo.Vector Where to write the result.
---@return ordo.Vector
function Distances:from(test, out)
  return core.measure(self._state, test, out)
end

---Starts afresh: forgets the distances to the tests taken so far, which stay taken.
function Distances:reset()
  core.reset(self._state)
end

---How many tests have not been taken.
---@return integer
function Distances:left()
  return core.left(self._state)
end

---The tests that have been taken, in that order, and then the others.
---@param ties? ordo.AnyOrder The order among the others; the input's by default.
---@return ordo.Order
function Distances:order(ties)
  return core.order(self._state, numbered(ties, self._coverage))
end

local DISTANCES = metatable_for("Distances", Distances, { "min", "max", "sum", "last" })

---@class ordo.DistancesOptions
---@field metric? "jaccard"|"manhattan"|"euclidean"|"cosine"|"dice"|"shared" Jaccard by default.
---"shared" is no distance, but the number of units that both tests cover.

local DISTANCES_RULES = {
  metric = { "jaccard", "manhattan", "euclidean", "cosine", "dice", "shared" },
}

---Starts a greedy loop over the distances between the tests' coverage, with no test taken.
---@param coverage ordo.Matrix
---@param given? ordo.DistancesOptions
---@return ordo.Distances
function loops.distances(coverage, given)
  given = options.check(given, DISTANCES_RULES)
  local state = core.spacing(coverage, given.metric or "jaccard", test_number)
  return setmetatable({ _state = state, _coverage = coverage }, DISTANCES)
end

return loops
