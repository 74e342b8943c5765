---The tools that measure, at pinned versions, and the Java of host/jvm that drives them. Each has a
---class path of its own, because PIT and SpotBugs depend on libraries that are also subjects.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local jdk = require "ordo.collect.java.jdk"
local lfs = require "lfs"
local maven = require "ordo.collect.java.maven"
local process = require "ordo.util".process

---@alias ordo.collect.Tool "runner"|"runner6"|"testng"|"instrument"|"mutants"|"surefire"|"spotbugs"

local tools = {}

tools.VERSIONS = {
  junit4 = "4.13.2",
  junit5 = "5.14.5",
  junit6 = "6.1.3",
  testng = "7.5.1",
  asm = "9.11",
  pit = "1.30.2",
  spotbugs = "4.10.5",
}

local PLATFORM_OF_JUNIT5 = tools.VERSIONS.junit5:gsub("^5", "1")

---@class ordo.collect.ToolParts
---@field artifacts string[]
---@field sources string[]
---@field beside_tests boolean? Whether it runs in the tests' JVM, and so needs their JDK.

---@param jupiter string A version.
---@param platform string
---@return ordo.collect.ToolParts
local function runner_on(jupiter, platform)
  return {
    artifacts = {
      "junit:junit:" .. tools.VERSIONS.junit4,
      "org.junit.jupiter:junit-jupiter:" .. jupiter,
      "org.junit.platform:junit-platform-launcher:" .. platform,
    },
    sources = {
      "collect/tests/Clock", "collect/tests/Journal", "collect/tests/Plan",
      "collect/tests/Platform", "collect/tests/Runner", "collect/tests/SubjectLoader",
      "collect/tests/Unpack", "collect/tests/Vintage", "collect/tests/Watchdog",
      "collect/instrument/Hits",
    },
    beside_tests = true,
  }
end

---@type table<ordo.collect.Tool, ordo.collect.ToolParts>
local TOOLS = {
  runner = runner_on(tools.VERSIONS.junit5, PLATFORM_OF_JUNIT5),
  runner6 = runner_on(tools.VERSIONS.junit6, tools.VERSIONS.junit6),
  testng = {
    artifacts = {
      "org.testng:testng:" .. tools.VERSIONS.testng, "org.junit.support:testng-engine:1.0.6",
    },
    sources = {},
  },
  instrument = {
    artifacts = { "org.ow2.asm:asm-tree:" .. tools.VERSIONS.asm },
    sources = {
      "coverage/LineProbes", "collect/Names", "collect/instrument/BranchProbes",
      "collect/instrument/Instrument",
    },
  },
  mutants = {
    artifacts = { "org.pitest:pitest-entry:" .. tools.VERSIONS.pit },
    sources = { "collect/Names", "collect/mutants/Mutants" },
  },
  surefire = {
    artifacts = {
      "org.apache.maven.surefire:surefire-api:3.5.4",
      "org.junit.platform:junit-platform-launcher:" .. PLATFORM_OF_JUNIT5,
    },
    sources = { "collect/selection/Selection" },
  },
  spotbugs = {
    artifacts = { "com.github.spotbugs:spotbugs:" .. tools.VERSIONS.spotbugs },
    sources = {},
  },
}

---Whether files that Maven once fetched are still in its repository.
---@param paths string[]
---@return boolean
function tools.all_present(paths)
  for _, path in ipairs(paths) do
    if not lfs.attributes(path) then return false end
  end
  return true
end

---@param job ordo.collect.Job
---@param name string
---@return string[]
local function jars(job, name)
  local artifacts = TOOLS[name].artifacts
  return (job.workspace:step("tools/" .. name, table.concat(artifacts, " "), function(folder)
    local paths, problem = maven.fetch(artifacts, folder, false)
    return paths or fail("Maven could not fetch %s: %s", artifacts[1], problem)
  end, tools.all_present))
end

---@param job ordo.collect.Job
---@param name string
---@return ordo.collect.Jdk
local function jdk_of(job, name)
  return TOOLS[name].beside_tests and job.test_jdk or job.tool_jdk
end

---The tool's compiled sources, then its jars.
---@param job ordo.collect.Job
---@param name ordo.collect.Tool
---@return string[]
function tools.class_path(job, name)
  local libraries, sources, texts = jars(job, name), TOOLS[name].sources, {}
  if #sources == 0 then return libraries end
  for position, source in ipairs(sources) do
    texts[position] = host.resource("host/jvm/" .. source .. ".java")
  end
  local compiler = jdk_of(job, name)
  local step = ("tools/%s-for-java-%d"):format(name, compiler.version)
  local _, classes = job.workspace:step(step, table.concat(texts), function(folder)
    local command =
      jdk.javac_command(compiler, { "-d", folder, "-cp", table.concat(libraries, ":") })
    for position, source in ipairs(sources) do
      command[#command + 1] = ("%s/%s.java"):format(folder, source:match "%w+$")
      files.write(command[#command], texts[position])
    end
    local outcome = process.run(command)
    return outcome.ok or fail("%s failed:\n%s", compiler.javac, outcome.errors)
  end)
  return { classes, table.unpack(libraries) }
end

---@param job ordo.collect.Job
---@param name ordo.collect.Tool
---@param arguments string[] Flags, the main class and its arguments.
---@return ordo.ProcessOutcome
function tools.attempt(job, name, arguments)
  local command = jdk.command(jdk_of(job, name), tools.class_path(job, name), arguments)
  return process.run(command, { tick = function() job.progress:tick() end })
end

---As `attempt`, but a tool that fails is an error.
---@param job ordo.collect.Job
---@param name ordo.collect.Tool
---@param arguments string[]
---@return ordo.ProcessOutcome
function tools.run(job, name, arguments)
  local outcome = tools.attempt(job, name, arguments)
  if not outcome.ok then fail("the %s step failed:\n%s", name, outcome.errors:sub(-2000)) end
  return outcome
end

return tools
