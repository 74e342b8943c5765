---Major's killMap.csv, with the testMap.csv and mutants.log beside it.
local csv = require "ordo.read.csv"
local files = require "ordo.util".files
local incidence = require "ordo.read.incidence"
local lpeg = require "lpeg"
local major_tests = require "ordo.read.formats.major_tests"
local siblings = require "ordo.read.siblings"
local source = require "ordo.read.source"

local C, Cc, P, R, S = lpeg.C, lpeg.Cc, lpeg.P, lpeg.R, lpeg.S

local TEST, MUTANT = { "testno" }, { "mutantno" }
local NO_KILL = { LIVE = true, UNCOV = true }

-- The symbols before the place may hold colons, so the place is found by its own shape.
local digits = R "09" ^ 1
local class = (R("az", "AZ", "09", "\128\255") + S "_$.") ^ 1
local place = ":" * C(class) * ("@" * C((1 - P ":") ^ 1) + Cc(false)) * ":" * C(digits) * ":"
local symbol = (1 - P ":") ^ 0
local log_entry = digits / tonumber * ":" * C(symbol) * ":" * symbol * ":" * symbol
  * (1 - place) ^ 0 * place

---Names the mutants after their statements.
---@param path string
---@param kills ordo.Incidence
---@return table<integer, integer> column_of By Major's number.
local function read_log(path, kills)
  local column_of = {}
  for line in source.file(path):lines() do
    local number, operator, owner, method, line_number = log_entry:match(line)
    if number then
      column_of[number] = kills.units:number(("%s%s:%s %s %s"):format(
        owner, method and "#" .. method or "", line_number, operator, number))
    end
  end
  return column_of
end

---@param input ordo.Source
---@return ordo.CsvLayout
local function layout_of(input)
  local layout = csv.find_header(input, TEST, MUTANT)
  if layout then
    return layout
  end
  local found = log_entry:match(input.head) and "Major's mutants.log, which names no test"
    or csv.find_header(input, MUTANT)
    and "Major's kill.csv, which has a status for each mutant and names no test"
    or "not a kill map, which has the header 'TestNo,MutantNo'"
  return input:fail(nil, "this is %s; give killMap.csv, which Major writes with "
    .. "exportKillMap=\"true\"", found)
end

---Where no other file lists them, the numbers that occur stand for the tests or mutants.
---@param input ordo.Source
---@param layout ordo.CsvLayout
---@param key string
---@param numbering ordo.Numbering
---@return table<integer, integer>
local function numbers_in_use(input, layout, key, numbering)
  local position_of, sorted = {}, {}
  for cells in csv.rows(input, layout) do
    local number = math.tointeger(tonumber(cells[layout.column[key]]))
    if number and not position_of[number] then
      position_of[number], sorted[#sorted + 1] = 0, number
    end
  end
  table.sort(sorted)
  for _, number in ipairs(sorted) do
    position_of[number] = numbering:number(tostring(number))
  end
  return position_of
end

---@param input ordo.Source
---@param layout ordo.CsvLayout
---@param test_map? string
---@param kills ordo.Incidence
---@return table<integer, integer> row_of By Major's number.
local function number_tests(input, layout, test_map, kills)
  if not test_map then
    input:note("there is no testMap.csv beside it, so tests have numbers for names")
    return numbers_in_use(input, layout, "testno", kills.tests)
  end
  local tests, _, extra = major_tests.read(source.file(test_map), {})
  local row_of, rows = {}, {}
  for position, test in ipairs(tests) do
    rows[position] = kills.tests:number(test)
  end
  for number, position in pairs(assert(extra).position_of) do
    row_of[number] = rows[position]
  end
  return row_of
end

---@type ordo.Format
local format = {
  holds = "faults",

  in_folder = function(folder) return siblings.in_folder(folder, { "killMap.csv" }) end,

  recognises = function(input)
    return csv.find_header(input, MUTANT) ~= nil or log_entry:match(input.head:sub(1, 4096)) ~= nil
  end,

  read = function(input, options)
    local layout, kills, facts = layout_of(input), incidence.new(), { rows = 0 }
    local test_map = options.tests or siblings.find(input.path, "killMap", "testMap")
    local log = options.units or siblings.find(input.path, "killMap", "mutants")
    local row_of = number_tests(input, layout, test_map, kills)
    local column_of = log and read_log(log, kills)
      or numbers_in_use(input, layout, "mutantno", kills.units)

    local is_first = true
    for cells, line in csv.rows(input, layout) do
      local test, mutant = cells[layout.column.testno], cells[layout.column.mutantno]
      local row, column = row_of[tonumber(test)], column_of[tonumber(mutant)]
      local is_remark = not (row or column) and csv.is_remark(input, cells, line, is_first)
      is_first = false
      if not (row or is_remark) then
        input:fail(line, "test '%s' is not %s", test, test_map and "in " .. test_map or "a number")
      elseif not (column or is_remark) then
        input:fail(line, "mutant '%s' is not %s", mutant, log and "in " .. log or "a number")
      end
      local status = (cells[3] or ""):upper():match "^%a+$"
      if status then
        facts["status " .. status] = (facts["status " .. status] or 0) + 1
      end
      if not (is_remark or NO_KILL[status]) then
        kills:add(row, column)
      end
      facts.rows = facts.rows + 1
    end
    -- Major's map of the mutants reached looks like its kill map, so the file's name has to decide.
    local reached = files.name(input.path):find "^covMap"
    return kills:matrix(), facts, reached and { holds = "coverage" } or nil
  end,
}

return format
