---What only Java's tools can tell of a subject: mutants, warnings, metrics and static coverage.
local inspections = require "ordo.collect.java.inspections"
local java = require "ordo.subject".java
local kills = require "ordo.collect.java.kills"
local lists = require "ordo.util".lists
local mutants = require "ordo.collect.java.mutants"
local read = require "ordo.read".public
local rows = require "ordo.collect.rows"

---@param job ordo.collect.Job
---@param parts ordo.collect.Part[]
---@param findings ordo.collect.Findings
local function add_mutants(job, parts, findings)
  local sample, facts = {}, { aborted = {} }
  if job.mutants ~= 0 then
    sample = kills.sample(job, parts)
    facts.existing = #mutants.candidates(job, parts[1].suite.main)
  end
  for _, mutant in ipairs(sample) do facts.aborted[mutant.name] = mutant.aborted end
  local killed = lists.filter(sample, function(mutant) return #mutant.tests > 0 end)
  facts.tried = #sample
  findings.faults.mutant, findings.facts.mutants = sample, facts
  findings.summary = ("mutants: %d killed of %d tried"):format(#killed, #sample)
  if parts[2] and job.new_mutants then
    local pool = kills.pool(job, parts[1], parts[2])
    findings.faults["new-mutant"] = pool
    findings.summary = ("%s; a pool of %d that only new tests kill"):format(findings.summary, #pool)
  end
end

---@param cost ordo.collect.Cost
---@return ordo.collect.Cost
local function in_whole_bytes(cost)
  return { seconds = cost.seconds, peak_memory = math.tointeger(cost.peak_memory) }
end

---@param job ordo.collect.Job
---@param measured ordo.collect.Measurements
---@return ordo.collect.Findings
return function(job, measured)
  local old, new = measured.old, measured.new
  local costs = { DP = in_whole_bytes(inspections.clami(job, new)) }
  local findings = { faults = {}, facts = { jdk = job.test_jdk.version, inspections = costs } }
  if not job.skipped.warnings then
    local report, cost = inspections.spotbugs(job, new)
    findings.warnings, costs.BF = read(report), in_whole_bytes(cost)
  end
  if job.mutants ~= 0 or not job.is_declared then add_mutants(job, measured.mutated, findings) end

  job.progress:begin "static analysis"
  local program
  findings.class_dependencies = {}
  local static = rows.stacked(measured.parts, function(part)
    local tested = part.suite.tests
    program = java.analyse {
      classes = new.classes, test_classes = tested.tests, libraries = tested.test_libraries,
    }
    for class, used in pairs(program:class_dependencies()) do
      -- A test class that both builds have runs as the old one.
      findings.class_dependencies[class] = findings.class_dependencies[class] or used
    end
    return program:coverage()
  end)
  findings.coverage = { { source = "static", matrix = static } }
  findings.metrics = { class = program:metrics "class", method = program:metrics "method" }
  findings.change = old and java.changes(old.classes, program)
  return findings
end
