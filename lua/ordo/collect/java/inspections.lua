---QTEP's two inspections of a build, and what each costs.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local places = require "ordo.util".places
local process = require "ordo.util".process
local tools = require "ordo.collect.java.tools"

---@class ordo.collect.Cost
---@field seconds number Of processor time, which a busy machine does not lengthen.
---@field peak_memory number Bytes.

local inspections = {}

local CLOCK_TICKS_PER_SECOND = 100

---@return number seconds The processor time of the programs that Ordo has waited for so far.
local function time_of_children()
  local stat <close> = files.open("/proc/self/stat", "r")
  -- The two times are the 14th and 15th fields after the program's name, which is in brackets.
  local user, system = stat:read "a":match(".*%)" .. (" %S+"):rep(13) .. " (%d+) (%d+)")
  return (tonumber(user) + tonumber(system)) / CLOCK_TICKS_PER_SECOND
end

---@param job ordo.collect.Job
---@param main ordo.collect.Build
---@return string report SpotBugs' XML file.
---@return ordo.collect.Cost
function inspections.spotbugs(job, main)
  tools.class_path(job, "spotbugs")
  local inputs = main.identity .. " " .. tools.VERSIONS.spotbugs
  local cost, folder = job.workspace:step(main.place .. "/spotbugs", inputs, function(draft)
    local started = time_of_children()
    local outcome = tools.run(job, "spotbugs", {
      "edu.umd.cs.findbugs.FindBugs2", "-low", "-xml=" .. draft .. "/spotbugs.xml",
      "-auxclasspath", table.concat({ draft, table.unpack(main.libraries) }, ":"), main.classes,
    })
    return { seconds = time_of_children() - started, peak_memory = outcome.peak_memory }
  end)
  return folder .. "/spotbugs.xml", cost
end

-- The child reads its own peak, since the one that the system reports starts at its parent's.
local PREDICT_DEFECTS = [[
local ordo = require "ordo"
local program = ordo.java.analyse { classes = %q }
for _, level in ipairs { "class", "method" } do ordo.clami(program:metrics(level)) end
print(io.open("/proc/self/status"):read("a"):match "VmHWM:%%s*(%%d+)")
]]

---Times metrics and CLAMI at both levels, in a process of their own. Studies run CLAMI themselves.
---@param job ordo.collect.Job
---@param main ordo.collect.Build
---@return ordo.collect.Cost
function inspections.clami(job, main)
  return (job.workspace:step(main.place .. "/clami", main.identity .. host.version, function()
    local started = time_of_children()
    local outcome = process.run { places.executable(), "-e", PREDICT_DEFECTS:format(main.classes) }
    local kilobytes = outcome.ok and tonumber(outcome.output:match "(%d+)\n$")
      or fail("CLAMI failed on %s:\n%s", main.place, outcome.errors)
    return { seconds = time_of_children() - started, peak_memory = kilobytes * 1024 }
  end))
end

return inspections
