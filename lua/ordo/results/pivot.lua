-- Pivots: one column of a results table spread over a grid.
local check = require "ordo.util".options.check
local fail = require "ordo.util".fail
local frame = require "ordo.results.frame"
local lists = require "ordo.util".lists
local summarize = require "ordo.results.summarize"
local observations = require "ordo.results.observations"

---@class ordo.Results
local Results = frame.Results

---@class ordo.PivotOptions
---@field rows? string|string[] The columns whose values name the rows.
---@field columns string|string[] Those whose values become columns; two or more nest the headings.
---@field value string The column that fills the cells.
---@field summary? ordo.Summary How the values that share a cell combine (default "mean").
---@field over? "rows"|"versions"|"projects" What those values are: the rows as they stand (the
---default), each subject's mean, or each project's mean of those, which is what `compare` takes.
---@field bold? string A column that is true where the cell is to be emphasized.
---@field marks? string A column of p-values, which print as stars, or of text to set after a value.

local OPTIONS = {
  rows = "string|table", columns = "string|table", value = "string", over = observations.ANY,
  summary = { "mean", "median", "sd", "min", "max", "sum", "count", "first" },
  bold = "string", marks = "string",
}

---Splits rows by several keys, so that the parts which share their outer keys stand together.
---@param results ordo.Results
---@param keys string[]
---@return integer[][] parts
local function nested_parts(results, keys)
  local parts, outer = frame.partition(results, keys), {}
  for depth = 1, #keys do
    local _, part_of = frame.partition(results, lists.first(keys, depth))
    outer[depth] = part_of
  end
  table.sort(parts, function(a, b)
    for _, part_of in ipairs(outer) do
      if part_of[a[1]] ~= part_of[b[1]] then
        return part_of[a[1]] < part_of[b[1]]
      end
    end
    return false
  end)
  return parts
end

---@param results ordo.Results
---@param indices integer[]
---@param options ordo.PivotOptions
---@return ordo.Value?
local function cell_value(results, indices, options)
  local over = options.over or "rows"
  if over ~= "rows" then
    ---@cast over "projects"|"versions"
    results = observations.means(frame.take(results, indices), options.value, over)
    indices = lists.range(results._count)
  end
  if #indices == 1 and not options.summary then
    return frame.column(results, options.value)[indices[1]]
  end
  return summarize(results, indices, options.summary or "mean", options.value)
end

---Spreads a column over a grid, as papers print their tables. Rows and columns keep the order in
---which they first appear, except that nested headings are grouped. A table whose cells combine
---several rows says over what when it is printed.
---@param options ordo.PivotOptions
---@return ordo.Results
function Results:pivot(options)
  options = check(options, OPTIONS)
  if not options.columns or not options.value then
    fail("pivot needs `columns` and `value`, as in { rows = 'a', columns = 'b', value = 'apfd' }")
  end
  local row_keys, column_keys = frame.names(options.rows), frame.names(options.columns)
  local row_parts, row_of = frame.partition(self, row_keys)
  local first_rows = lists.map(row_parts, function(indices) return indices[1] end)
  local names, data, bold, marks, headings = frame.names(row_keys), {}, {}, {}, {}
  for _, key in ipairs(row_keys) do
    data[key] = lists.pick(frame.column(self, key), first_rows)
  end
  local all_bold = options.bold and frame.column(self, options.bold) or {}
  local all_marks = options.marks and frame.column(self, options.marks) or {}
  local combined = false
  for _, indices in ipairs(nested_parts(self, column_keys)) do
    local words = lists.map(column_keys, function(key)
      local value = self._data[key][indices[1]]
      return value == nil and "-" or tostring(value)
    end)
    local name = table.concat(words, " ")
    names[#names + 1], data[name], bold[name], marks[name] = name, {}, {}, {}
    headings[name] = words[2] and { words[1], table.concat(words, " ", 2) }
    local cells, rows = lists.groups(indices, function(index) return row_of[index] end)
    for position, row in ipairs(rows) do
      local cell = lists.pick(indices, cells[position])
      data[name][row] = cell_value(self, cell, options)
      bold[name][row], marks[name][row] = all_bold[cell[1]], all_marks[cell[1]]
      combined = combined or #cell > 1
    end
  end
  local pivoted = frame.new(names, data, #row_parts, self._about)
  pivoted._bold, pivoted._marks, pivoted._headings = bold, marks, headings
  pivoted._why_empty = self._why_empty
  if combined and options.summary ~= "first" then
    pivoted._note = ("Each cell is the %s over %s."):format(options.summary or "mean",
      options.over or "rows")
  end
  return pivoted
end
