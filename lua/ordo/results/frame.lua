-- How a results table is held. Each column is one Lua list, which takes far less memory than a Lua
-- table for each row would. Tables never change once made, so they share columns freely.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local text = require "ordo.util".text

---A table of results. `#results` counts its rows and `results[i]` gives one.
---@class ordo.Results
---@field [integer] ordo.Row
---@field _names string[]
---@field _data table<string, ordo.Value[]> Has holes where values are missing.
---@field _count integer
---@field _about? table What the study recorded.
---@field _bold? table<string, boolean[]> A pivot's emphasis.
---@field _marks? table<string, ordo.Value[]> A pivot's marks of significance.
---@field _headings? table<string, string[]> A pivot's two-level headings.
---@field _note? string How the figures were made, which is printed with them.
---@field _why_empty? string Why a table that was made from another has no rows.
local Results = {}

---@alias ordo.Value string|number|boolean
---@alias ordo.Row table<string, any>

local frame = { Results = Results }

frame.STORABLE = { string = true, number = true, boolean = true }

---The metatable of tables of results that have the given methods.
---@param name string
---@param methods table
---@return table
function frame.metatable_for(name, methods)
  return {
    __name = name,
    -- For Tab completion, which cannot look inside an __index function.
    __methods = methods,
    __len = function(self) return self._count end,
    __index = function(self, key)
      if math.type(key) == "integer" then
        return key >= 1 and key <= self._count and frame.row(self, key) or nil
      end
      return methods[key]
    end,
  }
end

local metatable = frame.metatable_for("ordo.Results", Results)

function metatable.__tostring(self)
  if self._why_empty then
    return ("%s(%s)"):format(self:text(), self._why_empty)
  end
  return (self:text():gsub("\n$", ""))
end

---@param names string[]
---@param data table<string, ordo.Value[]>
---@param count integer
---@param about? table
---@return ordo.Results
function frame.new(names, data, count, about)
  local seen = {}
  for _, name in ipairs(names) do
    if type(name) ~= "string" then
      fail("a column's name must be text, not %s", tostring(name))
    elseif seen[name] then
      fail("two columns would be named '%s'; rename one", name)
    end
    seen[name] = true
  end
  return setmetatable({ _names = names, _data = data, _count = count, _about = about }, metatable)
end

---@param value any
---@param what string
function frame.check(value, what)
  if type(value) ~= "table" or not value._names then
    fail("%s must be a results table (see ordo.results), not a %s", what, type(value))
  end
end

---@param results ordo.Results
---@param index integer
---@return ordo.Row
function frame.row(results, index)
  local row = {}
  for name, values in pairs(results._data) do
    row[name] = values[index]
  end
  return row
end

---A table with no rows has every column, so that a study that skipped everything still reports.
---@param results ordo.Results
---@param name any
---@return ordo.Value[]
function frame.column(results, name)
  return results._data[name]
    or results._count == 0 and {}
    or fail(text.unknown("column", name, results._names))
end

---@param results ordo.Results With no rows.
---@return string reason
function frame.why_empty(results)
  return results._why_empty or "the table has no rows"
end

---Why a column gives nothing to take a mean of.
---@param results ordo.Results
---@param name string
---@return string reason
function frame.why_no_values(results, name)
  if results._count == 0 then
    return frame.why_empty(results)
  end
  return ("column '%s' has no value in any of the %s"):format(name,
    text.count(results._count, "row"))
end

---@param names string|string[]|nil
---@return string[] list A copy.
function frame.names(names)
  return type(names) == "table" and lists.copy(names) or { names }
end

---@param map table<string, any>
---@return string[]
function frame.sorted_names(map)
  local names = {}
  for name in pairs(map) do
    if type(name) ~= "string" then
      fail("expected fields with names, as in { apfd = 0.5 }, but found [%s]", tostring(name))
    end
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

---@param name string
---@param value any
---@return ordo.Value? stored NaN is stored as missing.
function frame.storable(name, value)
  if value ~= nil and not frame.STORABLE[type(value)] then
    fail("column '%s' got a %s, but holds only numbers, text and booleans", name, type(value))
  elseif value == value then
    return value
  end
end

---@param rows any
---@return table<string, ordo.Value[]>
function frame.columns_of(rows)
  local data = {}
  for index, row in ipairs(rows) do
    if type(row) ~= "table" then
      fail("row %d is a %s, but a row is a table such as { apfd = 0.5 }", index, type(row))
    end
    for name, value in pairs(row) do
      data[name] = data[name] or {}
      data[name][index] = frame.storable(name, value)
    end
  end
  return data
end

---Puts the `leading` columns first, present or not, and the others after them by name, except that
---an interval's `high` follows its `low`.
---@param data table<string, ordo.Value[]>
---@param count integer
---@param leading? string[]
---@param about? table
---@return ordo.Results
function frame.arrange(data, count, leading, about)
  local names, placed = frame.names(leading), {}
  for _, name in ipairs(names) do
    placed[name], data[name] = true, data[name] or {}
  end
  local has_interval = data.low and data.high and not placed.low and not placed.high
  if has_interval then
    placed.high = true
  end
  for _, name in ipairs(frame.sorted_names(data)) do
    if not placed[name] then
      names[#names + 1] = name
    end
    if has_interval and name == "low" then
      names[#names + 1] = "high"
    end
  end
  return frame.new(names, data, count, about)
end

---@param results ordo.Results
---@param indices integer[]
---@return ordo.Results
function frame.take(results, indices)
  local function picked(columns)
    local data = {}
    for name, values in pairs(columns) do
      data[name] = lists.pick(values, indices)
    end
    return data
  end
  local taken = frame.new(results._names, picked(results._data), #indices, results._about)
  return frame.printed_like(taken, results, picked)
end

---Gives a new table the emphasis, headings and note of the one that it was made from.
---@param made ordo.Results
---@param source ordo.Results
---@param rearrange? fun(columns: table): table What was done to the source's columns.
---@return ordo.Results made
function frame.printed_like(made, source, rearrange)
  for _, field in ipairs { "_bold", "_marks" } do
    made[field] = source[field]
    if source[field] and rearrange then
      made[field] = rearrange(source[field])
    end
  end
  made._headings, made._note, made._why_empty = source._headings, source._note, source._why_empty
  return made
end

---Stands for a missing value where nil cannot be a key.
frame.MISSING = {}

---Splits rows by their values in some columns.
---@param results ordo.Results
---@param keys string[]
---@return integer[][] parts Row indices, in order of first appearance.
---@return integer[] part_of Each row's part.
function frame.partition(results, keys)
  local part_of, parts = {}, {}
  for index = 1, results._count do
    part_of[index] = 1
  end
  -- Each key in turn splits the parts so far. `splits[part][value]` numbers the new parts.
  for _, key in ipairs(keys) do
    local values, splits, count = frame.column(results, key), {}, 0
    for index = 1, results._count do
      local value, split = values[index], splits[part_of[index]] or {}
      splits[part_of[index]] = split
      value = value == nil and frame.MISSING or value
      if not split[value] then
        count = count + 1
        split[value] = count
      end
      part_of[index] = split[value]
    end
  end
  for index = 1, results._count do
    local part = parts[part_of[index]] or {}
    parts[part_of[index]], part[#part + 1] = part, index
  end
  return parts, part_of
end

---@param values ordo.Value[]
---@param indices integer[]
---@return any[] present The values at `indices` that are not missing.
function frame.present(values, indices)
  local present = {}
  for position = 1, #indices do
    present[#present + 1] = values[indices[position]]
  end
  return present
end

---@param results ordo.Results
---@param keys string[]
---@param index integer
---@return ordo.Row key The row's values in those columns.
function frame.key(results, keys, index)
  local key = {}
  for _, name in ipairs(keys) do
    key[name] = results._data[name][index]
  end
  return key
end

return frame
