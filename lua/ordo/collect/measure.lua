---Measures one build, or a pair of builds whose real faults are to be found.
local causes = require "ordo.collect.causes"
local lists = require "ordo.util".lists
local rows = require "ordo.collect.rows"
local steps = require "ordo.collect.steps"
local triggers = require "ordo.collect.triggers"

---Tests of one build that belong to the subject's suite, and what they do on one build's code.
---@class ordo.collect.Part
---@field suite ordo.collect.Suite
---@field subset string Says which of the suite's tests these are, in the names of steps.
---@field names string[]
---@field unloadable string[]
---@field results table<string, ordo.collect.Result>
---@field coverage ordo.collect.Coverage

---@class ordo.collect.RealFaults
---@field triggers ordo.collect.Triggers
---@field faults ordo.collect.Fault[]

---@class ordo.collect.Measurements
---@field old ordo.collect.Build?
---@field new ordo.collect.Build
---@field parts ordo.collect.Part[] On the new code: the old tests and the added ones, or one suite.
---@field before ordo.collect.Part? The old tests on the old build.
---@field mutated ordo.collect.Part[] The tests that are to kill mutants, on the code to mutate.
---@field tests string[] Of all the parts.
---@field new_tests string[]?
---@field release "old"|"new" Whose coverage techniques are to see.
---@field faults table<string, ordo.collect.Fault[]> By kind.
---@field facts table

local measure = {}

---@param job ordo.collect.Job
---@param old ordo.collect.Build
---@param new ordo.collect.Build
---@return table<string, ordo.collect.RealFaults> real By kind: "regression", "fixed" or both.
function measure.real_faults(job, old, new)
  local function between(good, bad)
    local found = triggers.find(job, good, bad)
    return { triggers = found, faults = causes.group(job, good, bad, found.tests) }
  end
  local real = {}
  if job.faults ~= "fixed" then real.regression = between(old, new) end
  if job.faults ~= "regression" then real.fixed = between(new, old) end
  return real
end

---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param earlier ordo.collect.Part? A part whose tests this one is not to repeat.
---@return ordo.collect.Part? part Nil if that leaves none.
local function part_of(job, suite, earlier)
  local names, unloadable = job.driver.tests(job, suite.tests)
  if earlier then
    names = lists.filter(names, function(name) return not earlier.results[name] end)
  end
  if #names == 0 then return nil end
  return {
    suite = suite,
    subset = earlier and "added-since-" .. earlier.suite.tests.version or "all",
    names = names,
    unloadable = unloadable,
    results = (job.driver.run(job, suite)),
    coverage = job.driver.coverage(job, suite),
  }
end

---@param real ordo.collect.RealFaults
---@return table
local function facts_of(real)
  local grouping = {}
  for _, fault in ipairs(real.faults) do grouping[fault.name] = fault.grouping end
  return {
    grouping = grouping,
    linkage_errors = math.tointeger(real.triggers.linkage_errors),
    unsteady_tests = real.triggers.unsteady,
  }
end

---@param job ordo.collect.Job
---@param old ordo.collect.Build?
---@param new ordo.collect.Build
---@param real table<string, ordo.collect.RealFaults>
---@return ordo.collect.Measurements
function measure.suite(job, old, new, real)
  local parts = {}
  local measured = {
    old = old, new = new, parts = parts, mutated = parts, release = "new", faults = {}, facts = {},
  }
  if old and real.regression then
    parts[1] = part_of(job, steps.suite(old, new))
    measured.before, measured.release = part_of(job, steps.suite(old, old)), "old"
  end
  if not new.lacks_tests then
    parts[#parts + 1] = part_of(job, steps.suite(new, new), parts[1])
  end
  measured.tests = rows.joined(parts, function(part) return part.names end)
  measured.new_tests = parts[2] and parts[2].names
  for kind, found in pairs(real) do
    measured.faults[kind], measured.facts[kind] = found.faults, facts_of(found)
  end
  return measured
end

return measure
