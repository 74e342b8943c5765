---What only Java's tools can tell of a subject: mutants, warnings, metrics and static coverage.
local inspections = require "ordo.collect.java.inspections"
local java = require "ordo.subject".java
local kills = require "ordo.collect.java.kills"
local lists = require "ordo.util".lists
local mutants = require "ordo.collect.java.mutants"
local read = require "ordo.read".public
local rows = require "ordo.collect.rows"
local suites = require "ordo.collect.java.suites"

---@param job ordo.collect.Job
---@param measured ordo.collect.Measurements
---@return table faults
---@return table facts
---@return string summary
local function mutate(job, measured)
  local killers = lists.map(measured.parts, function(part)
    local entries = suites.entries_of(job, part.suite.tests, part.names)
    return { suite = part.suite, label = part.label, entries = entries }
  end)
  local sample, aborted = kills.sample(job, killers), {}
  local pool = killers[2] and kills.pool(job, killers[1], killers[2])
  for _, mutant in ipairs(sample) do aborted[mutant.name] = mutant.aborted end
  local killed = lists.filter(sample, function(mutant) return #mutant.tests > 0 end)
  local summary = ("mutants: %d killed of %d tried"):format(#killed, #sample)
  if pool then summary = ("%s; a pool of %d that only new tests kill"):format(summary, #pool) end
  local facts = { existing = #mutants.list(job, measured.new), tried = #sample, aborted = aborted }
  return { mutant = sample, ["new-mutant"] = pool }, facts, summary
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
  local old, new, parts = measured.old, measured.new, measured.parts
  local report, cost = inspections.spotbugs(job, new)
  local faults, mutant_facts, summary = mutate(job, measured)
  local costs = { BF = in_whole_bytes(cost), DP = in_whole_bytes(inspections.clami(job, new)) }

  job.progress:begin "static analysis"
  local program
  local static = rows.stacked(parts, measured.tests, function(part)
    local owner = part.suite.tests
    program = java.analyse {
      classes = new.classes, test_classes = owner.tests, libraries = owner.test_libraries,
    }
    return program:coverage()
  end)
  return {
    coverage = { { source = "static", matrix = static } },
    faults = faults,
    metrics = { class = program:metrics "class", method = program:metrics "method" },
    warnings = read(report),
    change = old and java.changes(old.classes, new.classes),
    facts = { jdk = job.test_jdk.version, inspections = costs, mutants = mutant_facts },
    summary = summary,
  }
end
