---Joins measurements and static analysis into a subject. It runs no JVM.
local java = require "ordo.subject".java
local lists = require "ordo.util".lists
local mapping = require "ordo.collect.mapping"
local matrix = require "ordo.data".matrix
local read = require "ordo.read".public
local subject = require "ordo.subject".subject
local tools = require "ordo.collect.tools"

local assemble = {}

---@param parts ordo.collect.Part[]
---@param list_of fun(part: ordo.collect.Part): any[]
---@return any[]
local function joined(parts, list_of)
  local whole = {}
  for _, part in ipairs(parts) do
    local list = list_of(part)
    table.move(list, 1, #list, #whole + 1, whole)
  end
  return whole
end

---@param measured ordo.collect.Coverage
---@param unit string
---@return ordo.Matrix
local function matrix_of(measured, unit)
  return matrix.new(measured.rows, { tests = measured.tests, units = measured.units, unit = unit })
end

---One matrix for the suite, in which each test has its row from the build that it belongs to.
---@param parts ordo.collect.Part[]
---@param tests string[]
---@param cells_of fun(part: ordo.collect.Part): ordo.Matrix All with the same units.
---@return ordo.Matrix
local function stacked(parts, tests, cells_of)
  local cells
  local rows = joined(parts, function(part)
    cells = cells_of(part)
    local position = lists.positions(cells:tests())
    return lists.map(part.names, function(name)
      return position[name] and cells:row(position[name]) or {}
    end)
  end)
  return matrix.new(rows, { tests = tests, units = cells:units(), unit = cells:about().unit })
end

---@param measured ordo.collect.Measurements
---@param tests string[]
---@param programs table<ordo.collect.Part, table>
---@return table[]
local function coverage_of(measured, tests, programs)
  local parts = measured.parts
  local static = stacked(parts, tests, function(part) return programs[part]:coverage() end)
  local all = { { source = "static", matrix = static } }
  local carried = measured.before and mapping.onto(measured.before.coverage, parts[1].coverage)
  -- A subject derives method and class coverage from the statements.
  for _, unit in ipairs { "statement", "branch" } do
    local function executed(part) return matrix_of(part.coverage[unit], unit) end
    all[#all + 1] = { release = "new", matrix = stacked(parts, tests, executed) }
    all[#all + 1] = carried and { release = "old", matrix = matrix_of(carried[unit], unit) }
  end
  return all
end

---@param faults { name: string, tests: string[] }[]
---@param tests string[]
---@return ordo.Matrix
local function fault_matrix(faults, tests)
  local position, rows = lists.positions(tests), lists.map(tests, function() return {} end)
  for column, fault in ipairs(faults) do
    for _, test in ipairs(fault.tests) do table.insert(rows[position[test]], column) end
  end
  local fault_names = lists.map(faults, function(fault) return fault.name end)
  return matrix.new(rows, { tests = tests, units = fault_names })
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
---@param tests string[]
---@return table runs
local function runs_of(job, measured, tests)
  local old_tests = measured.parts[1].names
  return {
    old = measured.before
      and run_of(job, old_tests, lists.pick(measured.before.results, old_tests)),
    new = run_of(job, tests, joined(measured.parts, function(part)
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
---@return table
local function facts_of(job, measured)
  local aborted, costs = {}, {}
  for _, mutant in ipairs(measured.sample) do aborted[mutant.name] = mutant.aborted end
  for inspection, cost in pairs(measured.costs) do
    costs[inspection] = { seconds = cost.seconds, peak_memory = math.tointeger(cost.peak_memory) }
  end
  local facts = {
    library = job.library,
    old_version = measured.old and measured.old.version,
    new_version = measured.new.version,
    jdk = job.test_jdk.version,
    tools = tools.VERSIONS,
    seed = job.seed,
    excluded_tests = job.exclude,
    unloadable_classes = joined(measured.parts, function(part) return part.unloadable end),
    inspections = costs,
    mutants = { existing = measured.mutant_count, tried = #measured.sample, aborted = aborted },
  }
  for kind, real in pairs(measured.real) do facts[kind] = real_fault_facts(real) end
  return facts
end

---@param job ordo.collect.Job
---@param measured ordo.collect.Measurements
---@return ordo.Subject
function assemble.subject(job, measured)
  local old, new, parts = measured.old, measured.new, measured.parts
  local tests, programs = joined(parts, function(part) return part.names end), {}
  for _, part in ipairs(parts) do
    local owner = part.suite.tests
    programs[part] = java.analyse {
      classes = new.classes, test_classes = owner.tests, libraries = owner.test_libraries,
    }
  end
  local program = programs[parts[#parts]]

  local faults = {
    mutant = fault_matrix(measured.sample, tests),
    ["new-mutant"] = measured.pool and fault_matrix(measured.pool, tests),
  }
  for kind, real in pairs(measured.real) do faults[kind] = fault_matrix(real.faults, tests) end

  local change = old and java.changes(old.classes, new.classes)
  if change and not measured.real.regression then change.bound = true end
  return subject.new {
    project = job.project,
    version = job.label or old and old.version .. "-" .. new.version or new.version,
    tests = tests,
    new_tests = parts[2] and parts[2].names,
    release = measured.before and "old" or "new",
    coverage = coverage_of(measured, tests, programs),
    faults = faults,
    metrics = { class = program:metrics "class", method = program:metrics "method" },
    warnings = read(measured.spotbugs_report),
    change = change,
    runs = runs_of(job, measured, tests),
    facts = facts_of(job, measured),
  }
end

return assemble
