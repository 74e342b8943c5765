---Any table of metrics with a header.
local columns = require "ordo.read.columns"
local csv = require "ordo.read.csv"
local metrics = require "ordo.data".metrics
local numbers = require "ordo.read.numbers"
local row_names = require "ordo.read.row_names"

---@type ordo.Format
local format = {
  holds = "metrics",
  general = true,

  recognises = function(input)
    local sample = csv.samples(input)[1]
    return sample.width > 1 and sample.agreeing * 2 > #sample.records
  end,

  read = function(input)
    local layout = csv.guess_header(input) or input:fail(nil, "the file is empty")
    csv.check_size(input, layout.line, 1, #layout.header)
    local numeric_cells = 0
    for _, name in ipairs(layout.header) do
      if numbers.is_number(name) then
        numeric_cells = numeric_cells + 1
      end
    end
    if numeric_cells * 2 >= #layout.header then
      input:fail(layout.line, "expected a header that names every column, but found numbers")
    end
    local fields = columns.typed(input, csv.read(input, layout), row_names.kinds)
    row_names.add(fields)
    return metrics.new(fields), {}
  end,
}

return format
