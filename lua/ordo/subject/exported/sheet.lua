---A CSV file of columns, written so that every value reads back as it was.
local csv = require "ordo.util".csv
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local source = require "ordo.read".source
local tables = require "ordo.read".tables

local sheet = {}

---@class ordo.Sheet
---@field count integer Of rows.
---@field names string[] Of the columns.
---@field values any[][] For each column, text or numbers. Nil and false are an empty cell.

---A reader would turn a carriage return into a line feed, so it is written as its symbol.
local RETURN_SYMBOL = "\u{240D}"
local SPECIAL_NUMBERS = { nan = 0 / 0, inf = math.huge, ["-inf"] = -math.huge }

---The shortest text that gives the same number, with a point if it is a float.
---@param number number
---@return string
function sheet.numeral(number)
  if number ~= number then
    return "NaN"
  elseif math.abs(number) == math.huge then
    return number > 0 and "Inf" or "-Inf"
  end
  local numeral = csv.numeral(number)
  return math.type(number) == "float" and numeral:find "^%-?%d+$" and numeral .. ".0" or numeral
end

---@param numeral string
---@return number?
function sheet.number(numeral)
  return tonumber(numeral) or SPECIAL_NUMBERS[numeral:lower()]
end

---A leading apostrophe marks text that would otherwise be read back as a number, as an empty cell,
---or without its own apostrophe.
---@param value any
---@param is_text boolean Whether the whole column is.
---@return string
local function cell_of(value, is_text)
  if type(value) ~= "string" then
    return value and sheet.numeral(value) or ""
  elseif not is_text or value == "" or value:find "^'" then
    value = "'" .. value
  end
  return (value:gsub("\r", RETURN_SYMBOL))
end

---@param column any[]
---@return boolean
local function all_text(column)
  for _, value in pairs(column) do
    if value and type(value) ~= "string" then
      return false
    end
  end
  return true
end

---@param path string
---@param written ordo.Sheet
---@return string types A letter for each column: t for text, and n for numbers.
function sheet.write(path, written)
  local is_text, names, columns = lists.map(written.values, all_text), {}, {}
  for column, values in ipairs(written.values) do
    names[column], columns[column] = cell_of(written.names[column], true), {}
    for row = 1, written.count do
      columns[column][row] = cell_of(values[row], is_text[column])
    end
  end
  files.write(path, csv.encode(names, columns, written.count))
  return table.concat(lists.map(is_text, function(text) return text and "t" or "n" end))
end

---@param cell string
---@return string
local function text_of(cell)
  return (cell:gsub("^'", ""):gsub(RETURN_SYMBOL, "\r"))
end

---@param path string
---@param types string From `sheet.write`.
---@param first string The name of the first column, by which the header is found.
---@return ordo.Sheet read With false for an empty cell.
function sheet.read(path, types, first)
  local input = source.file(path)
  local layout = tables.find_header(input, { first })
  if not layout or #layout.header ~= #types then
    input:fail(nil, "expected a header of %d columns, with '%s' first", #types, first)
  end
  ---@cast layout -nil
  local values, count = lists.map(layout.header, function() return {} end), 0
  for cells, line in tables.rows(input, layout) do
    count = count + 1
    for column, list in ipairs(values) do
      local cell = cells[column]
      if cell == "" then
        list[count] = false
      elseif types:sub(column, column) == "t" or cell:find "^'" then
        list[count] = text_of(cell)
      else
        list[count] = sheet.number(layout.separator == "," and cell or (cell:gsub(",", ".")))
          or input:fail(line, "found '%s' under '%s' (expected a number)", cell,
            layout.header[column])
      end
    end
  end
  return { count = count, names = lists.map(layout.header, text_of), values = values }
end

return sheet
