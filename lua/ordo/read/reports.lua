---Gathers JUnit reports into runs.
---
---Surefire writes a file for each class and a folder for each module, and pytest one file for
---each run. So reports, taken in order, belong to one run until a test comes up again, other than
---in a rerun of its class or in another module.
local dates = require "ordo.read.dates"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local history = require "ordo.data".history
local junit = require "ordo.read.formats.junit"
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local run = require "ordo.data".run
local source = require "ordo.read.source"
local text = require "ordo.util".text

local reports = {}

local DEEPEST_FOLDER, ROWS_AT_ONCE = 8, 1000
local LONGEST_RUN_SECONDS = 3600

-- How a packed history says that a test has no duration.
local UNTIMED = -1.0
local CODES = { skip = 1, pass = 2, fail = 3 }

---@class ordo.JunitReport
---@field tests string Their numbers. This and the next two are packed as a history takes them.
---@field verdicts string
---@field seconds string
---@field traces { [1]: integer, [2]: string }[] A test's number, and a trace of it.
---@field started? number
---@field position integer By path.
---@field folder? string Its folder, if that has a report for each class, as Surefire's does.
---@field class string Of its first test.
---@field module? string
---@field session? string When Maven started.

---@param option string Of `string.pack`.
---@param numbers number[]
---@return string
local function packed(option, numbers)
  local pieces = {}
  for first = 1, #numbers, ROWS_AT_ONCE do
    local count = math.min(ROWS_AT_ONCE, #numbers - first + 1)
    pieces[#pieces + 1] =
      ("<" .. option:rep(count)):pack(table.unpack(numbers, first, first + count - 1))
  end
  return table.concat(pieces)
end

---A folder's name without its numbers and hashes. Folders that differ only in those, such as
---build-7 and build-8, are taken to hold different builds of one module.
---@param folder string
---@return string
local function without_build(folder)
  -- In a name such as module-2, the number is part of the module's name.
  if folder:find "%f[^/\0]mod[^/]*$" then
    return folder
  end
  return (folder:gsub("%x*%d%x*", ""))
end

---The module that a report is about: as Surefire records it, or else the folder around the build
---tool's own.
---@param input ordo.Source
---@return string?
local function module_of(input)
  local folder = input.head:match '<property name="basedir" value="[^"]-([^"/\\]*)"'
    or input.path:match "([^/]*)/target/%l+%-reports/"
    or input.path:match "([^/]*)/build/test%-results/"
  return folder and without_build(folder)
end

---@param input ordo.Source
---@param builder ordo.HistoryBuilder
---@return ordo.JunitReport
local function read_report(input, builder)
  local result, facts = junit.read(input, {})
  local store, numbers, codes, traces = builder.store, {}, {}, {}
  local known, tests, verdicts = store.numbers, result.tests, result.verdicts
  local seconds = result.durations
  for row = 1, #tests do
    numbers[row], codes[row] = known[tests[row]] or store:number(tests[row]), CODES[verdicts[row]]
    seconds[row] = seconds[row] or UNTIMED
    if result.traces[row] then
      traces[#traces + 1] = { numbers[row], result.traces[row] }
    end
  end
  local folder, name = files.split(input.path)
  local class = "TEST-" .. names.outer_class(names.test_class(tests[1] or "?"))
  return {
    tests = packed("I4", numbers), verdicts = packed("B", codes),
    seconds = packed("d", seconds), traces = traces, position = 0, class = class,
    started = facts and facts.started and dates.moment(facts.started),
    folder = name:sub(1, #class) == class and folder or nil, module = module_of(input),
    session = input.head:match " (%d+%-%d+%-%d+T[%d_-]+)%-jvmRun%d",
  }
end

---@param path string
---@param visit fun(input: ordo.Source)
---@param depth integer
local function each_report(path, visit, depth)
  if not files.is_folder(path) then
    local input = source.file(path)
    if depth == 0 or junit.recognises(input) then
      visit(input)
    end
  elseif depth < DEEPEST_FOLDER then
    local entries = {}
    for _, name in ipairs(files.list(path)) do
      local wanted = name:lower():find "%.xml$" or name:lower():find "%.xml%.gz$"
        or files.is_folder(path .. "/" .. name)
      if wanted and name:sub(1, 1) ~= "." then
        entries[#entries + 1] = name
      end
    end
    table.sort(entries, text.naturally_before)
    for _, name in ipairs(entries) do
      each_report(path .. "/" .. name, visit, depth + 1)
    end
  end
end

---Sorts by the time of each report, if all have one.
---@param found ordo.JunitReport[]
local function sort_by_time(found)
  for _, report in ipairs(found) do
    if not report.started then
      return
    end
  end
  table.sort(found, function(a, b)
    if a.started ~= b.started then
      return a.started < b.started
    end
    return a.position < b.position
  end)
end

---Whether two folders have classes of their own, and more of those than of shared ones.
---@param first table<string, true>
---@param second table<string, true>
---@return boolean
local function mostly_differ(first, second)
  local counts = { first = 0, second = 0, both = 0 }
  for class in pairs(first) do
    local where = second[class] and "both" or "first"
    counts[where] = counts[where] + 1
  end
  for class in pairs(second) do
    counts.second = counts.second + (first[class] and 0 or 1)
  end
  return counts.first > 0 and counts.second > 0 and counts.first + counts.second > counts.both
end

---Gives a module to the reports that were copied out of theirs. Each folder counts as a module of
---its own, unless it has much the same classes as the folder before it: then it is another run.
---@param found ordo.JunitReport[]
local function guess_modules(found)
  local unplaced = lists.filter(found, function(report)
    return report.folder and not report.module
  end)
  local groups, folders = lists.groups(unplaced, function(report) return report.folder end)
  local module, before = "", {}
  for i, folder in ipairs(folders) do
    local own = lists.pick(unplaced, groups[i])
    local classes = lists.set(lists.map(own, function(report) return report.class end))
    if i == 1 or mostly_differ(before, classes) then
      module = without_build(folder)
    end
    for _, report in ipairs(own) do
      report.module = module
    end
    before = classes
  end
end

---Whether one run may have written both of two reports that share a test.
---@param first ordo.JunitReport
---@param second ordo.JunitReport
---@return boolean
local function of_one_run(first, second)
  if first.session and second.session then
    return first.session == second.session
  elseif first.started and second.started
    and math.abs(second.started - first.started) > LONGEST_RUN_SECONDS then
    return false
  end
  local is_rerun = first.folder ~= nil and first.folder == second.folder
  local in_two_modules = first.module ~= nil and second.module ~= nil
    and first.module ~= second.module
  return is_rerun or in_two_modules
end

---@param found ordo.JunitReport[] Oldest first.
---@return integer[] starts The first report of each run.
local function run_starts(found)
  local starts, last_report = { 1 }, {}
  for i, report in ipairs(found) do
    local repeats = false
    for at = 1, #report.tests, 4 do
      local test = ("<I4"):unpack(report.tests, at)
      local last = last_report[test] or 0
      repeats = repeats
        or last >= starts[#starts] and last < i and not of_one_run(found[last], report)
      last_report[test] = i
    end
    if repeats then
      -- The new run may have begun earlier, with reports in this folder on classes that are new and
      -- so repeat no test.
      local start = i
      while report.folder and start - 1 > starts[#starts]
        and found[start - 1].folder == report.folder and of_one_run(found[start - 1], report) do
        start = start - 1
      end
      starts[#starts + 1] = start
    end
  end
  return starts
end

---The runs that some reports, or folders of them, describe.
---@param paths string[]
---@return ordo.History runs
---@return integer files
---@return boolean of_pytest Whether pytest wrote them all.
function reports.runs(paths)
  local builder, found, of_pytest = history.builder(), {}, true
  for _, path in ipairs(paths) do
    local before = #found
    each_report(path, function(input)
      found[#found + 1] = read_report(input, builder)
      found[#found].position = #found
      of_pytest = of_pytest and input.head:find '<testsuite [^>]-name="pytest"' ~= nil
    end, 0)
    if #found == before then
      fail("%s: the folder holds no JUnit XML report", path)
    end
  end
  guess_modules(found)
  sort_by_time(found)
  local starts = found[1] and run_starts(found) or {}
  for number, start in ipairs(starts) do
    local build = builder:build()
    for i = start, (starts[number + 1] or #found + 1) - 1 do
      local report = found[i]
      builder:add_packed(build, report.tests, report.verdicts, report.seconds)
      for _, trace in ipairs(report.traces) do
        builder.store:add_trace(build, trace[1], trace[2])
      end
    end
  end
  return builder:finish(), #found, of_pytest
end

---One run with the latest result of each test.
---@param runs ordo.History
---@return ordo.Run
function reports.latest(runs)
  local last_build, newest_first, merged = {}, {}, run.new()
  local unseen = #runs:tests()
  for build = #runs, 1, -1 do
    if unseen == 0 then
      break
    end
    local results, rows = runs:run(build), {}
    for row, test in ipairs(results.tests) do
      if not last_build[test] then
        last_build[test], unseen = build, unseen - 1
      end
      if last_build[test] == build then
        rows[#rows + 1] = row
      end
    end
    newest_first[#newest_first + 1] = { results = results, rows = rows }
  end
  for position = #newest_first, 1, -1 do
    local each = newest_first[position].results
    for _, row in ipairs(newest_first[position].rows) do
      run.add(merged, each.tests[row], each.verdicts[row], each.durations[row], each.traces[row])
    end
  end
  return merged
end

return reports
