---The classes and methods that own the units of a list. A list's names are taken apart once, in C,
---so that the rest of Ordo works on each class or method, and not on each of its statements.
local core = require "ordo.core.unit_names"
local lists = require "ordo.util".lists

---Nothing in it may be changed.
---@class ordo.Owners
---@field classes string[] In order of first appearance. A file stands in for a class.
---@field methods string[] In order of first appearance.
---@field class_numbers table<string, integer> Each one's place in `classes`.
---@field method_numbers table<string, integer>
---@field class_of ordo.Vector By unit, the number of its class.
---@field method_of ordo.Vector By unit, the number of its method, or NaN.
---@field lines ordo.Vector By unit, its line, or NaN.

---@type table<string[], ordo.Owners>
local known = setmetatable({}, { __mode = "k" })

---@param units string[] A list that never changes.
---@return ordo.Owners
local function owners_of(units)
  if not known[units] then
    local classes, class_numbers, methods, method_numbers, class_of, method_of, lines =
      core.split_all(units)
    known[units] = {
      classes = classes, class_numbers = class_numbers, class_of = class_of,
      -- Statements and the methods that they are merged into then share one list of methods.
      methods = lists.equal(methods, units) and units or methods,
      method_numbers = method_numbers, method_of = method_of, lines = lines,
    }
  end
  return known[units]
end

return owners_of
