---PIT's mutants of a build.
local files = require "ordo.util".files
local jdk = require "ordo.collect.java.jdk"
local tools = require "ordo.collect.java.tools"

---@class ordo.collect.Mutant
---@field name string METHOD:LINE, the mutator, and the place of the instruction.
---@field folder string Holds the mutated class.

local mutants = {}

---@param name string A mutant's.
---@return string statement As METHOD:LINE.
function mutants.statement_of(name)
  return name:match "^(.*) %S+ %d+$"
end

---@param job ordo.collect.Job
---@param main ordo.collect.Build
---@param action "list"|"make"
---@param ... string
local function run_pit(job, main, action, ...)
  local class_path = { main.classes, table.unpack(main.libraries) }
  -- A mutant's stack frames can name classes of JDK 8 that PIT's own JDK has lost, such as Pack200.
  local platform = ("%s/jre/lib/rt.jar"):format(jdk.home(job.test_jdk))
  if action == "make" and files.is_file(platform) then table.insert(class_path, platform) end
  tools.run(job, "mutants", { "ordo.Mutants", table.concat(class_path, ":"), action, ... })
end

---The names of all candidates, of which PIT's filters will drop some.
---@param job ordo.collect.Job
---@param main ordo.collect.Build
---@return string[]
function mutants.candidates(job, main)
  local inputs = main.identity .. " " .. tools.VERSIONS.pit
  return (job.workspace:step(main.place .. "/mutant-names", inputs, function(folder)
    run_pit(job, main, "list", folder .. "/names")
    local listed = {}
    for line in io.lines(folder .. "/names") do listed[#listed + 1] = line end
    return listed
  end))
end

---Makes the first candidates that PIT's filters keep.
---@param job ordo.collect.Job
---@param main ordo.collect.Build
---@param step string A name for this choice of mutants.
---@param candidates string[]
---@param most integer
---@return ordo.collect.Mutant[]
function mutants.make(job, main, step, candidates, most)
  local listed = table.concat(candidates, "\n")
  local inputs = table.concat({ main.identity, tools.VERSIONS.pit, most, listed }, " ")
  local _, folder = job.workspace:step(main.place .. "/" .. step, inputs, function(draft)
    files.write(draft .. "/names", listed)
    run_pit(job, main, "make", draft .. "/names", tostring(most), draft)
    return true
  end)
  local made = {}
  for position, name in ipairs(candidates) do
    local path = folder .. "/" .. position
    if files.is_folder(path) then table.insert(made, { name = name, folder = path }) end
  end
  return made
end

return mutants
