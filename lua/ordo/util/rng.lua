local core = require "ordo.core.rng"
local fail = require "ordo.util.fail"
local lists = require "ordo.util.lists"
local options = require "ordo.util.options"
local value = require "ordo.core.value"

local rng = {}

---A seeded generator. The same seed gives the same numbers on every machine.
---@class ordo.Rng
local Rng = {}
core.metatable.__index = Rng
core.metatable.__tostring = function() return "a seeded generator" end

---Makes a generator. Each further key gives an independent stream from the same seed.
---@param seed integer
---@param ... string|number Keys, such as a subject's name and a repeat's number.
---@return ordo.Rng
function rng.new(seed, ...)
  options.expect(seed, "integer", "the seed")
  return core.new(seed, select("#", ...) > 0 and value.pack { ... } or "")
end

---The generator that a table of options asks for: its `rng`, or one from its `seed` or from 1.
---@param given { rng: ordo.Rng?, seed: integer? }
---@return ordo.Rng
function rng.of(given)
  return given.rng or rng.new(given.seed or 1)
end

---Draws a whole number from `least` to `most`, or from 1 to `least` if there is no `most`.
---@param least integer
---@param most? integer
---@return integer
function Rng:integer(least, most)
  if not most then
    return core.integer(self, 1, least)
  end
  return core.integer(self, least, most)
end

---Draws a number that is at least 0 and less than 1.
---@return number
function Rng:float()
  return core.float(self)
end

---Draws a vector of numbers, as so many calls of `float` would.
---@param count integer
---@return ordo.Vector
function Rng:floats(count)
  return core.floats(self, count)
end

---Draws `count` distinct items of a list, in random order.
---@generic T
---@param list T[] Left unchanged.
---@param count integer At most `#list`.
---@return T[]
function Rng:sample(list, count)
  options.expect(list, "table|order", "the list")
  options.expect(count, "integer", "the count")
  local size = #list
  if count < 0 or count > size then
    fail("cannot draw %d items from %d", count, size)
  end
  -- A shuffle that notes only the swaps, so a few draws from a long list are cheap.
  local drawn, swapped = {}, {}
  for i = 1, count do
    local chosen = core.integer(self, i, size)
    drawn[i], swapped[chosen] = swapped[chosen] or chosen, swapped[i] or i
  end
  return lists.pick(list, drawn)
end

---A copy of a list in random order.
---@generic T
---@param list T[]
---@return T[]
function Rng:shuffled(list)
  return self:sample(list, #options.expect(list, "table|order", "the list"))
end

return rng
