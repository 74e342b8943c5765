---coverage.py's JSON report with contexts. The units are the lines that some test ran.
local core = require "ordo.core.matrix"
local file_units = require "ordo.read.file_units"
local json = require "ordo.read.json"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local name_lists = require "ordo.core.name_lists"
local names = require "ordo.data".names
local numbering = require "ordo.util".numbering
local split_context = require "ordo.read.contexts"

---@class ordo.MeasuredFile
---@field rows table<integer, integer> By line: where its contexts are in the matrix.
---@field functions table<integer, string> By line.

---Drops the contexts that are no tests. Code that ran outside any test has only the static context,
---which looks like a test's name until it is seen as the prefix of another context.
---@param lines ordo.Matrix
---@param tests ordo.Numbering Loses their numbers.
---@param statics table<string, true>
---@return ordo.Matrix
local function without_statics(lines, tests, statics)
  local found = false
  for static in pairs(statics) do
    found = found or tests.numbers[static] ~= nil
    tests.numbers[static] = nil
  end
  local function kept(test) return { tests.numbers[test] } end
  return found and core.product(lines, core.from_rows(lists.map(tests.names, kept), #tests.names))
    or lines
end

---@param input ordo.Source
---@return ordo.Matrix lines By tests, both as the report has them.
---@return ordo.Numbering tests
---@return table<string, ordo.MeasuredFile> files
local function read_lines(input)
  local tests, statics, files = numbering.new(), {}, {}
  local rows, has_contexts = 0, false
  local lines = name_lists.new("\0", function(context)
    local test, static = split_context(context)
    statics[static or ""] = true
    return test == "" and 0 or tests:number(test)
  end)
  local function file(key)
    key = tostring(key)
    files[key] = files[key] or { rows = {}, functions = {} }
    return files[key]
  end
  local function add_line(list, key, line)
    line = math.tointeger(tonumber(line))
    if line then
      lines:add_row(list)
      rows = rows + 1
      file(key).rows[line] = rows
    end
  end
  local function add_function(executed, key, name)
    local functions = file(key).functions
    for _, line in ipairs(json.list(executed)) do
      line, name = math.tointeger(tonumber(line)), tostring(name)
      if line and (not functions[line] or name > functions[line]) then
        functions[line] = name
      end
    end
  end
  json.parse(input, {
    { "meta", "show_contexts", take = function(shown) has_contexts = shown == true end },
    { "files", "*", "contexts", "*", take = add_line, joined = true },
    { "files", "*", "functions", "*", "executed_lines", take = add_function },
  })
  if not has_contexts then
    input:fail(nil, "the report has no contexts, so it does not say which test ran a line; "
      .. "run 'pytest --cov --cov-context=test', then 'coverage json --show-contexts'")
  end
  return without_statics(lines:finish(#tests.names), tests, statics), tests, files
end

---The lines that some test ran, in the order of their files.
---@param files table<string, ordo.MeasuredFile>
---@param tests_on integer[] By row.
---@return integer[][] rows For each unit.
---@return string[] units
local function units_of(files, tests_on)
  local units, groups = numbering.new(), {}
  for _, key in ipairs(lists.sorted_keys(files)) do
    local file, path = files[key], names.path(key)
    for _, line in ipairs(lists.sorted_keys(file.rows)) do
      if tests_on[file.rows[line]] > 0 then
        local unit = units:number(file_units.name(path, file.functions[line], line))
        groups[unit] = groups[unit] or {}
        table.insert(groups[unit], file.rows[line])
      end
    end
  end
  return groups, units.names
end

---@type ordo.Format
local format = {
  holds = "coverage",

  recognises = function(input)
    return json.mentions(input, "meta") and json.mentions(input, "files")
      or json.mentions(input, "executed_lines") or json.mentions(input, "contexts")
  end,

  read = function(input)
    local lines, numbered, files = read_lines(input)
    -- The report lists contexts in no fixed order, so tests go by name.
    local tests = lists.sorted_keys(numbered.numbers)
    if #tests == 0 then
      input:fail(nil, "no line has a test as its context; run pytest with --cov-context=test")
    end
    -- Multiplying by a matrix of groups merges and reorders rows: first the lines of each unit, and
    -- then the tests.
    local lines_of_units, units = units_of(files, lines:row_counts())
    local by_unit = core.product(core.from_rows(lines_of_units, (lines:size())), lines)
    local by_name = lists.map(tests, function(test) return { numbered.numbers[test] } end)
    local cells = core.product(core.from_rows(by_name, #numbered.names), core.transpose(by_unit))
    return matrix.label(cells, { tests = tests, units = units, unit = "statement" })
  end,
}

return format
