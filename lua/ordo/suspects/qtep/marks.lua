local core = require "ordo.core.weights"
local fail = require "ordo.util".fail
local inspections = require "ordo.suspects.qtep.inspections"
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local options = require "ordo.util".options
local vector = require "ordo.data".vector

---@class ordo.FlaggedUnits
---@field class ordo.Vector A mask of the units in a flagged class.
---@field method ordo.Vector A mask of the units in a flagged method.
---@field given integer How many names the suspects have.
---@field matched integer How many of those the coverage has.
---@field marks? string

local SUSPECT_RULES = { classes = "table", methods = "table", places = "table" }

---Marks by suspects, then by list of units, which a matrix's views share. Only a subject's own
---suspects are kept here, since a script may change its own table between calls.
local remembered = setmetatable({}, { __mode = "k" })

---@param names? table A set, or a list.
---@return table<string, boolean>
local function as_set(names)
  return names and names[1] and lists.set(names) or names or {}
end

---@param coverage ordo.Matrix
---@param suspects ordo.Suspects
---@return ordo.FlaggedUnits
local function join_suspects(coverage, suspects)
  local named = {
    classes = as_set(suspects.classes),
    methods = as_set(suspects.methods),
    places = suspects.places,
  }
  if not (next(named.classes) or next(named.methods) or next(named.places or {})) then
    local none = vector.full(matrix.unit_count(coverage), false)
    return { class = none, method = none, given = 0, matched = 0 }
  end
  local joined = join.units(coverage, named)
  if joined.matched == 0 then
    local example = lists.sorted_keys(named.classes)[1] or lists.sorted_keys(named.methods)[1]
      or named.places[1].path
    fail("no suspect matches the coverage: they have names like '%s', and its units '%s' "
      .. "(both must be about the same code)", example, coverage:units()[1])
  end
  return joined --[[@as ordo.FlaggedUnits]]
end

local flagged_units

---@param coverage ordo.Matrix
---@param suspects ordo.Suspects With `sources`.
---@return ordo.FlaggedUnits
local function combine_sources(coverage, suspects)
  local first = flagged_units(coverage, suspects.sources[1])
  local second = flagged_units(coverage, suspects.sources[2])
  local combine = suspects.needs_both and first.class.logical_and or first.class.logical_or
  return {
    class = combine(first.class, second.class), method = combine(first.method, second.method),
    given = first.given + second.given, matched = first.matched + second.matched,
  }
end

---@param coverage ordo.Matrix
---@param suspects ordo.Suspects
---@return ordo.FlaggedUnits
function flagged_units(coverage, suspects)
  local known, units = {}, matrix.unit_names(coverage) or coverage
  if getmetatable(suspects) == inspections.metatable then
    remembered[suspects] = remembered[suspects] or setmetatable({}, { __mode = "k" })
    known = remembered[suspects]
  else
    options.check(options.expect(suspects, "table", "the suspects"), SUSPECT_RULES)
  end
  if not known[units] then
    known[units] = (suspects.sources and combine_sources or join_suspects)(coverage, suspects)
  end
  return known[units]
end

---A byte for each unit: bit 0 if its class is flagged, and bit 1 if its method is.
---@param coverage ordo.Matrix
---@param suspects ordo.Suspects
---@return string marks
---@return ordo.FlaggedUnits flagged
local function marks_of(coverage, suspects)
  local flagged = flagged_units(coverage, suspects)
  flagged.marks = flagged.marks or core.marks(flagged.class, flagged.method)
  return flagged.marks, flagged
end

return marks_of
