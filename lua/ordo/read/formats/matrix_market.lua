---Matrix Market's coordinate form, with a row for each test. Any entry that is not zero is set.
local bare_matrix = require "ordo.read.bare_matrix"
local builder = require "ordo.core.matrix".builder
local text = require "ordo.util".text

local MOST_TESTS, MOST_UNITS = 10000000, 100000000

---@param input ordo.Source
---@param next_line fun(): string?, integer
---@return integer tests
---@return integer units
---@return integer entries
local function read_size(input, next_line)
  local banner = next_line() or ""
  if not banner:lower():find "^%%%%matrixmarket%s+matrix%s+coordinate%s+%a+%s+general%s*$" then
    input:fail(1, "found '%s' (expected %%%%MatrixMarket matrix coordinate, of general symmetry)",
      banner:sub(1, 60))
  end
  for line, number in next_line do
    if line:find "^%s*[^%%%s]" then
      local tests, units, entries = line:match "^%s*(%d+)%s+(%d+)%s+(%d+)%s*$"
      tests, units, entries = tonumber(tests), tonumber(units), tonumber(entries)
      if math.type(entries) ~= "integer" or tests > MOST_TESTS or units > MOST_UNITS then
        input:fail(number, "found '%s' (expected the numbers of rows, columns and entries, with at "
          .. "most %s rows and %s columns)", line:sub(1, 60), text.grouped(MOST_TESTS),
          text.grouped(MOST_UNITS))
      end
      return tests --[[@as integer]], units --[[@as integer]], entries --[[@as integer]]
    end
  end
  return input:fail(nil, "the file ends before the matrix's size"), 0, 0
end

---@type ordo.Format
local format = {
  holds = "matrix",

  recognises = function(input) return input.head:sub(1, 14):lower() == "%%matrixmarket" end,

  read = function(input, options)
    local next_line, cells, found = input:lines(), builder(), 0
    local tests, units, entries = read_size(input, next_line)
    for line, number in next_line do
      local test, unit, value = line:match "^%s*(%d+)%s+(%d+)%f[%s\0]%s*(%S*)%s*$"
      test, unit, value = tonumber(test), tonumber(unit), value == "" and 1 or tonumber(value)
      if value and test >= 1 and test <= tests and unit >= 1 and unit <= units then
        found = found + 1
        if value ~= 0 then
          cells:add(test --[[@as integer]], unit --[[@as integer]])
        end
      elseif line:find "%S" then
        input:fail(number, "found '%s' (expected a row from 1 to %d and a column from 1 to %d)",
          line:sub(1, 60), tests, units)
      end
    end
    if found ~= entries then
      input:fail(nil, "the file has %s, but its size line says %d",
        text.count(found, "entry", "entries"), entries)
    end
    return bare_matrix.named_by_lists(input, cells:finish(tests, units), options)
  end,
}

return format
