---The steps that measure one subject, cheapest first.
local causes = require "ordo.collect.causes"
local lists = require "ordo.util".lists
local rows = require "ordo.collect.rows"
local triggers = require "ordo.collect.triggers"

---Tests of one build that belong to the subject's suite, and what they do on the new code.
---@class ordo.collect.Part
---@field suite ordo.collect.Suite
---@field label string Tells it from other selections of the same suite.
---@field names string[]
---@field unloadable string[]
---@field results table<string, ordo.collect.Result>
---@field coverage table<string, ordo.collect.Coverage>

---@class ordo.collect.RealFaults
---@field triggers ordo.collect.Triggers
---@field faults ordo.collect.Fault[]

---@class ordo.collect.Measurements
---@field old ordo.collect.Build?
---@field new ordo.collect.Build
---@field real table<"regression"|"fixed", ordo.collect.RealFaults>
---@field parts ordo.collect.Part[] The old tests and the added ones, or the new build's alone.
---@field before { results: table, coverage: table }? The old tests on the old build.
---@field tests string[] Of all the parts.

local measure = {}

---@param job ordo.collect.Job
---@param old ordo.collect.Build
---@param new ordo.collect.Build
---@return table<string, ordo.collect.RealFaults>
function measure.real_faults(job, old, new)
  local real = {}
  for _, kind in ipairs(job.faults == "both" and { "regression", "fixed" } or { job.faults }) do
    local good, bad = old, new
    if kind == "fixed" then good, bad = new, old end
    local found = triggers.find(job, good, bad)
    real[kind] = { triggers = found, faults = causes.group(job, good, bad, found.tests) }
  end
  return real
end

---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param earlier ordo.collect.Part? Whose tests are left out.
---@return ordo.collect.Part
local function part_of(job, suite, earlier)
  local names, unloadable = job.driver.tests(job, suite.tests)
  if earlier then
    names = lists.filter(names, function(name) return not earlier.results[name] end)
  end
  return {
    suite = suite,
    label = earlier and "added-since-" .. earlier.suite.tests.version or "all",
    names = names,
    unloadable = unloadable,
    results = (job.driver.run(job, suite)),
    coverage = job.driver.coverage(job, suite),
  }
end

---@param job ordo.collect.Job
---@param old ordo.collect.Build?
---@param new ordo.collect.Build
---@param real table<string, ordo.collect.RealFaults>
---@return ordo.collect.Measurements
function measure.suite(job, old, new, real)
  local measured, parts = { old = old, new = new, real = real }, {}
  if old and real.regression then
    parts[1] = part_of(job, { tests = old, main = new })
    local suite = { tests = old, main = old }
    measured.before = {
      results = job.driver.run(job, suite), coverage = job.driver.coverage(job, suite),
    }
  end
  if not new.lacks_tests then
    parts[#parts + 1] = part_of(job, { tests = new, main = new }, parts[1])
  end
  measured.parts = parts
  measured.tests = rows.joined(parts, function(part) return part.names end)
  return measured
end

return measure
