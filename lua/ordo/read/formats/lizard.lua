---lizard's CSV, with or without its header. Names repeat, so rows join by file and lines.
local columns = require "ordo.read.columns"
local csv = require "ordo.read.csv"
local metrics = require "ordo.data".metrics
local names = require "ordo.data".names
local numbers = require "ordo.read.numbers"

local HEADER = {
  "NLOC", "CCN", "token", "PARAM", "length", "location", "file", "function", "long_name", "start",
  "end",
}
local LOCATION, FILE, FUNCTION, LONG_NAME, START, END = 6, 7, 8, 9, 10, 11
local KINDS = {
  [LOCATION] = "text", [FILE] = "text", [FUNCTION] = "text", [LONG_NAME] = "text",
  [START] = "text", [END] = "text",
}

---@param input ordo.Source
---@return ordo.CsvLayout?
local function layout_of(input)
  local layout = csv.find_header(input, { "nloc" }, { "ccn" }, { "location" })
  if layout then
    return #layout.header >= END and layout.column.location == LOCATION and layout or nil
  end
  local sample = csv.samples(input)[1]
  for record, cells in ipairs(sample.records) do
    if #cells >= END and cells[LOCATION]:find "@%d+%-%d+@" then
      local header = table.move(HEADER, 1, END, 1, {})
      for i = END + 1, csv.used_width(cells) do
        header[i] = "extension" .. i - END
      end
      return {
        separator = sample.separator, header = header, line = sample.lines[record] - 1, column = {},
      }
    end
  end
end

---@type ordo.Format
local format = {
  holds = "metrics",

  recognises = function(input) return layout_of(input) ~= nil end,

  read = function(input)
    local text = csv.read(input, layout_of(input)
      or input:fail(nil, "expected the 11 columns of 'lizard --csv'"))
    -- The first columns are counts, so a mark in one can only group thousands.
    for _, cells in ipairs(text.rows) do
      for column = 1, LOCATION - 1 do
        local cell = cells[column]
        cells[column] = cell:find "%D" and tostring(numbers.whole(cell) or cell) or cell
      end
    end
    local fields = columns.typed(input, text, KINDS)
    fields.level, fields.names, fields.places = "method", {}, {}
    for row, cells in ipairs(text.rows) do
      local path = names.path(cells[FILE])
      local first = math.tointeger(tonumber(cells[START]))
      local last = math.tointeger(tonumber(cells[END]))
      if not (first and last) then
        input:fail(text.lines[row], "expected line numbers in the columns 'start' and 'end'")
      end
      fields.names[row] = path .. "#" .. (cells[FUNCTION]:match "^.*::(.+)$" or cells[FUNCTION])
      fields.places[row] = { path = path, line = first, last_line = last }
    end
    return metrics.new(fields), {}
  end,
}

return format
