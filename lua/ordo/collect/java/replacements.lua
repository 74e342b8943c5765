---Finds the tests that fail when some classes are replaced: by a mutant, or by a real fault.
local java = require "ordo.subject".java
local lists = require "ordo.util".lists
local mutants = require "ordo.collect.java.mutants"
local names = require "ordo.data".names
local suites = require "ordo.collect.java.suites"
local trials = require "ordo.collect.java.trials"
local verdicts = require "ordo.collect.verdicts"

---@class ordo.collect.Replacement
---@field folder string The classes.
---@field tests integer[] The rows of the part's coverage that run the code in which they differ.

---@class ordo.collect.Kill
---@field tests string[] Those that fail.
---@field aborted string? Set when a mutant hung or ended the JVM. As in PIT, it has no killers.

local replacements = {}

-- A test hangs when it takes this much longer than the slowest of its class did before.
local LIMIT_FACTOR, LIMIT_SECONDS = 2, 0.5

-- Each trial loads the subject anew, which would otherwise keep forcing full collections.
local JVM_FLAGS = {
  "-XX:MetaspaceSize=192m", "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote",
}

---@param job ordo.collect.Job
---@param part ordo.collect.Part
---@return table<string, ordo.collect.Entry[]> entries For each test that passes, with time limits.
local function passing_entries(job, part)
  local passing = verdicts.select(part.names, part.results, verdicts.is_pass)
  local entries, slowest, by_test = suites.entries_of(job, part.suite.tests, passing), {}, {}
  for _, entry in ipairs(entries) do
    local result = part.results[entry.name]
    slowest[entry.owner] = math.max(slowest[entry.owner] or 0, result.seconds, result.setup or 0)
  end
  for _, entry in ipairs(entries) do
    entry.limit = LIMIT_SECONDS + LIMIT_FACTOR * slowest[entry.owner]
    by_test[entry.name] = by_test[entry.name] or {}
    table.insert(by_test[entry.name], entry)
  end
  return by_test
end

---@param by_test table<string, ordo.collect.Entry[]>
---@param tests string[]
---@return ordo.collect.Entry[]
local function entries_for(by_test, tests)
  local entries = {}
  for _, test in ipairs(tests) do
    lists.extend(entries, by_test[test] or {})
  end
  return entries
end

---@param outcome ordo.collect.Outcome
---@param mode "run"|"kill"|"first"
---@return ordo.collect.Kill
local function kill_of(outcome, mode)
  local function tests_that(accept)
    return verdicts.select(lists.sorted_keys(outcome.results), outcome.results, accept)
  end
  if outcome.aborted then
    return { tests = {}, aborted = outcome.aborted }
  elseif mode == "run" and #tests_that(verdicts.is_linkage_error) > 0 then
    -- Classes that do not link belong to another version, so the failures say nothing of a fault.
    return { tests = {} }
  end
  return { tests = tests_that(verdicts.is_failure) }
end

---Some tests pass only after others, or only in the JVM's own class loader. So the tests that
---failed run once more with nothing replaced, and any that fails again is no killer.
---@param job ordo.collect.Job
---@param part ordo.collect.Part
---@param by_test table<string, ordo.collect.Entry[]>
---@param kills ordo.collect.Kill[]
local function drop_false_killers(job, part, by_test, kills)
  local killers = {}
  for _, kill in ipairs(kills) do
    for _, test in ipairs(kill.tests) do killers[test] = true end
  end
  local nothing <close> = job.workspace:scratch()
  local entries = entries_for(by_test, lists.sorted_keys(killers))
  local control = { mode = "run", overlay = nothing.path, entries = entries }
  local results = trials.run(job, part.suite, { control }, { flags = JVM_FLAGS })[1].results
  for _, kill in ipairs(kills) do
    kill.tests = verdicts.select(kill.tests, results, verdicts.is_pass)
  end
end

---@param job ordo.collect.Job
---@param part ordo.collect.Part
---@param list ordo.collect.Replacement[]
---@param mode "run"|"kill"|"first" See ordo.collect.Trial.
---@return ordo.collect.Kill[] kills One for each replacement.
local function try(job, part, list, mode)
  local by_test, all_tests = passing_entries(job, part), part.coverage.statement:tests()
  local planned = lists.map(list, function(replacement)
    local tests = lists.pick(all_tests, replacement.tests)
    if mode == "first" then
      table.sort(tests, function(left, right)
        return part.results[left].seconds < part.results[right].seconds
      end)
    end
    return { mode = mode, overlay = replacement.folder, entries = entries_for(by_test, tests) }
  end)
  local outcomes = trials.run(job, part.suite, planned, { flags = JVM_FLAGS })
  local kills = lists.map(outcomes, function(outcome) return kill_of(outcome, mode) end)
  if mode ~= "first" then drop_false_killers(job, part, by_test, kills) end
  return kills
end

---@param job ordo.collect.Job
---@param part ordo.collect.Part
---@param list ordo.collect.Mutant[]
---@param mode "kill"|"first" Whether to find every test that kills a mutant, or just one.
---@return ordo.collect.Kill[] kills One for each mutant.
function replacements.try_mutants(job, part, list, mode)
  local statements = part.coverage.statement
  local column_of = lists.positions(statements:units())
  return try(job, part, lists.map(list, function(mutant)
    local column = column_of[mutants.statement_of(mutant.name)]
    return { folder = mutant.folder, tests = column and statements:column(column) or {} }
  end), mode)
end

---The tests that a change can affect. If only the bodies of methods differ, those are the tests
---that run one. A new method or field can affect any test that runs its class, and a static
---initialiser any test at all, since coverage credits it only to the first.
---@param change ordo.SubjectChange
---@param methods ordo.Matrix The tests' coverage.
---@return integer[] tests
local function affected_by(change, methods)
  local units = methods:units()
  local is_unit, is_changed = lists.set(units), lists.set(change.methods)
  local only_bodies = #change.methods > 0
  for _, method in ipairs(change.methods) do
    if method:find "#<clinit>" then return lists.range((methods:size())) end
    only_bodies = only_bodies and is_unit[method]
  end
  local in_changed_class = lists.set(change.classes)
  local affected = lists.filter(units, function(method)
    if only_bodies then return is_changed[method] end
    return in_changed_class[names.split_unit(method)]
  end)
  local counts = methods:select { units = affected }:row_counts()
  return lists.filter(lists.range(#counts), function(test) return counts[test] > 0 end)
end

---@param job ordo.collect.Job
---@param part ordo.collect.Part
---@param faults ordo.collect.OtherFault[]
---@return string[][] triggers Of each fault.
function replacements.try_faults(job, part, faults)
  local classes = part.suite.main.classes
  local own = java.analyse { classes = classes }
  local methods = part.coverage.statement:merge { units = "method" }
  local kills = try(job, part, lists.map(faults, function(fault)
    local change = java.changes(own, { fault.folder, classes })
    return { folder = fault.folder, tests = affected_by(change, methods) }
  end), "run")
  return lists.map(kills, function(kill) return kill.tests end)
end

return replacements
