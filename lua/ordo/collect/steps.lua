---What every language does with a suite: keep its results, and leave out tests.
local steps = {}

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
    table.concat(job.exclude, " "), inputs,
  }, "\n"), perform)
end

---@param patterns string[] Classes or tests, in which `*` stands for any text.
---@param name string
---@return boolean
function steps.excludes(patterns, name)
  for _, pattern in ipairs(patterns) do
    local whole = "^" .. pattern:gsub("%p", "%%%0"):gsub("%%%*", ".*") .. "$"
    if name:find(whole) or name:match "^[^#]*":find(whole) then return true end
  end
  return false
end

return steps
