---Weka's ARFF, dense or sparse. Nominal, string and date attributes become text columns.
local columns = require "ordo.read.columns"
local csv = require "ordo.read.csv"
local lpeg = require "lpeg"
local metrics = require "ordo.data".metrics
local row_names = require "ordo.read.row_names"

local C, Cg, Cs, Ct, P, R, S = lpeg.C, lpeg.Cg, lpeg.Cs, lpeg.Ct, lpeg.P, lpeg.R, lpeg.S

local blanks = S " \t" ^ 0
local line_end = blanks * ("%" + P(-1))
local escape = P "\\" / "" * (S "ntr" / { n = "\n", t = "\t", r = "\r" } + 1)

---@param quote string
---@return any
local function quoted_by(quote)
  return quote * Cs((escape + (1 - P(quote))) ^ 0) * quote
end

local value = quoted_by "'" + quoted_by '"' + C((1 - S " \t,{}%'\"") * (1 - S " \t,{}%") ^ 0)
local comma = blanks * "," * blanks
local value_list = value * ((comma + blanks) * value) ^ 0
local instance_weight = (comma * "{" * (1 - P "}") ^ 0 * "}") ^ -1
local dense_row = blanks * Ct(value_list) * instance_weight * comma ^ -1 * line_end
local sparse_entry = Ct(R "09" ^ 1 / tonumber * blanks * value)
local sparse_row = blanks * "{" * blanks * Ct((sparse_entry * comma ^ -1) ^ 0) * blanks * "}"
  * instance_weight * line_end
local attribute = Ct(blanks * Cg(value, "name") * blanks
  * ("{" * blanks * Cg(Ct(value_list), "labels") + Cg(R("az", "AZ") ^ 1 / string.lower, "type")))

local KINDS = {
  numeric = "number", real = "number", integer = "number", string = "text", date = "text",
}

---@class ordo.ArffHeader
---@field names string[]
---@field kinds ("text"|"number")[]
---@field zeros string[] What a sparse row means by leaving each attribute out.

---@param input ordo.Source
---@param next_line fun(): string?, integer
---@return ordo.ArffHeader
local function read_header(input, next_line)
  local header = { names = {}, kinds = {}, zeros = {} }
  for line, number in next_line do
    local keyword, rest = line:match "^%s*@(%a+)(.*)$"
    keyword = keyword and keyword:lower()
    if keyword == "data" and #header.names > 0 then
      return header
    end
    if keyword == "attribute" then
      local declared = attribute:match(rest) or {}
      local kind = declared.labels and "text" or KINDS[declared.type]
        or input:fail(number, "expected '@attribute NAME TYPE', where TYPE is numeric, string, "
          .. "date or {labels}; a name with spaces needs quotes")
      table.insert(header.names, declared.name)
      table.insert(header.kinds, kind)
      table.insert(header.zeros, declared.labels and declared.labels[1] or "0")
    elseif keyword ~= "relation" and not line_end:match(line) then
      input:fail(number, "expected @attribute lines and then @data, but found '%s'",
        line:sub(1, 40))
    end
  end
  return input:fail(nil, "the file ends before its @data line")
end

---@param input ordo.Source
---@param header ordo.ArffHeader
---@param line string
---@param number integer
---@return string[]
local function read_row(input, header, line, number)
  local width = #header.names
  local cells = dense_row:match(line)
  if not cells then
    cells = table.move(header.zeros, 1, width, 1, {})
    local entries = sparse_row:match(line)
      or input:fail(number, "a value is empty or its quote is not closed; write ? for no value")
    for _, entry in ipairs(entries) do
      if entry[1] >= width then
        input:fail(number, "attribute %s is out of range (they are 0 to %d)", entry[1], width - 1)
      end
      cells[entry[1] + 1] = entry[2]
    end
  elseif #cells ~= width then
    input:fail(number, "the row has %d values, but %d attributes are declared", #cells, width)
  end
  return cells
end

---@type ordo.Format
local format = {
  holds = "metrics",

  recognises = function(input)
    return ("\n" .. input.head:lower()):find "[\r\n][ \t]*@attribute[ \t]" ~= nil
  end,

  read = function(input)
    local next_line = input:lines()
    local header = read_header(input, next_line)
    local text = { header = header.names, rows = {}, lines = {}, separator = "," }
    for line, number in next_line do
      if not line_end:match(line) then
        table.insert(text.rows, read_row(input, header, line, number))
        table.insert(text.lines, number)
        csv.check_size(input, number, #text.rows, #header.names)
      end
    end
    local fields = columns.typed(input, text, header.kinds)
    row_names.add(fields)
    return metrics.new(fields), {}
  end,
}

return format
