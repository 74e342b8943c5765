---A table with a row for each test and unit that it covers, or fault that it detects.
local csv = require "ordo.read.csv"
local incidence = require "ordo.read.incidence"
local loose = require "ordo.read.loose"
local names = require "ordo.data".names
local numbers = require "ordo.read.numbers"

local TEST = { "test", "testname", "testcase", "testid" }
local FAULT = { "fault", "faultid", "mutant", "mutantid", "bug", "bugid" }
local UNIT = { "unit", "unitid", "unitname", "element", "statement", "method", "function" }
local LINE = { "line", "linenumber" }
local OWNER = { "file", "path", "class" }
local COUNT = { "count", "hits", "covered", "killed", "detected" }
local NOT_COUNTED = { [""] = true, ["false"] = true, no = true }

---@param cell string
---@return boolean
local function is_test_name(cell)
  local _, method = names.split_test(cell)
  return method ~= nil and not cell:find "[%s[(]"
end

---A table without a header is accepted if it has two columns and starts with a test's name.
---@param input ordo.Source
---@return ordo.CsvLayout?
local function layout_of(input)
  local layout = csv.find_header(input, TEST, UNIT) or csv.find_header(input, TEST, FAULT)
    or csv.find_header(input, TEST, LINE)
  if layout then
    return layout
  end
  layout = csv.find_header(input, TEST, OWNER)
  if layout then
    return #layout.header == 2 and layout or nil
  end
  local sample = csv.samples(input)[1]
  local first = sample.records[1] or {}
  local has_two_columns = sample.width == 2 and sample.agreeing * 2 > #sample.records
  if has_two_columns and #first == 2 and is_test_name(first[1]) then
    return {
      separator = sample.separator, header = { "test", "unit" }, line = 0,
      column = { test = 1, unit = 2 },
    }
  end
end

---@param layout ordo.CsvLayout
---@return fun(cells: string[]): string
local function unit_namer(layout)
  local unit = csv.column(layout, FAULT) or csv.column(layout, UNIT)
  local owner, line = csv.column(layout, OWNER), csv.column(layout, LINE)
  if csv.column(layout, FAULT) or layout.column.unit then
    owner, line = nil, nil
  end
  return function(cells)
    local name = owner and cells[owner] or ""
    if unit and cells[unit] ~= "" then
      name = (name == "" or cells[unit]:find "#") and cells[unit] or name .. "#" .. cells[unit]
    end
    if line and cells[line] ~= "" then
      name = (name == "" and "" or name .. ":") .. cells[line]
    end
    return name
  end
end

---@param count string
---@return boolean
local function is_zero(count)
  return NOT_COUNTED[count:lower()] or numbers.is_number(count) and not count:find "[1-9]"
end

---@type ordo.Format
local format = {
  holds = "matrix",
  general = true,

  recognises = function(input) return layout_of(input) ~= nil end,

  read = function(input)
    local layout = layout_of(input)
      or input:fail(nil, "expected the header 'test,unit' or 'test,fault'")
    local matrix, unit_name = incidence.new(), unit_namer(layout)
    local test_column, count_column = csv.column(layout, TEST), csv.column(layout, COUNT)
    layout.mend = layout.separator == "," and loose.by_brackets or nil

    for cells, line in csv.rows(input, layout) do
      local name, count = unit_name(cells), cells[count_column] or "1"
      local may_be_remark = count_column and name == "" and count ~= ""
      if not (may_be_remark and csv.is_remark(input, cells, line, not matrix.tests.names[1])) then
        local test = cells[test_column] ~= "" and matrix.tests:number(cells[test_column])
          or input:fail(line, "the row names no test")
        local unit = name ~= "" and matrix.units:number(name)
        if unit and not is_zero(count) then
          matrix:add(test, unit)
        end
      end
    end
    if csv.column(layout, FAULT) then
      return matrix:matrix(), {}, { holds = "faults" }
    end
    return matrix:matrix(incidence.unit_kind(matrix.units.names)), {}, { holds = "coverage" }
  end,
}

return format
