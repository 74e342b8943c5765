local core = require "ordo.core.weights"
local marks = require "ordo.suspects.qtep.marks"
local options = require "ordo.util".options

---QTEP (Wang, Nam and Tan, FSE 2017): more weight for the code that an inspection suspects.
local qtep = {}

---The means of the best weights in the paper's section 4.6.
local DEFAULTS = {
  static = { class = 16.7, method = 13.1 },
  dynamic = { class = 18.7, method = 11.6 },
}

---@class ordo.QtepOptions
---@field base? number Every unit's weight; 1 by default.
---@field class? number Added in a flagged class: 16.7 for static coverage and 18.7 for dynamic.
---@field method? number Added in a flagged method: 13.1 for static coverage and 11.6 for dynamic.

---Weights units by the paper's Algorithm 1, for `ordo.total` or `ordo.additional`.
---@param coverage ordo.Matrix With named units.
---@param suspects ordo.Suspects From `subject:suspects`, or `{ classes = names, methods = names }`.
---@param given? ordo.QtepOptions
---@return ordo.Weights
function qtep.weights(coverage, suspects, given)
  given = options.check(given, { base = "number", class = "number", method = "number" })
  local flags = marks(coverage, suspects)
  local defaults = DEFAULTS[coverage:about().source] or DEFAULTS.dynamic
  local class, method = given.class or defaults.class, given.method or defaults.method
  return core.qtep(flags, given.base or 1, class, method)
end

---@class ordo.Flagged
---@field class number The share of the units that lie in a flagged class.
---@field method number The share that lie in a flagged method.
---@field given integer How many classes, methods and places the suspects name.
---@field options integer The same as `given`, by the name that the first manual printed.
---@field matched integer How many of those the coverage has.

---How much of the covered code the suspects flag, and how many of their names matched it.
---@param coverage ordo.Matrix
---@param suspects ordo.Suspects
---@return ordo.Flagged
function qtep.flagged(coverage, suspects)
  local _, flagged = marks(coverage, suspects)
  return {
    class = flagged.class:mean() or 0.0, method = flagged.method:mean() or 0.0,
    given = flagged.given, options = flagged.given, matched = flagged.matched,
  }
end

return qtep
