---Gathers JUnit reports into runs.
---
---Surefire writes a file for each class and a folder for each module, and pytest one file for
---each run. So reports, taken in order, belong to one run until a test comes up again.
local dates = require "ordo.read.dates"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local junit = require "ordo.read.formats.junit"
local run = require "ordo.data".run
local source = require "ordo.read.source"
local text = require "ordo.util".text

local reports = {}

local DEEPEST_FOLDER = 8

---@class ordo.JunitReport
---@field run ordo.Run
---@field started? number
---@field position integer By path.

---@param path string
---@param found ordo.JunitReport[]
---@param depth integer
local function gather(path, found, depth)
  if not files.is_folder(path) then
    local input = source.file(path)
    if depth > 0 and not junit.recognises(input) then
      return
    end
    local result, facts = junit.read(input, {})
    found[#found + 1] = {
      run = result, position = #found + 1,
      started = facts and facts.started and dates.moment(facts.started),
    }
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
      gather(path .. "/" .. name, found, depth + 1)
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

---@param whole ordo.Run
---@param part ordo.Run
local function append(whole, part)
  for i, test in ipairs(part.tests) do
    run.add(whole, test, part.verdicts[i], part.durations[i], part.traces[i])
  end
end

---The runs that some reports, or folders of them, describe.
---@param paths string[]
---@return ordo.Run[] runs Oldest first.
---@return integer files
function reports.runs(paths)
  local found, runs, seen = {}, {}, {}
  for _, path in ipairs(paths) do
    local before = #found
    gather(path, found, 0)
    if #found == before then
      fail("%s: the folder holds no JUnit XML report", path)
    end
  end
  sort_by_time(found)
  for _, report in ipairs(found) do
    local starts_run = #runs == 0
    for _, test in ipairs(report.run.tests) do
      starts_run = starts_run or seen[test]
    end
    if starts_run then
      runs[#runs + 1], seen = run.new(), {}
    end
    for _, test in ipairs(report.run.tests) do
      seen[test] = true
    end
    append(runs[#runs], report.run)
  end
  return runs, #found
end

---One run with the latest result of each test.
---@param runs ordo.Run[] Oldest first.
---@return ordo.Run
function reports.latest(runs)
  local last_run, merged = {}, run.new()
  for _, each in ipairs(runs) do
    for _, test in ipairs(each.tests) do
      last_run[test] = each
    end
  end
  for _, each in ipairs(runs) do
    for i, test in ipairs(each.tests) do
      if last_run[test] == each then
        run.add(merged, test, each.verdicts[i], each.durations[i], each.traces[i])
      end
    end
  end
  return merged
end

return reports
