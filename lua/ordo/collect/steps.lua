---Steps of the workspace that run a suite.
local steps = {}

---One build's tests on one build's code. Builds with the same tests share their runs.
---@param tests ordo.collect.Build
---@param main ordo.collect.Build
---@return ordo.collect.Suite
function steps.suite(tests, main)
  return { tests = tests.same_tests_as or tests, main = main }
end

---Does a step whose result depends on running a suite. The step is done again if the suite, or
---any setting that can change a verdict, is not the same as before.
---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param name string
---@param inputs string Whatever else the result depends on.
---@param perform fun(folder: string): any
---@return any result
---@return string folder
function steps.of_suite(job, suite, name, inputs, perform)
  local place = ("%s/tests-of-%s/%s"):format(suite.main.place, suite.tests.version, name)
  return job.workspace:step(place, table.concat({
    suite.tests.identity, suite.main.identity, job.runtime, ("%g"):format(job.timeout),
    job.time_zone, job.test_files_checksum or "", table.concat(job.exclude, " "), inputs,
  }, "\n"), perform)
end

return steps
