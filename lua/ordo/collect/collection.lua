---Measures programs into a corpus.
local checks = require "ordo.collect.checks"
local declared = require "ordo.collect.declared"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local languages = require "ordo.collect.languages"
local lists = require "ordo.util".lists
local measure = require "ordo.collect.measure"
local outputs = require "ordo.util".outputs
local progress = require "ordo.util".progress
local sources = require "ordo.collect.sources"
local subjects = require "ordo.subject".subject
local text = require "ordo.util".text
local to_subject = require "ordo.collect.to_subject"
local workspace = require "ordo.collect.workspace"

---A request with its defaults, and what measuring it needs.
---@class ordo.collect.Job: ordo.collect.CheckedRequest
---@field workspace ordo.collect.Workspace
---@field progress ordo.Progress
---@field driver ordo.collect.Language What runs and examines programs in the request's language.
---@field runtime string The version of what runs the tests.
---@field tools table<string, string> The version of each tool that measures.

---The settings that depend on the machine, and so are in no recipe.
---@class ordo.collect.Where
---@field corpus string
---@field work string?
---@field force boolean? Whether to replace a subject that Ordo did not collect there.
---@field jdk_homes string[]
---@field jdks ordo.collect.Jdk[]? Once they have been looked for.

local collection = {}

---@param count number
---@return string
local function linkage_errors(count)
  return text.count(math.tointeger(count) or 0, "linkage error")
end

---@param measured ordo.collect.Measurements
---@param kind string
---@return string[] lines
local function describe_faults(measured, kind)
  local faults, lines, trigger_count = measured.faults[kind], {}, 0
  for position, fault in ipairs(faults) do
    local how = fault.grouping == "test class" and " (no swap isolates a cause)" or ""
    lines[position] = ("    %s%s: %s"):format(fault.name, how, text.count(#fault.tests, "test"))
    trigger_count = trigger_count + #fault.tests
  end
  local heading = ("  %s faults: %d"):format(kind, #faults)
  local found = measured.facts[kind]
  if found then
    heading = ("%s, from %s (and %s, left out)"):format(heading, text.count(trigger_count, "test"),
      linkage_errors(found.linkage_errors))
  end
  return { heading, table.unpack(lines) }
end

---@param subject ordo.Subject
---@param measured ordo.collect.Measurements
---@param findings ordo.collect.Findings
---@return string
local function summary(subject, measured, findings)
  local heading = ("%s: %s"):format(subject.name, text.count(#measured.tests, "test"))
  if measured.new_tests then
    heading = ("%s, %d of them new"):format(heading, #measured.new_tests)
  end
  local lines = { heading }
  local left_out, undetected = measured.facts.left_out_tests, measured.facts.undetected_faults
  if left_out and left_out[1] then
    table.insert(lines, ("  left out: %s that are skipped, unsteady or fail anyway")
      :format(text.count(#left_out, "test")))
  end
  if findings.summary then table.insert(lines, "  " .. findings.summary) end
  for _, kind in ipairs(lists.sorted_keys(measured.faults)) do
    table.insert(lines, table.concat(describe_faults(measured, kind), "\n"))
  end
  if undetected and undetected[1] then
    table.insert(lines, "  left out, since no test detects them or they do not link: "
      .. table.concat(undetected, ", "))
  end
  return table.concat(lines, "\n")
end

---@param job ordo.collect.Job
---@return ordo.collect.Build? old
---@return ordo.collect.Build new
local function obtain_builds(job)
  local obtain = sources[job.source].obtain
  local old = job.old and obtain(job, job.old, job.faults ~= "fixed")
  local new = obtain(job, job.new, true)
  if old and old.identity == new.identity then fail("the old and the new build are the same") end
  if old and old.tests_identity and old.tests_identity == new.tests_identity then
    new.same_tests_as = old
  end
  return old, new
end

---@param job ordo.collect.Job
---@param where ordo.collect.Where
---@return string report
local function collect_one(job, where)
  local old, new = obtain_builds(job)
  local measured
  if old and job.is_declared then
    measured = declared.measure(job, old, new)
  else
    local real = old and measure.real_faults(job, old, new) or {}
    local asked = real[job.faults]
    if old and asked and #asked.faults == 0 then
      return ("%s %s-%s: left out, since it has no %s fault (and %s)"):format(job.project,
        old.version, new.version, job.faults, linkage_errors(asked.triggers.linkage_errors))
    end
    measured = measure.suite(job, old, new, real)
  end
  checks.own_run(job, measured.before or measured.parts[1])
  local findings = job.driver.examine(job, measured)
  local subject = to_subject(job, measured, findings)
  local path = subjects.path_in(subject, where.corpus)
  local _ <close> = outputs.guard({ path }, { force = where.force })
  subject:save(where.corpus, { compact = true })
  return summary(subject, measured, findings)
end

---Measures each request into the corpus, and prints what was found.
---@param requests ordo.collect.CheckedRequest[]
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
  local progress_line <close> = progress.new ""
  local shared_workspace <close> = workspace.open(work, progress_line)
  for position, job in ipairs(jobs) do
    job.workspace, job.progress = shared_workspace, progress_line
    progress_line.title = ("[%d/%d]"):format(position, #jobs)
    local report = collect_one(job, where)
    progress_line:clear()
    print(report)
  end
end

return collection
