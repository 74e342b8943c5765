---A table of code metrics, with a row for each class or method.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local lookup = require "ordo.data.lookup"
local options = require "ordo.util".options
local text = require "ordo.util".text

---@class ordo.MetricsFields
---@field level? "class"|"method" What a row describes, if that is known and the same for all.
---@field names? string[] The class or method of each row.
---@field rows? integer
---@field columns? string[] All column names in order; by default those of `values`, sorted.
---@field values table<string, any[]> By column: numbers (NaN if missing) or strings (false).
---@field levels? (string|false)[] The level of each row, in a table that mixes them.
---@field places? (ordo.Place|false)[] Where each row's code is, for rows that join by line.

---@class ordo.Metrics: ordo.MetricsFields
---@field rows integer
---@field columns string[]
local Metrics = { __name = "ordo.Metrics", __summary = true }
Metrics.__index = Metrics

local metrics = {}

local MOST_COLUMNS_SHOWN = 30

local FIELDS = {
  level = { "class", "method" }, names = "table", rows = "integer", columns = "table",
  values = "table", levels = "table", places = "table",
}

---Makes a table of metrics from its columns.
---@param fields ordo.MetricsFields
---@return ordo.Metrics
function metrics.new(fields)
  fields = options.check(fields, FIELDS)
  local values = fields.values or fail("metrics need 'values': a list for each column")
  local columns = fields.columns or lists.sorted_keys(values)
  local rows = fields.rows or #(fields.names or values[columns[1]] or {})
  for _, column in ipairs(columns) do
    local count = type(values[column]) == "table" and #values[column] or 0
    if count ~= rows then
      fail("column '%s' has %d values, but the metrics have %d rows", column, count, rows)
    end
  end
  if fields.names and #fields.names ~= rows then
    fail("the metrics have %d names for %d rows", #fields.names, rows)
  end
  return setmetatable({
    level = fields.level, names = fields.names, rows = rows, columns = columns, values = values,
    levels = fields.levels, places = fields.places,
  }, Metrics)
end

---The names of the columns that hold numbers, in order.
---@return string[]
function Metrics:numeric_columns()
  local numeric = {}
  for _, column in ipairs(self.columns) do
    if type(self.values[column][1]) == "number" then
      numeric[#numeric + 1] = column
    end
  end
  return numeric
end

---@generic T
---@param list? T[]
---@param rows integer[]
---@return T[]?
local function pick(list, rows)
  return list and lists.pick(list, rows)
end

---A table with only some of the rows or columns.
---@param wanted { rows?: (integer|string)[], columns?: string[] } Rows go by number or by name.
---@return ordo.Metrics
function Metrics:select(wanted)
  wanted = options.check(wanted, { rows = "table", columns = "table" })
  local rows, columns = lists.range(self.rows), wanted.columns or self.columns
  if wanted.rows then
    rows = lookup.positions(self.names or self.rows, wanted.rows, "row")
  end
  local values = {}
  for _, column in ipairs(columns) do
    values[column] = pick(self.values[column], rows)
      or fail(text.unknown("column", column, self.columns))
  end
  return metrics.new {
    level = self.level, rows = #rows, columns = columns, values = values,
    names = pick(self.names, rows), levels = pick(self.levels, rows),
    places = pick(self.places, rows),
  }
end

---The rows that describe classes, or methods, without the columns that are empty for them.
---@param level "class"|"method"
---@return ordo.Metrics? metrics Nil if there are no such rows.
function Metrics:at(level)
  if not self.levels then
    return self.level == level and self or nil
  end
  local rows, columns = {}, {}
  for row, row_level in ipairs(self.levels) do
    if row_level == level then
      rows[#rows + 1] = row
    end
  end
  if #rows == 0 then
    return nil
  end
  for _, column in ipairs(self.columns) do
    for _, row in ipairs(rows) do
      local value = self.values[column][row]
      if value and value == value then
        columns[#columns + 1] = column
        break
      end
    end
  end
  local selected = self:select { rows = rows, columns = columns }
  selected.level, selected.levels = level, nil
  return selected
end

---@param column string
---@param values any[]
---@return string
local function range_text(column, values)
  local numbers = lists.filter(values, function(value)
    return type(value) == "number" and value == value
  end)
  table.sort(numbers)
  if #numbers == 0 then
    return column
  end
  return ("%s: %g to %g"):format(column, numbers[1], numbers[#numbers])
end

---@return string
function Metrics:__tostring()
  local ranges = lists.map(self.columns, function(column)
    return range_text(column, self.values[column])
  end)
  return ("metrics: %d %s, %d numeric columns of %d"):format(self.rows,
    ({ class = "classes", method = "methods" })[self.level] or "rows",
    #self:numeric_columns(), #self.columns) .. text.section("columns", ranges, MOST_COLUMNS_SHOWN)
end

return metrics
