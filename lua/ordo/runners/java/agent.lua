---Compiles the agent that `ordo run` loads into Maven, with the JDK that Maven uses.
local fail = require "ordo.util".fail
local hooks = require "ordo.runners.hooks"
local host = require "ordo.core.host"
local process = require "ordo.util".process

local agent = {}

local SOURCES = { "Agent", "Journal", "Order", "Patches", "Probes", "Surefire" }
-- On the boot class path every class loader finds the agent.
local MANIFEST = "Premain-Class: ordo.run.Agent\nBoot-Class-Path: agent.jar\n"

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

---@param root string
---@return string folder
function agent.build(root)
  local texts, sources = { ["asm.jar"] = host.resource "lua/asm.jar", manifest = MANIFEST }, {}
  for _, name in ipairs(SOURCES) do
    sources[#sources + 1] = name .. ".java"
    texts[name .. ".java"] = host.resource("host/jvm/run/" .. name .. ".java")
  end
  return hooks.unpack(root, texts, function(folder)
    -- For Java 8, since a fork may be older than Maven's JVM.
    run_tool(folder, "javac", "-source", "8", "-target", "8", "-proc:none", "-cp", "asm.jar", "-d",
      ".", table.unpack(sources))
    run_tool(folder, "jar", "cfm", "agent.jar", "manifest", "ordo/run")
  end)
end

return agent
