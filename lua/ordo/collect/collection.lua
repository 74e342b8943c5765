---Measures programs into a corpus.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local languages = require "ordo.collect.languages"
local lists = require "ordo.util".lists
local measure = require "ordo.collect.measure"
local progress = require "ordo.util".progress
local sources = require "ordo.collect.sources"
local text = require "ordo.util".text
local to_subject = require "ordo.collect.to_subject"
local workspace = require "ordo.collect.workspace"

---A request with its defaults, and what measuring it needs.
---@class ordo.collect.Job: ordo.collect.Request
---@field project string
---@field faults "regression"|"fixed"|"both"
---@field seed integer
---@field timeout number
---@field workspace ordo.collect.Workspace
---@field progress ordo.Progress
---@field driver ordo.collect.Language
---@field runtime string The version of what runs the tests.

---What depends on the machine, and so is in no recipe.
---@class ordo.collect.Where
---@field corpus string
---@field work string?
---@field jdk_homes string[]
---@field jdks ordo.collect.Jdk[]? Once they have been looked for.

local collection = {}

---@param real ordo.collect.RealFaults
---@return string
local function linkage_errors(real)
  return text.count(math.tointeger(real.triggers.linkage_errors) or 0, "linkage error")
end

---@param subject ordo.Subject
---@param measured ordo.collect.Measurements
---@param findings ordo.collect.Findings
---@return string[] lines
local function summary(subject, measured, findings)
  local lines = {
    ("%s %s: %s"):format(subject.project, subject.version, text.count(#measured.tests, "test")),
    findings.summary and "  " .. findings.summary,
  }
  if measured.parts[2] then
    lines[1] = ("%s, %d of them new"):format(lines[1], #measured.parts[2].names)
  end
  for _, kind in ipairs(lists.sorted_keys(measured.real)) do
    local real = measured.real[kind]
    lines[#lines + 1] = ("  %s faults: %d, from %s (and %s, left out)"):format(kind, #real.faults,
      text.count(#real.triggers.tests, "test"), linkage_errors(real))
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
  local obtain = sources[job.source].obtain
  local old = job.old and obtain(job, job.old, job.faults ~= "fixed")
  local new = obtain(job, job.new, true)
  if old and old.identity == new.identity then fail("the old and the new build are the same") end
  local real = old and measure.real_faults(job, old, new) or {}
  if old and real[job.faults] and #real[job.faults].faults == 0 then
    return ("%s %s-%s: left out, since it has no %s fault (and %s)"):format(
      job.project, old.version, new.version, job.faults, linkage_errors(real[job.faults]))
  end
  local measured = measure.suite(job, old, new, real)
  local findings = job.driver.examine(job, measured)
  local subject = to_subject(job, measured, findings)
  subject:save(corpus)
  return table.concat(summary(subject, measured, findings), "\n")
end

---Measures each request into the corpus, and prints what was found.
---@param requests ordo.collect.Request[] Checked.
---@param where ordo.collect.Where
function collection.run(requests, where)
  local jobs = requests --[=[@as ordo.collect.Job[]]=]
  for _, job in ipairs(jobs) do
    job.driver = languages[job.language]
    job.driver.equip(job, where)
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

return collection
