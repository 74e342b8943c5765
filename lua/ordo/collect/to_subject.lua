---Turns measurements into a subject. It runs no test.
local checks = require "ordo.collect.checks"
local lists = require "ordo.util".lists
local mapping = require "ordo.collect.mapping"
local matrix = require "ordo.data".matrix
local rows = require "ordo.collect.rows"
local subject = require "ordo.subject".subject

---Only statements and branches are stored, since a subject derives method and class coverage.
---@param job ordo.collect.Job
---@param measured ordo.collect.Measurements
---@param findings ordo.collect.Findings
---@return table[]
local function coverage_of(job, measured, findings)
  local parts, before, all = measured.parts, measured.before, lists.copy(findings.coverage or {})
  local units, carried = { "statement" }, nil
  if parts[1].coverage.branch then table.insert(units, "branch") end
  if before then
    carried = mapping.onto(before.coverage, parts[1].coverage)
    checks.carried(job, before, carried)
  end
  for _, unit in ipairs(units) do
    local executed = rows.stacked(parts, function(part) return part.coverage[unit] end)
    table.insert(all, { release = "new", matrix = executed })
    if before and carried then
      table.insert(all, { release = "old", matrix = rows.of_tests(carried[unit], before.names) })
    end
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
---@param parts ordo.collect.Part[]
---@return table run
local function run_of(job, parts)
  local run = { tests = {}, verdicts = {}, durations = {}, traces = {} }
  for _, part in ipairs(parts) do
    for _, test in ipairs(part.names) do
      local result, position = part.results[test], #run.tests + 1
      run.tests[position], run.verdicts[position] = test, result.verdict
      -- Further digits would be noise, and would take much of the file.
      run.durations[position] = tonumber(("%.2e"):format(result.seconds))
      if result.trace then
        local trace = job.workspace:without_paths(result.trace)
        run.traces[position] = job.skipped.messages and job.driver.without_messages(trace) or trace
      end
    end
  end
  return run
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
    tools = job.tools,
    seed = job.seed,
    time_zone = job.time_zone,
    excluded_tests = job.exclude,
    unloadable_classes = rows.joined(measured.parts, function(part) return part.unloadable end),
  }
  for name, fact in pairs(findings.facts) do facts[name] = fact end
  for name, fact in pairs(measured.facts) do facts[name] = fact end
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
  for kind, list in pairs(measured.faults) do faults[kind] = fault_matrix(list, tests) end
  local runs = {
    old = measured.before and run_of(job, { measured.before }), new = run_of(job, measured.parts),
  }
  local change, durations = findings.change, nil
  -- Without a regression, the change is the fix itself, and a technique that sees it sees too much.
  if change and not measured.faults.regression then change.bound = true end
  if change and job.faults == "real" then
    change.withheld = true
    -- In the faulty build's run, a trigger that ends early or hangs would stand out.
    durations = { tests = runs.old.tests, durations = runs.old.durations }
  end
  return subject.new {
    project = job.project,
    version = job.label or (old and old.version .. "-" .. new.version or new.version),
    tests = tests,
    new_tests = measured.new_tests,
    release = measured.release,
    coverage = coverage_of(job, measured, findings),
    faults = faults,
    metrics = findings.metrics,
    warnings = findings.warnings,
    change = change,
    class_dependencies = findings.class_dependencies,
    runs = runs,
    durations = durations,
    facts = facts_of(job, measured, findings),
  }
end
