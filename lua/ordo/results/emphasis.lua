-- Which cells of a printed table are bold, and which carry a mark of significance.
local expect = require "ordo.util".options.expect
local fail = require "ordo.util".fail
local frame = require "ordo.results.frame"
local lists = require "ordo.util".lists

local emphasis = {}

emphasis.BEST = { "highest", "lowest" }
emphasis.LEGEND = "* p < 0.05, ** p < 0.01, *** p < 0.001."

local STARS = {
  { below = 0.001, stars = "***" }, { below = 0.01, stars = "**" }, { below = 0.05, stars = "*" },
}

---@param mark any Text, or a p-value.
---@return string? text
local function mark_text(mark)
  if type(mark) == "number" then
    for _, level in ipairs(STARS) do
      if mark < level.below then
        return level.stars
      end
    end
    return nil
  elseif mark and type(mark) ~= "string" then
    fail("a mark is text or a p-value, not a %s", type(mark))
  end
  return mark or nil
end

---@param results ordo.Results
---@param column ordo.LaidOutColumn Gets `bold` and `marks`.
---@param format ordo.TableFormat
---@return boolean starred Whether any mark came from a p-value.
local function apply_to_column(results, column, format)
  local name, starred = column.name, false
  local bold, marks = (results._bold or {})[name] or {}, (results._marks or {})[name] or {}
  for index = 1, results._count do
    local row = (format.bold or format.marks) and frame.row(results, index) or {}
    local mark = marks[index] or format.marks and format.marks(row, name)
    column.bold[index] = bold[index] or format.bold and format.bold(row, name)
    column.marks[index] = mark_text(mark)
    starred = starred or type(mark) == "number"
  end
  return starred
end

---Cells that print the same as the best one are bold too, since a reader cannot tell them apart.
---@param results ordo.Results
---@param columns ordo.LaidOutColumn[]
---@param rows integer[]
---@param best "highest"|"lowest"
local function embolden_best(results, columns, rows, best)
  local sign, top, text = best == "lowest" and -1 or 1, nil, nil
  for _, column in ipairs(columns) do
    for _, row in ipairs(rows) do
      local value = results._data[column.name][row]
      if type(value) == "number" and (not top or sign * value > top) then
        top, text = sign * value, column.cells[row]
      end
    end
  end
  for _, column in ipairs(columns) do
    for _, row in ipairs(rows) do
      column.bold[row] = column.bold[row] or column.cells[row] == text
    end
  end
end

---The columns in which to look for the best value: those that a pivot spread out or, in any other
---table, those that have decimals.
---@param results ordo.Results
---@param columns ordo.LaidOutColumn[]
---@return ordo.LaidOutColumn[]
local function competing(results, columns)
  return lists.filter(columns, function(column)
    if next(results._bold or {}) then
      return results._bold[column.name]
    end
    return column.fractional
  end)
end

---@param results ordo.Results
---@param columns ordo.LaidOutColumn[] Each gets `bold` and `marks`.
---@param format ordo.TableFormat
---@return boolean starred Whether the table needs `emphasis.LEGEND`.
function emphasis.apply(results, columns, format)
  local starred, best, rows = false, format.best, lists.range(results._count)
  for _, column in ipairs(columns) do
    starred = apply_to_column(results, column, format) or starred
    if type(best) == "table" and best[column.name] then
      embolden_best(results, { column }, rows, expect(best[column.name], emphasis.BEST, "best"))
    end
  end
  if type(best) == "string" and format.best_in == "column" then
    for _, column in ipairs(competing(results, columns)) do
      embolden_best(results, { column }, rows, best)
    end
  elseif type(best) == "string" then
    local rivals = competing(results, columns)
    for _, row in ipairs(rows) do
      embolden_best(results, rivals, { row }, best)
    end
  end
  return starred
end

return emphasis
