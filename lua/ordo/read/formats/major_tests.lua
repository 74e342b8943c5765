---Major's testMap.csv: the tests that its kill map numbers.
local csv = require "ordo.read.csv"
local loose = require "ordo.read.loose"
local names = require "ordo.data".names

local NUMBER, NAME = { "testno" }, { "testname" }

---@type ordo.Format
local format = {
  holds = "order",

  recognises = function(input) return csv.find_header(input, NUMBER, NAME) ~= nil end,

  read = function(input)
    local layout = csv.find_header(input, NUMBER, NAME)
      or input:fail(nil, "expected Major's test map, with the header 'TestNo,TestName'")
    local tests, position_of = {}, {}
    local at_end = layout.column.testname == #layout.header
    for cells, line in (at_end and loose or csv).rows(input, layout) do
      local number = math.tointeger(tonumber(cells[layout.column.testno]))
      local name = at_end and loose.joined(cells, layout.column.testname)
        or cells[layout.column.testname]
      if position_of[number] then
        input:fail(line, "test %d is listed twice", number)
      elseif number and name ~= "" then
        tests[#tests + 1], position_of[number] = names.java.test(name), #tests + 1
      elseif not csv.is_remark(input, cells, line, not tests[1]) then
        input:fail(line, "expected a test's number and name")
      end
    end
    return tests, { rows = #tests }, { position_of = position_of }
  end,
}

return format
