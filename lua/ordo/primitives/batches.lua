---What a search written in Lua scores its candidates with, many in one call.
local core = require "ordo.core.batch"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local numbered = require "ordo.data".order.numbered
local options = require "ordo.util".options

local batches = {}

---The candidates, with numbers in the place of any names of tests.
---@param candidates any
---@param coverage ordo.Matrix
---@return any
local function all_numbered(candidates, coverage)
  if type(candidates) ~= "table" then
    return candidates
  end
  return lists.map(candidates, function(tests) return numbered(tests, coverage) end)
end

---@class ordo.BatchOptions
---@field weights? ordo.Vector|number[] One per unit, finite and not negative; equal by default.
---@field costs? ordo.Vector|number[] One per test, such as its duration; equal by default.

local RULES = { weights = "table", costs = "table" }

---The APLC of each of many orders. With weights or costs, it is APFDc with the units in the place
---of faults. Over a matrix of faults or of past failures, it is APFD.
---@param orders ordo.AnyOrder[]
---@param coverage ordo.Matrix
---@param given? ordo.BatchOptions
---@return ordo.Vector scores NaN if nothing is covered.
function batches.aplcs(orders, coverage, given)
  given = options.check(given, RULES)
  return core.aplcs(all_numbered(orders, coverage), coverage, given.weights, given.costs)
end

---Sorts candidates into Pareto fronts, where more is better in every objective. One candidate
---dominates another if it is better in some objective and worse in none.
---@param ... ordo.Vector|number[] The objectives, each with a value for every candidate.
---@return ordo.Vector fronts 1 where nothing dominates, 2 where only front 1 does, and so on.
function batches.fronts(...)
  return core.fronts(...)
end

---@class ordo.Matrix
local Matrix = matrix.methods

---For each of many subsets of the tests, how many units its tests cover together.
---@param subsets (ordo.Places|string[])[] Each is a mask over the tests, or their numbers or names.
---@param weights? ordo.Vector|number[] What each unit counts for; 1 by default.
---@return ordo.Vector
function Matrix:covered(subsets, weights)
  return core.covered(self, all_numbered(subsets, self), weights)
end

return batches
