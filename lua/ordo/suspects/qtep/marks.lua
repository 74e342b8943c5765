local fail = require "ordo.util".fail
local inspections = require "ordo.suspects.qtep.inspections"
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local options = require "ordo.util".options

local CLASS_FLAGGED, METHOD_FLAGGED = 1, 2
local BYTES = { [0] = "\0", "\1", "\2", "\3" }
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
---@return string marks
---@return ordo.JoinCount count
local function join_marks(coverage, suspects)
  local named = {
    classes = as_set(suspects.classes),
    methods = as_set(suspects.methods),
    places = suspects.places,
  }
  local is_empty = not (next(named.classes) or next(named.methods) or next(named.places or {}))
  local joined = is_empty and { class = {}, method = {}, given = 0, matched = 0 }
    or join.units(coverage, named)
  if not is_empty and joined.matched == 0 then
    local example = lists.sorted_keys(named.classes)[1] or lists.sorted_keys(named.methods)[1]
      or named.places[1].path
    fail("no suspect matches the coverage: they have names like '%s', and its units '%s' "
      .. "(both must be about the same code)", example, coverage:units()[1])
  end
  local marks, in_class, in_method = {}, joined.class, joined.method
  for unit = 1, select(2, coverage:size()) do
    marks[unit] =
      BYTES[(in_class[unit] and CLASS_FLAGGED or 0) | (in_method[unit] and METHOD_FLAGGED or 0)]
  end
  return table.concat(marks), { given = joined.given, matched = joined.matched }
end

local marks_of

---@param coverage ordo.Matrix
---@param suspects ordo.Suspects With `sources`.
---@return string marks
---@return ordo.JoinCount count
local function combine_marks(coverage, suspects)
  local first, count = marks_of(coverage, suspects.sources[1])
  local second, more = marks_of(coverage, suspects.sources[2])
  local marks, byte = {}, string.byte
  for unit = 1, #first do
    local left, right = byte(first, unit), byte(second, unit)
    marks[unit] = BYTES[suspects.needs_both and left & right or left | right]
  end
  return table.concat(marks),
    { given = count.given + more.given, matched = count.matched + more.matched }
end

---A byte for each unit: bit 0 if its class is flagged, and bit 1 if its method is.
---@param coverage ordo.Matrix
---@param suspects ordo.Suspects
---@return string marks
---@return ordo.JoinCount count How many of the suspects' names the coverage has.
function marks_of(coverage, suspects)
  local known, units = {}, select(2, matrix.names(coverage)) or coverage
  if getmetatable(suspects) == inspections.metatable then
    remembered[suspects] = remembered[suspects] or setmetatable({}, { __mode = "k" })
    known = remembered[suspects]
  else
    options.check(options.expect(suspects, "table", "the suspects"), SUSPECT_RULES)
  end
  if not known[units] then
    local marks, count = (suspects.sources and combine_marks or join_marks)(coverage, suspects)
    known[units] = { marks = marks, count = count }
  end
  return known[units].marks, known[units].count
end

return marks_of
