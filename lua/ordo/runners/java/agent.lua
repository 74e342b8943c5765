---Builds the agent in host/jvm/run with the JDK that Maven uses, and loads it into Maven.
local cache = require "ordo.runners.cache"
local fail = require "ordo.util".fail
local fields = require "ordo.runners.java.fields"
local files = require "ordo.util".files
local host = require "ordo.core.host"
local lfs = require "lfs"
local process = require "ordo.util".process

local agent = {}

local SOURCES = {
  "coverage/LineProbes", "run/Agent", "run/ClassProbes", "run/Fields", "run/Goals", "run/Inputs",
  "run/JdkPatches", "run/Journal", "run/JUnitSorter", "run/Order", "run/Patches", "run/Question",
  "run/Reflection", "run/Surefire",
}
-- On the boot class path, every class loader finds the agent.
local MANIFEST = "Premain-Class: ordo.run.Agent\nBoot-Class-Path: agent.jar\n"
  .. "Can-Retransform-Classes: true\n"

---@param folder string
---@param tool string
---@param ... string
local function run_tool(folder, tool, ...)
  local home = os.getenv "JAVA_HOME" or ""
  local program = home ~= "" and process.find(home .. "/bin/" .. tool) or process.find(tool)
    or fail("%s is missing; install a JDK, or set JAVA_HOME", tool)
  local outcome = process.run({ program, "-J-XX:TieredStopAtLevel=1", ... }, { folder = folder })
  if not outcome.ok then
    fail("%s failed: %s", tool, outcome.errors)
  end
end

---@return string folder
local function build()
  local texts, sources = { ["asm.jar"] = host.resource "lua/asm.jar", manifest = MANIFEST }, {}
  for i, name in ipairs(SOURCES) do
    sources[i] = name .. ".java"
    texts[sources[i]] = host.resource("host/jvm/" .. sources[i])
  end
  return cache.folder(texts, function(folder)
    -- The target is Java 8, since a fork may be older than Maven's own JVM.
    run_tool(folder, "javac", "-source", "8", "-target", "8", "-proc:none", "-cp", "asm.jar", "-d",
      ".", table.unpack(sources))
    run_tool(folder, "jar", "cfm", "agent.jar", "manifest", "ordo/run")
  end)
end

---Prepares a session's folder for the agent.
---@param session ordo.Session
---@return string option The JVM's option that loads the agent.
function agent.install(session)
  -- Maven's script splits MAVEN_OPTS at blanks, and Java splits this option at "=".
  if session.folder:find "[^%w/._+@~\128-\255-]" then
    fail("MAVEN_OPTS cannot hold the path '%s'; set TMPDIR to a plainer one", session.folder)
  end
  -- The link lets the cache have any path.
  assert(lfs.link(build(), session.folder .. "/agent", true))
  files.make_folder(session.folder .. "/inputs")
  session:write("session", fields.write { root = { session.root }, purpose = { session.purpose } })
  return ("-javaagent:%s/agent/agent.jar=%s"):format(session.folder, session.folder)
end

return agent
