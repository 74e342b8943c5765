---Adaptive random ordering, written as any user's loop over distances would be.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local loops = require "ordo.primitives.loops"
local options = require "ordo.util".options
local rngs = require "ordo.util".rng

---@class ordo.diversity
local diversity = require "ordo.order".diversity

---@class ordo.AdaptiveOptions: ordo.RandomOptions
---@field metric? "jaccard"|"manhattan"|"euclidean" Jaccard by default.
---@field candidates? integer How many to draw; by default, until one adds no coverage.
---@field redraw? boolean Whether every step draws anew, as opposed to using up the last draw.

local RULES = {
  metric = { "jaccard", "manhattan", "euclidean" }, candidates = "integer", redraw = "boolean",
  rng = "rng", seed = "integer",
}

---Moves so many random tests, of those from position `first` on, to the front of them.
---@param tests integer[]
---@param first integer
---@param wanted integer
---@param rng ordo.Rng
---@return integer last The position of the last candidate.
local function draw_some(tests, first, wanted, rng)
  local last = first - 1 + math.min(wanted, #tests - first + 1)
  for position = first, last do
    local drawn = rng:integer(position, #tests)
    tests[position], tests[drawn] = tests[drawn], tests[position]
  end
  return last
end

---The same, until a test adds no unit to those drawn before it. A test may be drawn twice, and
---then adds nothing.
---@param tests integer[]
---@param first integer
---@param cover ordo.Cover
---@param rng ordo.Rng
---@return integer last
local function draw_while_adding(tests, first, cover, rng)
  cover:reset()
  for position = first, #tests do
    local drawn = rng:integer(first, #tests)
    if cover:mark(tests[drawn]) == 0 and position > first then
      return position - 1
    end
    tests[position], tests[drawn] = tests[drawn], tests[position]
  end
  return #tests
end

---Distances that are equal in single precision count as a tie. A seed's order depends on that.
---@param larger number
---@param smaller number
---@return boolean
local function are_tied(larger, smaller)
  return smaller > larger * (1 - 2 ^ -22) and string.pack("f", larger) == string.pack("f", smaller)
end

---Moves the candidate that is farthest from its nearest placed test to position `first`. A tie goes
---to the one drawn first.
---@param tests integer[]
---@param first integer
---@param last integer
---@param nearest ordo.Vector
local function move_farthest_to_front(tests, first, last, nearest)
  local best, farthest = first, nearest[tests[first]]
  for position = first + 1, last do
    local distance = nearest[tests[position]]
    if distance > farthest and not are_tied(distance, farthest) then
      best, farthest = position, distance
    end
  end
  for position = best, first + 1, -1 do
    tests[position], tests[position - 1] = tests[position - 1], tests[position]
  end
end

---Adaptive random ordering: of some random tests, the farthest from those placed goes next.
---@param coverage ordo.Matrix
---@param given? ordo.AdaptiveOptions
---@return ordo.Order
function diversity.adaptive(coverage, given)
  given = options.check(given, RULES)
  if given.candidates and given.candidates < 1 then
    fail("candidates must be 1 or more, found %d", given.candidates)
  end
  local distances, rng = loops.distances(coverage, { metric = given.metric }), rngs.of(given)
  local cover = not given.candidates and loops.cover(coverage) or nil
  local tests, last_candidate = lists.range((coverage:size())), 0
  for position = 1, #tests do
    if position > last_candidate or given.redraw then
      last_candidate = cover and draw_while_adding(tests, position, cover, rng)
        or draw_some(tests, position, given.candidates, rng)
    end
    move_farthest_to_front(tests, position, last_candidate, distances.min)
    distances:take(tests[position])
  end
  return distances:order()
end
