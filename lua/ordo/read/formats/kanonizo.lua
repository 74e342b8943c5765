---The ordering that Kanonizo writes. The rows are the order.
local csv = require "ordo.read.csv"
local loose = require "ordo.read.loose"
local names = require "ordo.data".names
local numbers = require "ordo.read.numbers"
local run = require "ordo.data".run
local trim = require "ordo.read.trim"

local COLUMNS = { { "testcase" }, { "executiontime" }, { "passed" } }
local VERDICTS = { ["true"] = "pass", ["false"] = "fail" }

---@param name string `p.T.m` in the older layout, and `m(p.T)` in the newer.
---@return string
local function test_name(name)
  local respelt = names.java.test(name)
  local class = respelt == name and name:match "^[^[(#]*":match "^(.*)%."
  return class and not name:find "^[^[]*#" and class .. "#" .. name:sub(#class + 2) or respelt
end

---A name with commas ends only where a time and a verdict fit, and pushes later cells along.
---@param cells string[]
---@param column table<string, integer>
---@return string? name
---@return string? verdict
---@return number? seconds Nil if the cell is empty.
local function split(cells, column)
  for extra = 0, #cells - 3 do
    local function cell(position)
      return cells[position > column.testcase and position + extra or position] or ""
    end
    local verdict = VERDICTS[trim(cell(column.passed)):lower()]
    local time = trim(cell(column.executiontime))
    local milliseconds = numbers.whole(time)
    local is_time = milliseconds or numbers.is_missing(time)
    if verdict and is_time and cells[column.testcase + extra] then
      local name = loose.joined(cells, column.testcase, column.testcase + extra)
      return name, verdict, milliseconds and milliseconds / 1000
    end
  end
end

---@type ordo.Format
local format = {
  holds = "order",

  recognises = function(input) return csv.find_header(input, table.unpack(COLUMNS)) ~= nil end,

  read = function(input)
    local layout = csv.find_header(input, table.unpack(COLUMNS))
      or input:fail(nil, "expected Kanonizo's header, 'TestCase,ExecutionTime,Passed'")
    local result = run.new()
    for cells, line in loose.rows(input, layout) do
      local name, verdict, seconds = split(cells, layout.column)
      local in_trace = #layout.header > 3 and result.verdicts[#result.tests] == "fail"
      if verdict and name and name ~= "" then
        run.add(result, test_name(name), verdict, seconds)
      elseif not (in_trace or csv.is_remark(input, cells, line, not result.tests[1])) then
        input:fail(line, "expected a test, its time in whole milliseconds, and true or false")
      end
    end
    return result.tests, { rows = #result.tests }, { run = result }
  end,
}

return format
