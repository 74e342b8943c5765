---Measures Java programs into a corpus.
local assemble = require "ordo.collect.assemble"
local build = require "ordo.collect.build"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local java = require "ordo.subject".java
local jdk = require "ordo.collect.jdk"
local lists = require "ordo.util".lists
local measure = require "ordo.collect.measure"
local progress = require "ordo.util".progress
local text = require "ordo.util".text
local workspace = require "ordo.collect.workspace"

---A request with its defaults, and what measuring it needs.
---@class ordo.collect.Job: ordo.collect.Request
---@field project string
---@field faults "regression"|"fixed"|"both"
---@field seed integer
---@field timeout number
---@field workspace ordo.collect.Workspace
---@field progress ordo.Progress
---@field test_jdk ordo.collect.Jdk
---@field tool_jdk ordo.collect.Jdk

local collect = {}

---@param job ordo.collect.Job
---@param source string|ordo.collect.Paths
---@return ordo.collect.Build
local function obtain(job, source)
  local with_tests = source == job.new or job.faults ~= "fixed"
  local obtained = type(source) == "string" and build.released(job, job.library, source, with_tests)
    or build.copied(job, job.project, source --[[@as ordo.collect.Paths]])
  for _, method in ipairs(java.analyse { classes = obtained.classes }:methods()) do
    if #method.lines > 0 then return obtained end
  end
  local name = type(source) == "string" and obtained.identity or table.concat(source.classes, ":")
  return fail("the classes of %s have no line tables: compile them with javac -g "
    .. "(in Maven, -Dmaven.compiler.debug=true) and measure that build", name)
end

---@param subject ordo.Subject
---@param measured ordo.collect.Measurements
---@return string[] lines
local function summary(subject, measured)
  local killed = lists.filter(measured.sample, function(mutant) return #mutant.tests > 0 end)
  local lines = {
    ("%s %s: %s"):format(subject.project, subject.version, text.count(#subject:tests(), "test")),
    ("  mutants: %d killed of %d tried"):format(#killed, #measured.sample),
  }
  if measured.pool then
    lines[1] = ("%s, %d of them new"):format(lines[1], #measured.parts[2].names)
    lines[2] = ("%s; a pool of %d that only new tests kill"):format(lines[2], #measured.pool)
  end
  for _, kind in ipairs(lists.sorted_keys(measured.real)) do
    local real = measured.real[kind]
    lines[#lines + 1] = ("  %s faults: %d, from %s (and %s, left out)"):format(kind, #real.faults,
      text.count(#real.triggers.tests, "test"),
      text.count(math.tointeger(real.triggers.linkage_errors) or 0, "linkage error"))
    for _, fault in ipairs(real.faults) do
      local how = fault.grouping == "test class" and " (no swap isolates a cause)" or ""
      lines[#lines + 1] = ("    %s%s: %s"):format(fault.name, how, text.count(#fault.tests, "test"))
    end
  end
  return lines
end

---@param job ordo.collect.Job
---@param corpus string
---@return string report
local function collect_one(job, corpus)
  local old, new = job.old and obtain(job, job.old), obtain(job, job.new)
  if old and old.identity == new.identity then fail("the old and the new build are the same") end
  local real = old and measure.real_faults(job, old, new) or {}
  if old and real[job.faults] and #real[job.faults].faults == 0 then
    return ("%s %s-%s: left out, since it has no %s fault"):format(
      job.project, old.version, new.version, job.faults)
  end
  local measured = measure.the_rest(job, old, new, real)
  job.progress:begin "static analysis"
  local subject = assemble.subject(job, measured)
  subject:save(corpus)
  return table.concat(summary(subject, measured), "\n")
end

---Measures each request into the corpus, and prints what was found.
---@param requests ordo.collect.Request[] Checked.
---@param where { corpus: string, work: string?, jdk_homes: string[] }
function collect.run(requests, where)
  local jdks = jdk.find(where.jdk_homes)
  local jobs = requests --[=[@as ordo.collect.Job[]]=]
  for _, job in ipairs(jobs) do
    job.test_jdk, job.tool_jdk = jdk.for_tests(jdks, job.jdk), jdk.for_tools(jdks)
  end
  local work = where.work or where.corpus .. "/.work"
  if files.absolute(work) == files.absolute(where.corpus) then
    fail "--work and --out must be different folders"
  end
  local _ <close> = workspace.lock(where.corpus)
  local shown <close> = progress.new ""
  local steps <close> = workspace.open(work, shown)
  for position, job in ipairs(jobs) do
    job.workspace, job.progress = steps, shown
    shown.title = ("[%d/%d]"):format(position, #jobs)
    local report = collect_one(job, where.corpus)
    shown:clear()
    print(report)
  end
end

return collect
