---One JVM for a subject's tests: its working folder, its class path and its plan.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local folders = require "ordo.collect.folders"
local jdk = require "ordo.collect.java.jdk"
local journal = require "ordo.collect.java.journal"
local lists = require "ordo.util".lists
local process = require "ordo.util".process
local text = require "ordo.util".text
local tools = require "ordo.collect.java.tools"

---How a JVM differs from a plain one.
---@class ordo.collect.JvmSetting
---@field flags string[]?
---@field instrumented ordo.collect.Instrumented? Runs in the place of the main classes.
---@field coverage string? The file to which its probes' rows are added.

local launch = {}

-- The code with which host/jvm/collect/tests/Journal.java exits when it cannot write.
local CANNOT_RECORD = 74

local JUPITER_ENGINE = "org.junit.jupiter.engine.JupiterTestEngine"
local TESTNG_ENGINE = "org.junit.support.testng.engine.TestNGTestEngine"

---@param suite ordo.collect.Suite
---@return integer? major The version of JUnit's Jupiter that the tests were built with, if any.
local function jupiter_of(suite)
  local major
  for _, path in ipairs(suite.tests.test_libraries) do
    local jar = files.name(path)
    if jar:find "^junit%-jupiter" or jar:find "^junit%-platform" then
      major = math.max(major or 5, tonumber(jar:match "%-(%d+)%.%d") or 5)
    elseif jar:find "jupiter" then
      major = major or 5
    end
  end
  return major
end

---@param suite ordo.collect.Suite
---@return string? class The engine of the JUnit Platform that the tests need, if any.
local function engine_of(suite)
  if jupiter_of(suite) then return JUPITER_ENGINE end
  for _, path in ipairs(suite.tests.test_libraries) do
    if path:find "/testng%-%d[^/]*$" then return TESTNG_ENGINE end
  end
end

---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@return ordo.collect.Tool
local function runner_for(job, suite)
  if (jupiter_of(suite) or 5) < 6 then return "runner" end
  if job.test_jdk.version < 17 then
    fail("the tests of %s use JUnit 6, which needs JDK 17 or later: pass one as the first --java",
      suite.tests.place)
  end
  return "runner6"
end

---Ordo's JUnit and TestNG come before the subject's, because Ordo's runner is written for them.
---What they depend on, such as Hamcrest, comes last, so that the subject's version of it wins.
---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param test_classes string
---@param classes string
---@return string[]
local function class_path(job, suite, test_classes, classes)
  local path, last = { test_classes, classes }, {}
  for _, jar in ipairs(tools.class_path(job, runner_for(job, suite))) do
    table.insert(jar:find "hamcrest[^/]*$" and last or path, jar)
  end
  if engine_of(suite) == TESTNG_ENGINE then
    for _, jar in ipairs(tools.class_path(job, "testng")) do
      table.insert(jar:find "/testng%-[^/]*$" and path or last, jar)
    end
  end
  return lists.joined(path, suite.main.libraries, suite.tests.test_libraries, last)
end

---Fills the tests' working folder, since tests open their resources by relative paths. It looks
---like a Maven project unless the user has given the files.
---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param folder string
---@return string test_classes
local function lay_out(job, suite, folder)
  if job.test_files then
    folders.copy(job.test_files, folder)
  else
    folders.copy(suite.tests.tests, folder .. "/src/test/resources")
  end
  folders.copy(suite.tests.tests, folder .. "/target/test-classes")
  files.make_folder(folder .. "/tmp")
  return folder .. "/target/test-classes"
end

---@param pending ordo.collect.Pending[]
---@param classes string[] The suite's test classes and main classes.
---@param patience number Seconds without progress that count as a hang, where a class has no limit.
---@return string
local function plan_text(pending, classes, patience)
  local lines = {}
  local function add(...) lines[#lines + 1] = table.concat({ ... }, "\t") end
  for _, item in ipairs(pending) do
    local trial = item.trial
    add("trial", trial.mode)
    if trial.overlay then
      for _, folder in ipairs { trial.overlay, classes[1], classes[2], trial.fallback } do
        add("folder", folder)
      end
    end
    for _, batch in ipairs(item.batches) do
      add("class", batch[1].owner, math.ceil((batch[1].limit or patience) * 1000))
      for _, entry in ipairs(batch) do
        if entry.name then add("test", entry.name) end
        if entry.name and entry.address ~= "" then add("address", entry.address) end
      end
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param folder string
---@param setting ordo.collect.JvmSetting
---@return string[] arguments
local function runner_arguments(job, suite, folder, setting)
  local arguments = {
    "-ea", "-Xmx2g", "-Xms256m", "-Djava.awt.headless=true", "-Dfile.encoding=UTF-8",
    "-Duser.timezone=" .. job.time_zone, "-Duser.language=en", "-Duser.country=US",
    "-Dbasedir=" .. folder,
    "-Djava.io.tmpdir=" .. folder .. "/tmp",
    "-Dordo.patience=" .. math.ceil(job.timeout * 1000),
    table.unpack(setting.flags or {}),
  }
  local function add(...) lists.extend(arguments, { ... }) end
  if engine_of(suite) then add("-Dordo.engine=" .. engine_of(suite)) end
  if setting.instrumented then
    local earlier_rows = 0
    for _ in io.lines(setting.coverage) do earlier_rows = earlier_rows + 1 end
    add("-Xbootclasspath/a:" .. setting.instrumented.boot, "-XX:-DontCompileHugeMethods",
      "-Dordo.units=" .. setting.instrumented.unit_count, "-Dordo.coverage=" .. setting.coverage,
      "-Dordo.rows=" .. earlier_rows)
  end
  add("ordo.Runner", "../plan", "../journal")
  return arguments
end

---@param job ordo.collect.Job
---@param pending ordo.collect.Pending[]
---@param events file* The journal, while it grows.
---@return fun() tick Shows how many of the planned classes have begun.
local function follow(job, pending, events)
  local begun, planned = 0, 0
  for _, item in ipairs(pending) do planned = planned + #item.batches end
  return function()
    begun = begun + text.occurrences("\n" .. events:read "a", "\nclass\t")
    job.progress:tick(begun, planned, "classes")
  end
end

---Runs the pending trials in one JVM, until they are done or a test hangs or ends the JVM.
---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param pending ordo.collect.Pending[]
---@param setting ordo.collect.JvmSetting
---@return ordo.collect.TrialRecord[] records At least one.
function launch.run(job, suite, pending, setting)
  local scratch <close> = job.workspace:scratch()
  local folder = scratch.path .. "/project"
  local test_classes = lay_out(job, suite, folder)
  local plan = plan_text(pending, { test_classes, suite.main.classes }, job.timeout)
  files.write(scratch.path .. "/plan", plan)
  local events <close> = files.open(scratch.path .. "/journal", "w+b")
  local classes = (setting.instrumented or suite.main).classes
  local command = jdk.command(job.test_jdk, class_path(job, suite, test_classes, classes),
    runner_arguments(job, suite, folder, setting))
  local ended = process.run(command, { folder = folder, tick = follow(job, pending, events) })
  -- A journal that could not be written must not be mistaken for tests that crash.
  if ended.code == CANNOT_RECORD then fail("cannot write in %s: %s", scratch.path, ended.errors) end
  events:seek "set"
  local records = journal.read(events:lines "L")
  if #records == 0 then
    fail("the JVM for the tests did not start:\n%s%s", ended.output, ended.errors)
  end
  return records
end

return launch
