---Python as a language to measure (see ../languages.lua), and what its sources make builds with.
local suites = require "ordo.collect.python.suites"
local swaps = require "ordo.collect.python.swaps"
local tools = require "ordo.collect.python.tools"

---@class ordo.collect.Request
---@field python string? The interpreter's version, such as "3.11".
---@field with string[]? What pip is to install beside a Python project.

---@class ordo.collect.Job
---@field interpreter ordo.collect.Interpreter
---@field with string[]

---@class ordo.collect.Where
---@field interpreters string[]?
---@field pythons table<string, ordo.collect.Interpreter>? Those that have been asked about.

local python = {
  TOOLS = tools.VERSIONS,
  tests = suites.tests,
  run = suites.run,
  coverage = require "ordo.collect.python.coverage".measure,
  executed = swaps.executed_modules,
  swap = swaps.each_module,
  try_faults = swaps.try_faults,
  without_messages = require "ordo.collect.python.journal".without_messages,
  test_class = require "ordo.data".names.test_class,
  examine = require "ordo.collect.python.examine",

  build = require "ordo.collect.python.build",
  tools = tools,
}

---@param job ordo.collect.Job
---@param where ordo.collect.Where
function python.equip(job, where)
  job.interpreter = tools.interpreter(where, job.python)
  job.runtime, job.tools = job.interpreter.version, tools.versions_for(job.interpreter.version)
end

---@param job ordo.collect.Job
---@param suite ordo.collect.PythonSuite
---@param tests string[]
---@return table<string, ordo.collect.Result>
function python.rerun(job, suite, tests)
  return (suites.run_once(job, suite, { tests = tests }))
end

return python
