---Writes CSV. The reader is read/csv.lua, and accepts many more dialects than this writes.
local csv = {}

local SPACE = (" "):byte()

---Whether a spreadsheet would run the text as a formula.
---@param text string
---@return boolean
local function is_formula(text)
  local is_number = tonumber(text) or text == "-Inf"
  return (text:find "^%s*[=+@-]" or text:find "^[\t\r]") ~= nil and not is_number
end

---The shortest text that reads back as the same number.
---@param number number
---@return string
function csv.numeral(number)
  if math.type(number) == "integer" then
    return tostring(number)
  end
  local short = ("%.15g"):format(number)
  return tonumber(short) == number and short or ("%.17g"):format(number)
end

---@param value any
---@return string
local function cell_of(value)
  if type(value) == "number" then
    return csv.numeral(value)
  elseif type(value) ~= "string" then
    return value == nil and "" or tostring(value)
  elseif is_formula(value) then
    value = "'" .. value
  end
  -- Readers guess the separator and trim cells, so more than a comma calls for quotes.
  if value:find '[",;|\t\r\n]' or value:byte(1) == SPACE or value:byte(-1) == SPACE then
    return '"' .. value:gsub('"', '""') .. '"'
  end
  return value
end

---A table as CSV, with every digit. Text that a spreadsheet would run gets a leading apostrophe.
---@param names string[] The header.
---@param columns any[][] For each name its text, numbers or booleans. Nil is an empty cell.
---@param count integer Of rows.
---@return string
function csv.encode(names, columns, count)
  local cells = {}
  for position, name in ipairs(names) do
    cells[position] = cell_of(name)
  end
  local lines = { table.concat(cells, ",") }
  for row = 1, count do
    for position = 1, #names do
      cells[position] = cell_of(columns[position][row])
    end
    lines[row + 1] = table.concat(cells, ",")
  end
  return table.concat(lines, "\n") .. "\n"
end

return csv
