---What changed between two versions of a program.
local lists = require "ordo.util".lists
local names = require "ordo.data.names"
local text = require "ordo.util".text

local change = {}

---@class ordo.SubjectChange
---@field classes? string[]
---@field methods? string[]
---@field places? ordo.Place[]
---@field bound? boolean The change is the fix itself, so a score that uses it is only a bound.
---@field withheld? boolean No technique sees the change, not even one that asks for it, because it
---is the fix of the bug to be found.

local MOST_SHOWN = 10

local metatable = { __name = "ordo.SubjectChange", __summary = true }

---@param place ordo.Place
---@return string
local function place_text(place)
  if place.line and place.last_line and place.last_line > place.line then
    return ("%s:%d-%d"):format(place.path, place.line, place.last_line)
  end
  return place.line and ("%s:%d"):format(place.path, place.line) or place.path
end

---@param self ordo.SubjectChange
---@return string
function metatable.__tostring(self)
  local classes, methods, places = self.classes or {}, self.methods or {}, self.places or {}
  local heading = ("change of %s, %s and %s%s"):format(text.count(#classes, "class"),
    text.count(#methods, "method"), text.count(#places, "place"),
    self.bound and ", which is the fix itself" or "")
  return heading
    .. text.section("classes", lists.map(classes, names.short), MOST_SHOWN)
    .. text.section("methods", lists.map(methods, names.short), MOST_SHOWN)
    .. text.section("places", lists.map(places, place_text), MOST_SHOWN)
end

---A change with the same fields, which prints as a summary.
---@param fields ordo.SubjectChange
---@return ordo.SubjectChange
function change.new(fields)
  local made = {}
  for name, field in pairs(fields) do
    made[name] = field
  end
  return setmetatable(made, metatable)
end

return change
