---Reads a file for a purpose, and refuses one that holds something else.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local history = require "ordo.data".history
local incidence = require "ordo.read.incidence"
local junit = require "ordo.read.formats.junit"
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local reading = require "ordo.read.reading"
local reports = require "ordo.read.reports"
local run = require "ordo.data".run
local say = require "ordo.util".say
local source = require "ordo.read.source"

local wanted = {}

local DESCRIPTIONS = {
  coverage = "coverage", faults = "faults", matrix = "a matrix", metrics = "metrics",
  warnings = "warnings", run = "test results", history = "test results", change = "a change",
  order = "a list of tests", subject = "a subject", corpus = "a corpus", results = "results",
}
local EXAMPLES = {
  coverage = "GZoltar, coverage.py, lcov, PIT's linecoverage.xml, or a table headed 'test,unit'",
  faults = "PIT's mutations.xml, Major's killMap.csv, JUnit XML, or a table headed 'test,fault'",
  warnings = "SpotBugs, PMD or SARIF",
  metrics = "CSV or ARFF",
  change = "a unified diff",
  order = "a name on each line",
  history = "JUnit XML, or a table headed 'run,test,verdict,duration'",
}

---Reads whatever a file holds, and prints any warnings on standard error.
---@param path string
---@param options? ordo.ReadOptions
---@return ordo.Reading
function wanted.anything(path, options)
  local read = reading.of(path, options)
  for _, note in ipairs(read.notes) do
    say.warning("%s", note)
  end
  return read
end

---@param read ordo.Reading
---@param purpose ordo.Contents
---@return any never
local function refuse(read, purpose)
  return fail("%s: expected %s (%s), but found %s in the format '%s'", read.path,
    DESCRIPTIONS[purpose], EXAMPLES[purpose], DESCRIPTIONS[read.holds], read.format)
end

---@param purpose "coverage"|"warnings"|"metrics"|"change"
---@param path string
---@param options? ordo.ReadOptions
---@return ordo.Reading
function wanted.only(purpose, path, options)
  local read = wanted.anything(path, options)
  local fits = read.holds == purpose or purpose == "coverage" and read.holds == "matrix"
  return fits and read or refuse(read, purpose)
end

---@param results ordo.Run
---@param failures "each"|"one"
---@return ordo.Matrix
local function faults_of_run(results, failures)
  local faults = incidence.new()
  for i, test in ipairs(results.tests) do
    local row = faults.tests:number(test)
    if run.failed(results.verdicts[i]) then
      faults:add(row, faults.units:number(failures == "one" and "fault" or test))
    end
  end
  return faults:matrix()
end

---Reads faults: a matrix of them, the failures of a run, or a list of one fault's triggers.
---@param path string
---@param options ordo.ReadOptions
---@return ordo.Reading
function wanted.faults(path, options)
  local read = wanted.anything(path, options)
  read.run = read.holds == "run" and read.value or read.run
  if read.format == "names" then
    local failing = run.new()
    for _, test in ipairs(read.value) do
      run.add(failing, names.java.test(test), "fail")
    end
    read.value, read.holds = faults_of_run(failing, options.failures or "one"), "faults"
  end
  local has_matrix = read.holds == "faults" or read.holds == "matrix"
  if read.run and (options.failures or not has_matrix) then
    read.value = faults_of_run(read.run, options.failures or "each")
  elseif not has_matrix then
    refuse(read, "faults")
  end
  read.holds = "faults"
  return read
end

---Reads a list of tests, whose names may look like anything.
---@param path string
---@return ordo.Reading
function wanted.order(path)
  local read = reading.of(path, {}, "names")
  if read.holds == "run" then
    read.run, read.value, read.holds = read.value, read.value.tests, "order"
  end
  if read.holds ~= "order" then
    refuse(read, "order")
  end
  return #read.value > 0 and read or fail("%s: the list of tests is empty", path)
end

---Reads earlier runs. A path that is given twice counts once.
---@param paths string[]
---@return ordo.History
---@return boolean of_pytest Whether pytest wrote them all.
function wanted.history(paths)
  local runs, junit_paths = {}, {}
  for _, group in ipairs((lists.groups(paths, files.absolute))) do
    local path = paths[group[1]]
    if files.is_folder(path) or files.is_file(path) and junit.recognises(source.file(path)) then
      junit_paths[#junit_paths + 1] = path
    else
      local read = wanted.anything(path)
      if read.holds == "history" then
        lists.extend(runs, read.value)
      elseif read.holds == "run" then
        table.insert(runs, read.value)
      else
        table.insert(runs, read.run or refuse(read, "history"))
      end
    end
  end
  local reported, _, of_pytest = reports.runs(junit_paths)
  if runs[1] then
    return history.concatenate { history.of(runs), reported }, false
  end
  return reported, of_pytest
end

return wanted
