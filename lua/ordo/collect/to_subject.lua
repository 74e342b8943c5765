---Turns measurements into a subject. It runs no test.
local lists = require "ordo.util".lists
local mapping = require "ordo.collect.mapping"
local matrix = require "ordo.data".matrix
local rows = require "ordo.collect.rows"
local subject = require "ordo.subject".subject

---@param measured ordo.collect.Coverage
---@param unit string
---@return ordo.Matrix
local function matrix_of(measured, unit)
  return matrix.new(measured.rows, { tests = measured.tests, units = measured.units, unit = unit })
end

---@param measured ordo.collect.Measurements
---@param findings ordo.collect.Findings
---@return table[]
local function coverage_of(measured, findings)
  local parts, all = measured.parts, lists.copy(findings.coverage or {})
  local carried = measured.before and mapping.onto(measured.before.coverage, parts[1].coverage)
  -- A subject derives method and class coverage from the statements.
  for _, unit in ipairs { "statement", parts[1].coverage.branch and "branch" } do
    local function executed(part) return matrix_of(part.coverage[unit], unit) end
    all[#all + 1] = { release = "new", matrix = rows.stacked(parts, measured.tests, executed) }
    all[#all + 1] = carried and { release = "old", matrix = matrix_of(carried[unit], unit) }
  end
  return all
end

---@param faults { name: string, tests: string[] }[]
---@param tests string[]
---@return ordo.Matrix
local function fault_matrix(faults, tests)
  local position, found = lists.positions(tests), lists.map(tests, function() return {} end)
  for column, fault in ipairs(faults) do
    for _, test in ipairs(fault.tests) do table.insert(found[position[test]], column) end
  end
  local fault_names = lists.map(faults, function(fault) return fault.name end)
  return matrix.new(found, { tests = tests, units = fault_names })
end

---@param job ordo.collect.Job
---@param tests string[]
---@param results ordo.collect.Result[] One for each test.
---@return table run
local function run_of(job, tests, results)
  local run = { tests = tests, verdicts = {}, durations = {}, traces = {} }
  for position, result in ipairs(results) do
    run.verdicts[position], run.durations[position] = result.verdict, result.seconds
    run.traces[position] = result.trace and job.workspace:without_paths(result.trace)
  end
  return run
end

---@param job ordo.collect.Job
---@param measured ordo.collect.Measurements
---@return table runs
local function runs_of(job, measured)
  local old_tests = measured.parts[1].names
  return {
    old = measured.before
      and run_of(job, old_tests, lists.pick(measured.before.results, old_tests)),
    new = run_of(job, measured.tests, rows.joined(measured.parts, function(part)
      return lists.pick(part.results, part.names)
    end)),
  }
end

---@param real ordo.collect.RealFaults
---@return table
local function real_fault_facts(real)
  local grouping = {}
  for _, fault in ipairs(real.faults) do grouping[fault.name] = fault.grouping end
  return {
    grouping = grouping,
    linkage_errors = math.tointeger(real.triggers.linkage_errors),
    unsteady_tests = real.triggers.unsteady,
  }
end

---@param job ordo.collect.Job
---@param measured ordo.collect.Measurements
---@param findings ordo.collect.Findings
---@return table
local function facts_of(job, measured, findings)
  local facts = {
    library = job.library,
    old_version = measured.old and measured.old.version,
    new_version = measured.new.version,
    tools = job.driver.TOOLS,
    seed = job.seed,
    excluded_tests = job.exclude,
    unloadable_classes = rows.joined(measured.parts, function(part) return part.unloadable end),
  }
  for name, fact in pairs(findings.facts) do facts[name] = fact end
  for kind, real in pairs(measured.real) do facts[kind] = real_fault_facts(real) end
  return facts
end

---@param job ordo.collect.Job
---@param measured ordo.collect.Measurements
---@param findings ordo.collect.Findings
---@return ordo.Subject
return function(job, measured, findings)
  local old, new, tests = measured.old, measured.new, measured.tests
  local faults = {}
  for kind, list in pairs(findings.faults or {}) do faults[kind] = fault_matrix(list, tests) end
  for kind, real in pairs(measured.real) do faults[kind] = fault_matrix(real.faults, tests) end
  local change = findings.change
  if change and not measured.real.regression then change.bound = true end
  local version = old and old.version .. "-" .. new.version or new.version
  return subject.new {
    project = job.project,
    version = job.label or version,
    tests = tests,
    new_tests = measured.parts[2] and measured.parts[2].names,
    release = measured.before and "old" or "new",
    coverage = coverage_of(measured, findings),
    faults = faults,
    metrics = findings.metrics,
    warnings = findings.warnings,
    change = change,
    runs = runs_of(job, measured),
    facts = facts_of(job, measured, findings),
  }
end
