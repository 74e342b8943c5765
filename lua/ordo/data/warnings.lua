---The findings of a static bug finder.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local names = require "ordo.data.names"
local text = require "ordo.util".text

---@class ordo.Warning
---@field class? string
---@field method? string In full: `p.Calc#add(int,int)`.
---@field path? string
---@field line? integer
---@field rule? string
---@field count? integer How many warnings this entry stands for; 1 by default.

---@class ordo.Warnings
---@field tool? string
---@field [integer] ordo.Warning
local Warnings = { __name = "ordo.Warnings", __summary = true }
Warnings.__index = Warnings

local warnings = {}

local MOST_SHOWN = 8

local FIELD_TYPES = {
  class = "string", method = "string", path = "string", line = "number", rule = "string",
  count = "number",
}

---Makes a list of warnings. Every field of a warning is optional.
---@param list { tool?: string, [integer]: ordo.Warning }
---@return ordo.Warnings
function warnings.new(list)
  for i, warning in ipairs(list) do
    if type(warning) ~= "table" then
      fail("warning %d is a %s, not a table", i, type(warning))
    end
    for field, value in pairs(warning) do
      if type(value) ~= FIELD_TYPES[field] then
        fail("warning %d has a %s as '%s' (expected class, method, path or rule as text, "
          .. "and line or count as a number)", i, type(value), field)
      end
    end
  end
  return setmetatable(table.move(list, 1, #list, 1, { tool = list.tool }), Warnings)
end

---How many warnings there are.
---@return integer
function Warnings:count()
  local total = 0
  for _, warning in ipairs(self) do
    total = total + (warning.count or 1)
  end
  return total
end

---The classes, methods and places that have a warning. A file stands in for an unnamed class.
---@return ordo.NamedCode
function Warnings:suspects()
  local classes, methods, places = {}, {}, {}
  for _, warning in ipairs(self) do
    local owner = warning.class or warning.path or warning.method and warning.method:match "^[^#]*"
    if owner and warning.count ~= 0 then
      classes[owner] = true
      if warning.method then
        methods[warning.method] = true
      end
      if warning.line then
        places[#places + 1] = { path = warning.path or owner, line = warning.line }
      end
    end
  end
  return { classes = classes, methods = methods, places = places }
end

---@param self ordo.Warnings
---@param key_of fun(warning: ordo.Warning): string?
---@return string[] lines Each key with its count, the most frequent first.
local function tally(self, key_of)
  local counts = {}
  for _, warning in ipairs(self) do
    local key = key_of(warning)
    if key then
      counts[key] = (counts[key] or 0) + (warning.count or 1)
    end
  end
  local keys = lists.sorted_keys(counts)
  table.sort(keys, function(left, right)
    return counts[left] > counts[right] or counts[left] == counts[right] and left < right
  end)
  return lists.map(keys, function(key) return ("%5s  %s"):format(counts[key], names.short(key)) end)
end

---@return string
function Warnings:__tostring()
  local by_rule = tally(self, function(warning) return warning.rule end)
  local by_class = tally(self, function(warning) return warning.class or warning.path end)
  return ("warnings: %d%s"):format(self:count(), self.tool and " from " .. self.tool or "")
    .. text.section("by rule", by_rule, MOST_SHOWN)
    .. text.section("by class or file", by_class, MOST_SHOWN)
end

return warnings
