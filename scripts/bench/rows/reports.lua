-- Reading other tools' reports, beside their parsers alone, and joining names.
local inputs = require "bench.inputs"
local measure = require "bench.measure"
local ordo = require "ordo"
local project = require "bench.project"
local writers = require "bench.reports"

---@type table<string, bench.Row>
local rows = {}

local MB = 1000000
local REPORTS = {
  { "PIT's mutations with first killers", writers.first_killers, 500, "xmlwf" },
  { "PIT's mutations with all killers", writers.all_killers, 500, "xmlwf" },
  { "PIT's coverage", writers.blocks, 500, "xmlwf" },
  { "coverage.py's JSON of 50,000 tests", writers.contexts, 500, "json_verify -q <" },
  { "JUnit XML", writers.cases, 50, "xmlwf" },
}

---The cheaper of two runs of each command. They take turns, so that all meet the same noise.
---@param settings bench.Settings
---@param ... string
---@return bench.Usage ...
local function cheapest(settings, ...)
  local best = {}
  for _ = 1, 2 do
    for i, command in ipairs { ... } do
      local usage = measure.usage(command, settings)
      best[i] = best[i] and best[i].cpu_seconds < usage.cpu_seconds and best[i] or usage
    end
  end
  return table.unpack(best)
end

---@param ours bench.Usage
---@param theirs bench.Usage
---@return string
local function beside(ours, theirs)
  return ("%s, %.1f times as long; %s MB"):format(measure.duration(ours.cpu_seconds),
    ours.cpu_seconds / theirs.cpu_seconds, measure.figure(ours.bytes / MB))
end

function rows.reports(report, settings)
  for _, each in ipairs(REPORTS) do
    local label, write, megabytes, check = table.unpack(each)
    local file <close> = inputs.scratch_file(function(file) write(file, megabytes * MB) end)
    local path = measure.quoted(file.path)
    local theirs, ours =
      cheapest(settings, check .. " " .. path, measure.quoted(settings.ordo) .. " inspect " .. path)
    report(("Reading %s, %d MB, synthetic"):format(label, megabytes),
      "`" .. check:match "%S+" .. "`", beside(ours, theirs))
  end
end

function rows.runs(report, settings)
  local folder <close> = inputs.scratch_folder()
  project(folder.path .. "/project",
    { tests = 5000, cases = 0, units = 5000, files = 100, runs = 300, faults = 1 })
  local runs = measure.quoted(folder.path .. "/project/reports")
  local theirs, ours = cheapest(settings, "xmlwf " .. runs .. "/*",
    measure.quoted(settings.ordo) .. " prioritize --reports " .. runs)
  report("Ordering by 300 runs of 5,000 tests as JUnit XML, synthetic", "`xmlwf`",
    beside(ours, theirs))
end

---@param count integer
---@param form string
---@return string[]
local function numbered(count, form)
  return ordo.lists.map(ordo.lists.range(count), function(number) return form:format(number) end)
end

---@param count integer
---@return bench.Task
local function joining_cases(count)
  local suite = numbered(count, "tests/test_a.py::test_many[%d]")
  local cells = ordo.matrix(ordo.lists.map(suite, function() return { 1 } end),
    { tests = numbered(count, "test_a#test_many[%d]") })
  return { run = function() assert(cells:align(suite):about().matched == count) end }
end

---@param count integer
---@return bench.Task
local function joining_files(count)
  local units = numbered(count, "src/part%d/__init__.py:1")
  local change = { classes = numbered(count, "/home/ci/shop/src/part%d/__init__.py") }
  return {
    setup = function() return ordo.matrix({ {} }, { units = units }) end,
    run = function(coverage) assert(coverage:within(change)[count]) end,
  }
end

function rows.join(report)
  local function add(label, count, task)
    local small, large = measure.best(task(count // 10), task(count))
    report("Joining " .. label, "a tenth as many",
      ("%s, %.1f times as long"):format(measure.duration(large), large / small))
  end
  add("2,000 files of one base name", 2000, joining_files)
  add("10,000 cases of one function", 10000, joining_cases)
end

return rows
