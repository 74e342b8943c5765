local expect = require "ordo.util".options.expect
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local options = require "ordo.util".options
local score = require "ordo.score.apfd"
local text = require "ordo.util".text

---Choosing the faults to score. Only faults that some test detects are ever drawn, and a draw of
---more than exist gives nil and the reason, which a study's `run` can return as it is.
---@class ordo.sample
local sample = {}

---@param faults ordo.Matrix
---@return integer[] columns
local function detected(faults)
  local counts = expect(faults, "matrix", "the faults"):column_counts()
  return lists.filter(lists.range(#counts), function(fault) return counts[fault] > 0 end)
end

---The faults that some test detects, such as the killed mutants.
---@param faults ordo.Matrix Tests by faults.
---@return ordo.Matrix
function sample.killed(faults)
  local columns = detected(faults)
  return faults:select { units = columns }
end

---The faults that some of the given tests detect and no other does, such as the mutants that only
---new tests kill.
---@param faults ordo.Matrix Tests by faults.
---@param tests string[] Names, as from `subject:new_tests()`.
---@return ordo.Matrix
function sample.killed_only_by(faults, tests)
  local columns, chosen = detected(faults), lists.set(expect(tests, "table", "the tests"))
  local names = faults:tests()
  local others = lists.filter(lists.range(#names), function(i) return not chosen[names[i]] end)
  if #tests > 0 and #others == #names then
    fail("the faults have none of these tests, such as '%s'", tostring(tests[1]))
  end
  local by_others = faults:select { tests = others }:column_counts()
  return faults:select {
    units = lists.filter(columns, function(fault) return by_others[fault] == 0 end),
  }
end

---Two sets of faults over the same tests, side by side, such as real faults and mutants.
---@param first ordo.Matrix
---@param second ordo.Matrix
---@return ordo.Matrix
function sample.mix(first, second)
  local tests, offset = expect(first, "matrix", "the first faults"):size()
  require("ordo.core.matrix").check_same_suite(first, expect(second, "matrix", "the second faults"))
  local rows = {}
  for test = 1, tests do
    rows[test] = first:row(test)
    for _, fault in ipairs(second:row(test)) do
      table.insert(rows[test], offset + fault)
    end
  end
  local units = lists.joined(first:units(), second:units())
  return matrix.new(rows, { tests = matrix.names(first) or matrix.names(second), units = units })
end

---Samples of faults. `#draws` counts them, and `draws[i]` is one as a fault matrix.
---@class ordo.Draws
---@field [integer] ordo.Matrix
---@field _faults ordo.Matrix
---@field _chosen ordo.Matrix Draws by faults.
local Draws = {}

---The APFD of an order on each draw, much sooner than by scoring them one by one.
---@param order ordo.AnyOrder
---@return number[] apfds
function Draws:apfds(order)
  return score.apfds(order, self._faults, self._chosen) --[[@as number[] ]]
end

---Every draw's faults side by side, so that an order's APFD on them is its mean over the draws.
---@return ordo.Matrix
function Draws:pooled()
  local columns = {}
  for index = 1, #self do
    lists.extend(columns, self._chosen:row(index))
  end
  return self._faults:select { units = columns }
end

local draws_metatable = {
  __name = "ordo.Draws",
  __len = function(self) return (self._chosen:size()) end,
  __tostring = function(self) return text.count(#self, "draw") .. " of faults" end,
  __index = function(self, key)
    if math.type(key) == "integer" and key >= 1 and key <= #self then
      return self._faults:select { units = self._chosen:row(key) }
    end
    return Draws[key]
  end,
}

---Draws several samples, each of `count` different faults.
---@param faults ordo.Matrix Tests by faults.
---@param count integer
---@param repeats integer
---@param rng ordo.Rng
---@param given? { with?: ordo.Matrix, disjoint?: boolean } `with`: faults that join every sample,
---such as real ones. `disjoint`: no drawn fault is in two samples.
---@return ordo.Draws? draws Nil if there are too few faults.
---@return string? reason
function sample.repeated(faults, count, repeats, rng, given)
  given = options.check(given, { with = "matrix", disjoint = "boolean" })
  local with = given.with
  expect(rng, "rng", "the generator")
  if expect(count, "integer", "the count") < 1 or expect(repeats, "integer", "the repeats") < 1 then
    fail("cannot draw %d faults %d times (expected at least 1 of each)", count, repeats)
  end
  local pool, chosen = detected(faults), {}
  local needed = given.disjoint and count * repeats or count
  if needed > #pool then
    return nil, ("needs %s, and has %d"):format(text.count(needed, "detected fault"), #pool)
  end
  local dealt = given.disjoint and rng:sample(pool, needed)
  local _, own = faults:size()
  local always = with and detected(with) or {}
  for index = 1, repeats do
    chosen[index] = dealt and table.move(dealt, (index - 1) * count + 1, index * count, 1, {})
      or rng:sample(pool, count)
    for _, fault in ipairs(always) do
      table.insert(chosen[index], own + fault)
    end
  end
  local all = with and sample.mix(faults, with) or faults
  local _, columns = all:size()
  local draws = { _faults = all, _chosen = matrix.new(chosen, { units = columns }) }
  return setmetatable(draws, draws_metatable), nil
end

---Draws `count` different faults.
---@param faults ordo.Matrix Tests by faults.
---@param count integer
---@param rng ordo.Rng
---@return ordo.Matrix? drawn Nil if there are too few faults.
---@return string? reason
function sample.draw(faults, count, rng)
  local draws, reason = sample.repeated(faults, count, 1, rng)
  return draws and draws[1], reason
end

return sample
