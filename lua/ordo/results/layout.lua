-- Turns a results table into rounded text cells, which each printed form then arranges.
local check = require "ordo.util".options.check
local emphasis = require "ordo.results.emphasis"
local fail = require "ordo.util".fail
local frame = require "ordo.results.frame"

local layout = {}

---@class ordo.TableFormat
---@field digits? integer|table<string, integer|"p"|"+"|"%"> Decimals (default 3), or for each
---column its decimals or a style: "p" prints <0.001, "+" a sign, "%" a share as a percentage.
---@field bold? fun(row: ordo.Row, column: string): any Says which cells to emphasize.
---@field best? "highest"|"lowest"|table<string, "highest"|"lowest"> Emphasizes the best value in
---each row; or, given by name, in each of those columns.
---@field best_in? "row"|"column" Where "highest" and "lowest" look (default "row").
---@field marks? fun(row: ordo.Row, column: string): string|number|nil What to set after a cell's
---value: text, or a p-value, which prints as stars.
---@field caption? string
---@field label? string In LaTeX, what `\ref` calls the table. Needs a caption.
---@field wide? boolean In LaTeX, spans both columns of the page as `table*`. Needs a caption.
---@field width? integer In plain text, the longest that a line should be. Text is wrapped, and
---columns that still do not fit continue below.

---@class ordo.LaidOutColumn
---@field name string
---@field above? string The heading that it shares with its neighbours.
---@field heading string
---@field cells string[]
---@field bold boolean[]
---@field marks string[] Has holes.
---@field fractional boolean Whether any value is a float.
---@field right boolean Whether it is aligned as numbers are.

local FORMAT = {
  digits = "integer|table", bold = "function", best = { "highest", "lowest", also = "table" },
  best_in = { "row", "column" }, marks = "function", caption = "string", label = "string",
  wide = "boolean", width = "integer",
}
local DEFAULT_DIGITS = 3

---@param value number
---@param style? integer|string
---@return string
function layout.number(value, style)
  if style == "p" then
    return value < 0.001 and "<0.001" or ("%.3f"):format(value)
  elseif style == "%" then
    return ("%.1f%%"):format(100 * value)
  elseif style == "+" then
    local text = layout.number(value)
    return value > 0 and "+" .. text or text
  elseif style ~= nil and (math.type(style) ~= "integer" or style < 0 or style > 17) then
    fail("digits must be 0 to 17, \"p\", \"+\" or \"%%\", not %s", tostring(style))
  end
  local text = ("%." .. (style or DEFAULT_DIGITS) .. "f"):format(value)
  return (text:gsub("^%-([0.]+)$", "%1"))
end

---@param p number
---@return string words Such as "p = 0.012" or "p < 0.001".
function layout.p_value(p)
  if p ~= p then
    return "p is undefined"
  end
  return p < 0.001 and "p < 0.001" or "p = " .. layout.number(p, "p")
end

---@param value? ordo.Value
---@param style? integer|string
---@param whole boolean Whether the column holds counts, which take no decimals.
---@return string
local function cell_text(value, style, whole)
  if type(value) == "number" then
    return whole and tostring(value) or layout.number(value, style)
  elseif type(value) == "boolean" then
    return value and "yes" or "no"
  end
  return value or "-"
end

---@param results ordo.Results
---@param name string
---@param format ordo.TableFormat
---@return ordo.LaidOutColumn
local function lay_out(results, name, format)
  local values, digits = results._data[name], format.digits
  local style = type(digits) == "table" and digits[name] or nil
  local fractional, right = false, name ~= "version"
  for _, value in pairs(values) do
    fractional = fractional or math.type(value) == "float"
    right = right and (type(value) == "number" or tostring(value):find "^[<+-]?[%d.]+%%?$" ~= nil)
  end
  local headings, cells = (results._headings or {})[name] or {}, {}
  local whole = style == nil and not fractional
  for index = 1, results._count do
    cells[index] = cell_text(values[index], style or math.tointeger(digits), whole)
  end
  return {
    name = name, above = headings[1], heading = headings[2] or name, cells = cells, bold = {},
    marks = {}, fractional = fractional, right = right,
  }
end

---@param results ordo.Results
---@param format? ordo.TableFormat
---@return ordo.TableFormat
function layout.checked(results, format)
  format = check(format, FORMAT)
  for _, option in ipairs { "digits", "best" } do
    if type(format[option]) == "table" then
      for _, name in ipairs(frame.sorted_names(format[option])) do
        frame.column(results, name)
      end
    end
  end
  if (format.label or format.wide) and not format.caption then
    fail "`label` and `wide` are for a floating table, so they need a `caption`"
  elseif format.label and not format.label:find "^[%w:._/-]+$" then
    fail("a label can have only letters, digits and : . _ / -, so '%s' will not do", format.label)
  end
  return format
end

---@param results ordo.Results
---@param format? ordo.TableFormat
---@return ordo.LaidOutColumn[] columns
---@return string? caption
---@return string? note How the figures were made, and what the stars mean.
function layout.columns(results, format)
  format = layout.checked(results, format)
  local columns, sentences = {}, { results._note }
  for position, name in ipairs(results._names) do
    columns[position] = lay_out(results, name, format)
  end
  local has_stars = emphasis.apply(results, columns, format)
  if has_stars then
    sentences[#sentences + 1] = emphasis.LEGEND
  end
  return columns, format.caption, sentences[1] and table.concat(sentences, " ")
end

---The runs of columns that share an upper heading; empty when no column has one.
---@param columns ordo.LaidOutColumn[]
---@return { text: string, first: integer, last: integer }[]
function layout.spans(columns)
  local spans, any = {}, false
  for position, column in ipairs(columns) do
    any = any or column.above ~= nil
    if position > 1 and column.above == columns[position - 1].above then
      spans[#spans].last = position
    else
      spans[#spans + 1] = { text = column.above or "", first = position, last = position }
    end
  end
  return any and spans or {}
end

---@param columns ordo.LaidOutColumn[]
---@param cell fun(column: ordo.LaidOutColumn, position: integer): string
---@param separator string
---@return string
function layout.line(columns, cell, separator)
  local parts = {}
  for position, column in ipairs(columns) do
    parts[position] = cell(column, position)
  end
  return table.concat(parts, separator)
end

---@param text string Valid UTF-8.
---@return integer
function layout.width(text)
  return utf8.len(text) --[[@as integer]]
end

return layout
