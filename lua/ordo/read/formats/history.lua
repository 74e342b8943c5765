---A table with a row for each time that a test ran, as RETECS and CI exports have.
local csv = require "ordo.read.csv"
local dates = require "ordo.read.dates"
local names = require "ordo.data".names
local numbers = require "ordo.read.numbers"
local run = require "ordo.data".run

local TEST = { "test", "testname", "testcase", "testclassname", "name", "testid" }
local CYCLE = { "cycle", "cycleid", "build", "buildid", "buildnumber", "run", "runid", "commit" }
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
    return WORDS[cell:lower()]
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

---@class ordo.Cycle
---@field id string
---@field date? string
---@field line integer
---@field run ordo.Run

---Numbered cycles go by number, others by their first date, and failing that as the file has them.
---@param input ordo.Source
---@param cycles ordo.Cycle[]
---@return ordo.Run[]
local function oldest_first(input, cycles)
  local ids, times, lines, numbered = {}, {}, {}, true
  for i, cycle in ipairs(cycles) do
    ids[i], times[i], lines[i] = cycle.id, cycle.date, cycle.line
    numbered = numbered and cycle.id:find "^%d+$" ~= nil
  end
  local order = (numbered or times[1]) and dates.order(input, numbered and ids or times, lines)
  local runs = {}
  for i = 1, #cycles do
    runs[i] = cycles[order and order[i] or i].run
  end
  return runs
end

---@type ordo.Format
local format = {
  holds = "history",

  recognises = function(input) return layout_of(input) ~= nil end,

  read = function(input)
    local layout = layout_of(input)
      or input:fail(nil, "expected a header such as 'run,test,verdict,duration'")
    local text = csv.read(input, layout)
    local test, verdict = csv.column(layout, TEST), csv.column(layout, VERDICT)
    local date, duration = csv.column(layout, DATE), csv.column(layout, DURATION)
    local cycle_column = csv.column(layout, CYCLE) or date
    local times = {}
    for row, cells in ipairs(text.rows) do
      times[row] = cells[duration] or ""
    end
    local seconds = numbers.column(input, layout.separator, times, text.lines, "duration")

    local cycles, by_id = {}, {}
    for row, cells in ipairs(text.rows) do
      local id, line = cells[cycle_column], text.lines[row]
      if id == "" or cells[test] == "" then
        input:fail(line, "the row lacks its test or run")
      end
      if not by_id[id] then
        by_id[id] = { id = id, date = cells[date], line = line, run = run.new() }
        cycles[#cycles + 1] = by_id[id]
      end
      local outcome = verdict_of(cells[verdict], verdict == layout.column.passed)
        or input:fail(line, "'%s' is no verdict; expected pass, fail, skip, 0 or 1", cells[verdict])
      run.add(by_id[id].run, test_name(cells[test]), outcome --[[@as string]], seconds[row] or nil)
    end
    return oldest_first(input, cycles)
  end,
}

return format
