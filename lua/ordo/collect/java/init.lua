---Java as a language to measure (see ../languages.lua), and what its sources make builds with.
local jdk = require "ordo.collect.java.jdk"
local suites = require "ordo.collect.java.suites"
local swaps = require "ordo.collect.java.swaps"

---@class ordo.collect.Job
---@field test_jdk ordo.collect.Jdk
---@field tool_jdk ordo.collect.Jdk

local java = {
  TOOLS = require "ordo.collect.java.tools".VERSIONS,
  run = suites.run,
  coverage = suites.coverage,
  try_faults = require "ordo.collect.java.replacements".try_faults,
  without_messages = require "ordo.collect.java.journal".without_messages,
  executed = swaps.executed_classes,
  swap = swaps.each_class,
  test_class = require "ordo.data".names.test_class,
  examine = require "ordo.collect.java.examine",

  build = require "ordo.collect.java.build",
  javac = require "ordo.collect.java.javac",
  maven = require "ordo.collect.java.maven",
}

---@param job ordo.collect.Job
---@param where ordo.collect.Where
function java.equip(job, where)
  where.jdks = where.jdks or jdk.find(where.jdk_homes)
  job.test_jdk, job.tool_jdk = jdk.for_tests(where.jdks, job.jdk), jdk.for_tools(where.jdks)
  job.runtime, job.tools = tostring(job.test_jdk.version), java.TOOLS
end

---@param job ordo.collect.Job
---@param build ordo.collect.Build
---@return string[] tests
---@return string[] unloadable
function java.tests(job, build)
  local entries, unloadable = suites.entries(job, build)
  return suites.names(entries), unloadable
end

---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param tests string[]
---@return table<string, ordo.collect.Result>
function java.rerun(job, suite, tests)
  return suites.run_once(job, suite, suites.entries_of(job, suite.tests, tests))
end

return java
