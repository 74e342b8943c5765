---A table with a row for each time that a test ran, as RETECS, COLEMAN, RTPTorrent and CI
---exports have.
local csv = require "ordo.read.csv"
local dates = require "ordo.read.dates"
local history = require "ordo.data".history
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local numbers = require "ordo.read.numbers"

local TEST = { "test", "testname", "testcase", "testclassname", "name", "testid" }
-- COLEMAN's tables have a cycle too, but it is only the hour in which the build ran.
local CYCLE = {
  "travisjobid", "buildid", "cycle", "cycleid", "build", "buildnumber", "run", "runid", "commit",
}
local DATE = { "timestamp", "date", "datetime", "started", "lastrun" }
local VERDICT = { "verdict", "outcome", "status", "result", "failures", "failed", "passed" }
local DURATION = { "duration", "time", "runtime", "executiontime", "seconds" }

local WORDS = {}
for verdict, words in pairs {
  pass = "pass passed ok success successful flaky",
  fail = "fail failed failure error errored broken timeout crash",
  skip = "skip skipped ignored disabled xfail",
} do
  for word in words:gmatch "%S+" do
    WORDS[word] = verdict
  end
end
local COUNTS = { ["true"] = 1, yes = 1, ["false"] = 0, no = 0 }

---@param input ordo.Source
---@return ordo.CsvLayout?
local function layout_of(input)
  return csv.find_header(input, TEST, VERDICT, CYCLE) or csv.find_header(input, TEST, VERDICT, DATE)
end

---A number counts failures, unless its column is `passed`.
---@param cell string
---@param counts_passes boolean
---@return string?
local function verdict_of(cell, counts_passes)
  local count = COUNTS[cell:lower()] or tonumber((cell:gsub(",", ".")))
  if not count then
    return WORDS[cell:lower():match "^%**(%a+)[*.]*$"]
  end
  return (count > 0) == counts_passes and "pass" or "fail"
end

---@param name string
---@return string
local function test_name(name)
  local source_path = name:match "^(.*)%.java$"
  if not source_path then
    return names.java_test(name)
  end
  return (source_path:gsub("\\", "/"):gsub("^.*src/test/java/", ""):gsub("/", "."))
end

---A row may count the tests of a class, as in RTPTorrent: then errors fail it too, and it is
---skipped if all its tests are.
---@param input ordo.Source
---@param layout ordo.CsvLayout
---@return fun(cells: string[], line: integer): ordo.Verdict
local function verdict_reader(input, layout)
  local column, at, known = csv.column(layout, VERDICT), layout.column, {}
  local are_counts = column == at.failures
  return function(cells, line)
    local cell = cells[column]
    known[cell] = known[cell] or verdict_of(cell, column == at.passed)
      or input:fail(line, "'%s' is no verdict; expected pass, fail, skip, 0 or 1", cell)
    if not are_counts or known[cell] ~= "pass" then
      return known[cell]
    elseif (tonumber(cells[at.errors] or "") or 0) > 0 then
      return "fail"
    end
    local count = tonumber(cells[at.count] or "")
    return count and count == tonumber(cells[at.skipped] or "") and "skip" or "pass"
  end
end

---The decimal mark is that of the whole file, so the durations have a pass of their own.
---@param input ordo.Source
---@param layout ordo.CsvLayout
---@return fun(cells: string[], line: integer): number?
local function duration_reader(input, layout)
  local column = csv.column(layout, DURATION)
  local parse = column and numbers.parser(input, layout.separator, function(visit)
    for cells, line in csv.rows(input, layout) do
      visit(cells[column], line)
    end
  end)
  return function(cells, line)
    local cell = cells[column]
    return parse and not numbers.is_missing(cell)
      and (parse(cell) or input:fail(line, "'%s' in column 'duration' is not a number", cell))
      or nil
  end
end

---Numbered builds go by number, others by their first date, and failing that as the file has them.
---@param input ordo.Source
---@param builds ordo.Build[]
---@param lines integer[]
---@return integer[]? order
local function oldest_first(input, builds, lines)
  local ids, times, numbered = {}, {}, true
  for i, build in ipairs(builds) do
    ids[i], times[i] = build.id, build.date
    numbered = numbered and build.id:find "^%d+$" ~= nil
  end
  return (numbered or times[1]) and dates.order(input, numbered and ids or times, lines) or nil
end

---Reads the table as a stream, so its size is limited only by the columns' memory.
---@param input ordo.Source
---@param describe? fun(build: ordo.Build) Adds what else is known of a build, given its id.
---@return ordo.History
local function columns(input, describe)
  local layout = layout_of(input)
    or input:fail(nil, "expected a header such as 'run,test,verdict,duration'")
  local test, date = csv.column(layout, TEST), csv.column(layout, DATE)
  local id_column = csv.column(layout, CYCLE) or date
  local verdict_in, seconds_in = verdict_reader(input, layout), duration_reader(input, layout)
  local builder, builds, lines, number_of, spelt = history.builder(), {}, {}, {}, {}
  for cells, line in csv.rows(input, layout) do
    local id, name = cells[id_column], cells[test]
    if id == "" or name == "" then
      if not csv.is_remark(input, cells, line, not builds[1] and id == name) then
        input:fail(line, "the row lacks its test or run")
      end
    else
      if not number_of[id] then
        builds[#builds + 1], lines[#lines + 1] = { id = id, date = cells[date] }, line
        number_of[id] = builder:build(builds[#builds])
      end
      spelt[name] = spelt[name] or test_name(name)
      builder:add(number_of[id], spelt[name], verdict_in(cells, line), seconds_in(cells, line))
    end
  end
  for _, build in ipairs(describe and builds or {}) do
    assert(describe)(build)
  end
  return builder:finish(oldest_first(input, builds, lines))
end

---@param input ordo.Source
---@return ordo.Run[]
local function runs(input)
  local read, rows = columns(input), 0
  return lists.map(lists.range(#read), function(build)
    local run = read:run(build)
    rows = rows + #run.tests
    csv.check_size(input, rows, rows, 1)
    return {
      tests = run.tests, verdicts = run.verdicts, traces = run.traces,
      durations = lists.map(run.durations, function(seconds) return seconds or 0 end),
    }
  end)
end

---@class ordo.HistoryFormat: ordo.Format
return {
  holds = "history",
  recognises = function(input) return layout_of(input) ~= nil end,
  read = runs,
  columns = columns,
}
