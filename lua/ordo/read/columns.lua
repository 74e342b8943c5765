---Turns a table of text into columns of numbers and columns of text.
local csv = require "ordo.read.csv"
local lists = require "ordo.util".lists
local numbers = require "ordo.read.numbers"

local columns = {}

local NAN = 0.0 / 0.0

---Names that are all different: a repeated `name` becomes `name.1`, as in R and pandas.
---@param header string[]
---@return string[]
local function distinct_names(header)
  local names, taken, repeats = {}, {}, {}
  for i, name in ipairs(header) do
    local candidate = name
    while taken[candidate] do
      repeats[name] = (repeats[name] or 0) + 1
      candidate = name .. "." .. repeats[name]
    end
    names[i], taken[candidate] = candidate, true
  end
  return names
end

---The usual case, kept quick: every cell is a number as Lua spells it, or missing.
---@param rows string[][]
---@param position integer
---@return number[]?
local function plain_numbers(rows, position)
  local values, tonumber = {}, tonumber
  for row = 1, #rows do
    local cell = rows[row][position]
    local value = tonumber(cell) or numbers.is_missing(cell) and NAN
    if not value then
      return nil
    end
    values[row] = value
  end
  return values
end

---@param rows string[][]
---@param position integer
---@return (string|false)[]
local function texts(rows, position)
  local values = {}
  for row, cells in ipairs(rows) do
    values[row] = cells[position] ~= "" and cells[position] ~= "?" and cells[position]
  end
  return values
end

---A stray word must not quietly turn a metric into text, so the majority decides.
---@param rows string[][]
---@param position integer
---@return boolean
local function mostly_numbers(rows, position)
  local balance = 0
  for _, cells in ipairs(rows) do
    if not numbers.is_missing(cells[position]) then
      balance = balance + (numbers.is_number(cells[position]) and 1 or -1)
    end
  end
  return balance > 0
end

---Reads the numeric columns again, now that some number is not spelt plainly.
---@param input ordo.Source
---@param text ordo.TextTable
---@param positions integer[]
---@return table<integer, number[]>
local function respelt_numbers(input, text, positions)
  local parse = numbers.parser(input, text.separator, function(visit)
    for row, cells in ipairs(text.rows) do
      for _, position in ipairs(positions) do
        visit(cells[position], text.lines[row])
      end
    end
  end)
  local by_position = {}
  for _, position in ipairs(positions) do
    local values = {}
    for row, cells in ipairs(text.rows) do
      local cell = cells[position]
      values[row] = parse(cell) or numbers.is_missing(cell) and NAN
        or input:fail(text.lines[row], "'%s' in column '%s' is not a number; leave the cell "
          .. "empty if it has no value", cell, text.header[position])
    end
    by_position[position] = values
  end
  return by_position
end

---Drops what people add in a spreadsheet: units under the header, and totals at the foot.
---@param input ordo.Source
---@param text ordo.TextTable
local function drop_rows_for_people(input, text)
  local rows, lines = text.rows, text.lines
  while #rows > 1 and csv.is_remark(input, rows[#rows], lines[#rows], false) do
    table.remove(rows)
    table.remove(lines)
  end
  if #rows > 1 and rows[1][1] == "" and lists.find(rows[2], numbers.is_number)
    and csv.is_remark(input, rows[1], lines[1], true) then
    table.remove(rows, 1)
    table.remove(lines, 1)
  end
end

---@param input ordo.Source
---@param text ordo.TextTable
---@param kinds table<string|integer, "text"|"number"> By `csv.key` or position; else inferred.
---@return ordo.MetricsFields
function columns.typed(input, text, kinds)
  drop_rows_for_people(input, text)
  if #text.rows == 0 then
    input:fail(nil, "the table is empty: it has a header and no rows")
  end
  -- A file with semicolons between cells may use a point to group thousands, so there even `1.200`
  -- is not plain.
  local by_position, numeric, all_plain = {}, {}, text.separator ~= ";"
  for position, name in ipairs(text.header) do
    local kind = kinds[position] or kinds[csv.key(name)]
    local plain = kind ~= "text" and plain_numbers(text.rows, position)
    if plain or kind == "number" or not kind and mostly_numbers(text.rows, position) then
      numeric[#numeric + 1], all_plain = position, all_plain and plain ~= nil
    end
    by_position[position] = plain or texts(text.rows, position)
  end
  local respelt = all_plain and {} or respelt_numbers(input, text, numeric)

  local names, values = distinct_names(text.header), {}
  for position, name in ipairs(names) do
    values[name] = respelt[position] or by_position[position]
  end
  return { rows = #text.rows, columns = names, values = values }
end

return columns
