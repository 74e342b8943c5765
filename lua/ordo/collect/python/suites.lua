---The tests of a build, and what they do on its own code or another build's.
local exclusion = require "ordo.collect.exclusion"
local fail = require "ordo.util".fail
local launch = require "ordo.collect.python.launch"
local linkage = require "ordo.collect.python.linkage"
local lists = require "ordo.util".lists
local outline = require "ordo.collect.python.outline"
local steps = require "ordo.collect.steps"

local suites = {}

---@param job ordo.collect.Job
---@return fun(test: string): boolean is_excluded By its own name, its class's or its file's.
local function excluder(job)
  local matches = exclusion.matcher(job.exclude)
  return function(test)
    return matches(test) or matches(test:match "^(.*)::") or matches(test:match "^(.-)::")
  end
end

---The tests that pytest finds in a build.
---@param job ordo.collect.Job
---@param tested ordo.collect.PythonBuild
---@return string[] tests Sorted.
---@return string[] unloadable Files that could not be searched.
function suites.tests(job, tested)
  local suite = { tests = tested, main = tested }
  local result = steps.of_suite(job, suite, "discovery", "", function()
    local outcome = launch.run(job, suite, {})
    local is_excluded = excluder(job)
    local tests = lists.filter(outcome.found or {}, function(test)
      return test:find "::" and not is_excluded(test)
    end)
    if #tests == 0 then
      local said = outcome.problems[1] and outcome.problems[1].trace or outcome.output
      fail("found no tests in %s: check that its source holds them, and name what they import "
        .. "with --with\npytest said: %s", tested.place, said:sub(-2000):match "^%s*(.-)%s*$")
    end
    table.sort(tests)
    local unloadable = lists.map(outcome.problems, function(problem) return problem.node end)
    return { tests = tests, unloadable = unloadable }
  end)
  return result.tests, result.unloadable
end

---The result of a test that pytest did not find.
---@param outcome ordo.collect.PytestOutcome
---@param test string
---@return ordo.collect.Result
local function unfound(outcome, test)
  if not outcome.found then
    -- pytest did not finish its search, as when a conftest.py cannot be imported.
    local verdict = outcome.ending == "exit" and "fail" or outcome.ending
    return { verdict = verdict, seconds = 0, trace = outcome.output }
  end
  for _, problem in ipairs(outcome.problems) do
    local node = problem.node
    if node == "." or test:sub(1, #node) == node and test:find("^[:/]", #node + 1) then
      return { verdict = "fail", seconds = 0, trace = problem.trace }
    end
  end
  return { verdict = "skip", seconds = 0 }
end

---Moves what one process did into `results`.
---@param outcome ordo.collect.PytestOutcome
---@param pending string[]
---@param results table<string, ordo.collect.Result>
---@return string[] pending The tests that it found and did not reach.
local function settle(outcome, pending, results)
  local found, left = lists.set(outcome.found or {}), {}
  for _, test in ipairs(pending) do
    if test == outcome.running then
      results[test] = { verdict = outcome.ending, seconds = 0 }
    elseif outcome.results[test] then
      results[test] = outcome.results[test]
    elseif found[test] then
      left[#left + 1] = test
    else
      results[test] = unfound(outcome, test)
    end
  end
  if #left == #pending then fail("pytest ran no test:\n%s", outcome.output:sub(-2000)) end
  return left
end

---@param job ordo.collect.Job
---@param suite ordo.collect.PythonSuite
---@param results table<string, ordo.collect.Result> Failures that are linkage errors get that
---verdict, and traces lose the path of Python's library.
local function judge_traces(job, suite, results)
  local is_linkage = suite.tests ~= suite.main
    and linkage.judge(outline.of(job, suite.tests), outline.of(job, suite.main))
  local standard_library = job.interpreter.standard_library:gsub("%p", "%%%0")
  for _, result in pairs(results) do
    if result.trace then
      result.trace = result.trace:gsub(standard_library .. "/", "PYTHON/")
      if is_linkage and is_linkage(result.trace) then result.verdict = "linkage" end
    end
  end
end

---Runs tests once, and starts another process whenever one hangs, exits or kills Python.
---@param job ordo.collect.Job
---@param suite ordo.collect.PythonSuite
---@param plan ordo.collect.PytestPlan
---@return table<string, ordo.collect.Result> results
---@return table<string, table<string, number[]>> lines
function suites.run_once(job, suite, plan)
  local results, lines, pending = {}, {}, plan.tests or {}
  while #pending > 0 do
    local outcome = launch.run(job, suite, {
      tests = pending, cover = plan.cover, explain = plan.explain, overlay = plan.overlay,
    })
    for test, ran in pairs(outcome.lines) do lines[test] = ran end
    pending = settle(outcome, pending, results)
  end
  judge_traces(job, suite, results)
  return results, lines
end

---Runs a whole suite under coverage.py. A test that fails there is run again alone and without it,
---since an earlier failure may have broken it, and tracing disturbs tests that trace themselves.
---@param job ordo.collect.Job
---@param suite ordo.collect.PythonSuite
---@return table<string, ordo.collect.Result> results
---@return table<string, table<string, number[]>> lines What each test ran of each module.
function suites.run(job, suite)
  local tests = suites.tests(job, suite.tests)
  local run = steps.of_suite(job, suite, "run", "", function()
    local results, lines = suites.run_once(job, suite, { tests = tests, cover = true })
    local failed = lists.filter(tests, function(test) return results[test].verdict == "fail" end)
    local untraced = suites.run_once(job, suite, { tests = failed, explain = true })
    for test, result in pairs(untraced) do
      results[test].verdict, results[test].trace = result.verdict, result.trace
    end
    return { results = results, lines = lines }
  end)
  return run.results, run.lines
end

return suites
