---One pytest process, in a scratch copy of one build's tree that holds another build's code.
local build = require "ordo.collect.python.build"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local journal = require "ordo.collect.python.journal"
local json = require "ordo.util".json
local lists = require "ordo.util".lists
local process = require "ordo.util".process
local system = require "ordo.core.system"
local tools = require "ordo.collect.python.tools"

---@class ordo.collect.PythonSuite: ordo.collect.Suite
---@field tests ordo.collect.PythonBuild
---@field main ordo.collect.PythonBuild

---@class ordo.collect.PytestPlan
---@field tests string[]? Without them, pytest only searches.
---@field cover boolean? Without it, each test runs in its own fork of the process.
---@field explain boolean? Have failed assertions show their values, which slows the start.
---@field overlay table<string, string>? Modules to put in, each with the folder that has it.

---@class ordo.collect.PytestOutcome: ordo.collect.PytestRecord
---@field ending "timeout"|"exit"|"crash"
---@field output string
---@field lines table<string, table<string, number[]>> What each test ran of each module.

local launch = {}

-- Starting Python and importing a test file may take longer than a test is allowed to.
local LEAST_SECONDS_TO_SEARCH = 60

-- A project's `addopts` tend to ask for plugins, or to stop early. Its `filterwarnings` would turn
-- a new deprecation into a failure.
local PYTEST = {
  "-m", "pytest", "-p", "ordo_plugin", "--rootdir=.", "--basetemp=../pytest", "--quiet",
  "--tb=native", "--color=no", "--no-summary", "--continue-on-collection-errors",
  "--override-ini=addopts=", "--override-ini=filterwarnings=",
}

---@param job ordo.collect.Job
---@param suite ordo.collect.PythonSuite
---@param plan ordo.collect.PytestPlan
---@param folder string
---@return string root Where the code is.
local function lay_out(job, suite, plan, folder)
  local root = folder .. "/project/" .. suite.tests.root
  if job.test_files then build.copy(job, job.test_files, folder .. "/project") end
  build.copy(job, suite.tests.tests, folder .. "/project")
  build.copy(job, suite.main.code, root)
  for module, code in pairs(plan.overlay or {}) do
    files.write(root .. module, files.read(code .. "/" .. module))
    -- Python would trust the compiled module if both had the same size and time.
    local package, stem = (root .. module):match "^(.*)/(.*)%.py$"
    local tag = "cpython-" .. job.runtime:gsub("%.", "")
    os.remove(("%s/__pycache__/%s.%s.pyc"):format(package, stem, tag))
  end
  files.make_folder(folder .. "/home")
  -- Without this, a project that has no settings would get those of a folder above the workspace.
  files.write(folder .. "/pytest.ini", "[pytest]\n")
  files.write(folder .. "/ordo/ordo_plugin.py", host.resource "host/python/collect_plugin.py")
  local cover = plan.cover and lists.map(suite.main.modules, function(module)
    return "*/project/" .. suite.tests.root .. module
  end)
  local for_plugin = json.object { tests = plan.tests, cover = cover }
  files.write(folder .. "/ordo/plan.json", json.encode(for_plugin))
  return root
end

---@param job ordo.collect.Job
---@param suite ordo.collect.PythonSuite
---@param folder string
---@param root string
---@return table<string, string>
local function environment(job, suite, folder, root)
  local main, tests = suite.main.dependencies, suite.tests.dependencies
  return {
    PYTHONPATH = table.concat({ root, main, tests, folder .. "/ordo" }, ":"),
    PATH = table.concat({ main .. "/bin", tools.programs(job), os.getenv "PATH" }, ":"),
    HOME = folder .. "/home", TMPDIR = folder .. "/home", TZ = job.time_zone,
    LC_ALL = "C.UTF-8",
    PYTHONHASHSEED = "0", PYTHONWARNINGS = "", PYTHONOPTIMIZE = "",
    -- If Python kept no bytecode, it would compile pytest again in each process.
    PYTHONDONTWRITEBYTECODE = "",
    PYTEST_ADDOPTS = "", PYTEST_PLUGINS = "",
    -- The core that Python 3.14 would choose records no contexts.
    COVERAGE_CORE = "ctrace",
  }
end

---@param job ordo.collect.Job
---@param plan ordo.collect.PytestPlan
---@param events file* The journal, while it grows.
---@return fun(): boolean tick True once the journal has been silent for too long.
local function watch(job, plan, events)
  local last_heard, has_begun, begun_count = system.clock(), {}, 0
  return function()
    local news = events:read "a"
    if news ~= "" then last_heard = system.clock() end
    for test in news:gmatch '"event": "start", "test": ([^\n]*)' do
      if not has_begun[test] then has_begun[test], begun_count = true, begun_count + 1 end
    end
    job.progress:tick(begun_count, plan.tests and #plan.tests, "tests")
    local patience = job.timeout
    if begun_count == 0 then patience = math.max(patience, LEAST_SECONDS_TO_SEARCH) end
    return system.clock() - last_heard > patience
  end
end

---Runs a plan in one process, until it is done or a test hangs or ends the process.
---@param job ordo.collect.Job
---@param suite ordo.collect.PythonSuite
---@param plan ordo.collect.PytestPlan
---@return ordo.collect.PytestOutcome
function launch.run(job, suite, plan)
  local scratch <close> = job.workspace:scratch()
  local folder = scratch.path
  local root = lay_out(job, suite, plan, folder)
  local events <close> = files.open(folder .. "/ordo/journal", "w+b")
  local command = { tools.programs(job) .. "/python", table.unpack(PYTEST) }
  if not plan.explain then table.insert(command, "--assert=plain") end
  local ended = process.run(command, {
    folder = folder .. "/project", environment = environment(job, suite, folder, root),
    tick = watch(job, plan, events),
  })
  -- A journal that could not be written must not be mistaken for tests that exit.
  if (ended.output .. ended.errors):find "INTERNALERROR>" then
    fail("pytest broke down on the tests of %s:\n%s", suite.tests.place,
      (ended.output .. ended.errors):sub(-2000))
  end
  events:seek "set"
  local outcome = journal.read(events:lines "L") --[[@as ordo.collect.PytestOutcome]]
  outcome.output, outcome.lines, outcome.ending = ended.output .. ended.errors, {}, "exit"
  if ended.timed_out then
    outcome.ending = "timeout"
  elseif ended.code > 128 then
    outcome.ending = "crash"
  end
  if files.is_file(folder .. "/ordo/coverage") then
    outcome.lines = tools.script(job, "lines", { folder .. "/ordo/coverage" }, { folder = root })
  end
  return outcome
end

return launch
