---What every language does with a suite: keep its results, and leave out tests.
local steps = {}

---One build's tests on one build's code. Builds with the same tests share their runs.
---@param tests ordo.collect.Build
---@param main ordo.collect.Build
---@return ordo.collect.Suite
function steps.suite(tests, main)
  return { tests = tests.same_tests_as or tests, main = main }
end

---A step whose result depends on running a suite.
---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param name string
---@param inputs string Those of this step alone.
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

---@param patterns string[] Classes or tests, in which `*` stands for any text.
---@return fun(name: string): boolean is_excluded True too for the tests of an excluded class.
function steps.excluder(patterns)
  local exact, wild = {}, {}
  for _, pattern in ipairs(patterns) do
    if pattern:find("*", 1, true) then
      table.insert(wild, "^" .. pattern:gsub("%p", "%%%0"):gsub("%%%*", ".*") .. "$")
    else
      exact[pattern] = true
    end
  end
  return function(name)
    local class = name:match "^[^#]*"
    for _, pattern in ipairs(wild) do
      if name:find(pattern) or class:find(pattern) then return true end
    end
    return exact[name] or exact[class] or false
  end
end

return steps
