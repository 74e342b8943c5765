---Numbers as people's tables spell them: `1234.5`, `1234,5`, `1,234.5`, `1.234,5`, `12%`.
local lists = require "ordo.util".lists
local lpeg = require "lpeg"
local trim = require "ordo.read.trim"

local C, Cc, Cs, P, R, S = lpeg.C, lpeg.Cc, lpeg.Cs, lpeg.P, lpeg.R, lpeg.S

local numbers = {}

local MISSING = lists.set { "?", "-", "na", "n/a", "#n/a", "nan", "-nan", "null", "none" }

---Whether a cell says that it has no value.
---@param cell string
---@return boolean
function numbers.is_missing(cell)
  return cell == "" or #cell <= 4 and MISSING[cell:lower()] == true
end

local digit = R "09"

---@param decimal_mark string
---@param group_mark string
---@return any grammar
local function grammar_for(decimal_mark, group_mark)
  local gap = (P(group_mark) + S " '" + "\u{a0}" + "\u{202f}" + "\u{2019}") / ""
  local grouped = R "19" * digit ^ -2 * (gap * digit * digit * digit) ^ 1
  local fraction = P(decimal_mark) / "." * digit ^ 1
  local exponent = S "eE" * S "+-" ^ -1 * digit ^ 1
  local sign = S "+-" + P "\u{2212}" / "-"
  local ungrouped = (digit ^ 1 * fraction ^ -1 + fraction) * exponent ^ -1
  local magnitude = grouped * fraction ^ -1 + ungrouped
  local percent = C(P " " ^ -1 * "%") + Cc(false)
  return Cs(sign ^ -1 * magnitude) * percent * -1
    / function(plain, is_percent) return is_percent and tonumber(plain) / 100 or tonumber(plain) end
end

local WITH_POINT, WITH_COMMA = grammar_for(".", ","), grammar_for(",", ".")

---Whether a cell is a number under either decimal mark.
---@param cell string
---@return boolean
function numbers.is_number(cell)
  return (tonumber(cell) or WITH_POINT:match(cell) or WITH_COMMA:match(cell)) ~= nil
end

---A count, whose marks can only be grouping thousands.
---@param cell string
---@return integer?
function numbers.whole(cell)
  cell = trim(cell)
  local with_point, with_comma = WITH_POINT:match(cell), WITH_COMMA:match(cell)
  local larger = with_comma and math.abs(with_comma) >= math.abs(with_point or 0) and with_comma
    or with_point
  return larger and math.tointeger(larger)
end

---Decides on one decimal mark for a whole file, from the cells that allow only one.
---@param input ordo.Source
---@param separator string The file's; semicolons go with decimal commas.
---@param each_cell fun(visit: fun(cell: string, line: integer)) Visits every numeric cell.
---@return fun(cell: string): number?
function numbers.parser(input, separator, each_cell)
  -- These hold the first cell of each kind. `point` can only have a decimal point, as 1.5 has, and
  -- `comma` only a decimal comma. `unclear` is like 1,200 and `dotted` like 1.200, which could be
  -- read either way.
  local point, comma, unclear, dotted
  each_cell(function(cell, line)
    local as_point, as_comma = tonumber(cell) or WITH_POINT:match(cell), WITH_COMMA:match(cell)
    if as_point == as_comma then
      return
    end
    if not as_comma then
      point = point or { cell = cell, line = line }
    elseif not as_point then
      comma = comma or { cell = cell, line = line }
    elseif cell:find(",", 1, true) then
      unclear = unclear or { cell = cell, line = line }
    else
      dotted = dotted or { cell = cell, line = line }
    end
  end)

  if point and comma then
    input:fail(comma.line, "'%s' has a decimal comma, but '%s' on line %d has a decimal point; "
      .. "use one of them throughout", comma.cell, point.cell, point.line)
  elseif unclear and not point and not comma and separator ~= ";" then
    input:fail(unclear.line, "'%s' may have a decimal comma or a thousands separator; "
      .. "save the table without thousands separators and with decimal points", unclear.cell)
  elseif dotted and not (point or comma or unclear) and separator == ";" then
    input:fail(dotted.line, "'%s' may have a decimal point or a thousands separator; "
      .. "save the table with commas between cells and without thousands separators", dotted.cell)
  end
  if comma or unclear and not point then
    return function(cell) return WITH_COMMA:match(cell) end
  end
  return function(cell) return tonumber(cell) or WITH_POINT:match(cell) end
end

return numbers
