---Tables whose tool quotes nothing, so that a name with commas spreads over several cells.
local csv = require "ordo.read.csv"
local trim = require "ordo.read.trim"

local loose = {}

---Whether a line shows that a spreadsheet has saved the file again. It then has another separator,
---or quotes that enclose whole cells.
---@param line string
---@param separator string
---@return boolean
local function is_from_spreadsheet(line, separator)
  local quotes_a_cell = line:find '^"' or line:find '%d,"[^"]*"$' or line:find '%d,"[^"]*",%d'
  local quotes_a_number = line:find ',"%d[%d,.]*"'
  return separator ~= "," or (quotes_a_cell or quotes_a_number or line:find "\n") ~= nil
end

---The records below the header. As the tool wrote it, a quote is part of the text. Quotes count as
---CSV's only in a line that a spreadsheet has saved again.
---@param input ordo.Source
---@param layout ordo.CsvLayout
---@return fun(): string[]?, integer
function loose.rows(input, layout)
  local next_line, separator = csv.joined_lines(input, layout.separator, 1), layout.separator
  return function()
    for line, number in next_line do
      if number > layout.line and line:find '[^%s,;"]' then
        local cells = line:find '"' and is_from_spreadsheet(line, separator)
          and csv.split(line, separator)
        if not cells then
          cells = {}
          for cell in line:gmatch("[^" .. separator .. "]*") do
            cells[#cells + 1] = cell
          end
        end
        return cells, number
      end
    end
    return nil, 0
  end
end

---The text that was spread over some cells.
---@param cells string[]
---@param first integer
---@param last? integer By default the last that is not empty.
---@return string
function loose.joined(cells, first, last)
  return trim(table.concat(cells, ",", first, last or csv.used_width(cells)))
end

---@param cell string
---@return boolean
local function has_open_bracket(cell)
  return cell:gsub("%b()", ""):gsub("%b[]", ""):find "[[(]" ~= nil
end

---People type `add(int,int)` without quotes, and its brackets show that it is one cell.
---@param cells string[]
---@return string[]
function loose.by_brackets(cells)
  local whole = {}
  for _, cell in ipairs(cells) do
    if #whole > 0 and #whole[#whole] < 4096 and has_open_bracket(whole[#whole]) then
      whole[#whole] = whole[#whole] .. "," .. cell
    else
      whole[#whole + 1] = cell
    end
  end
  return whole
end

return loose
