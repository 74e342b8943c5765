---A declared fault is one that the user names, as a benchmark of bugs does: the new build has it,
---and the old build does not. Ordo measures its triggers, and checks them against those expected.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local steps = require "ordo.collect.steps"
local text = require "ordo.util".text
local triggers = require "ordo.collect.triggers"
local verdicts = require "ordo.collect.verdicts"

---A further fault to put into the build that lacks the declared one.
---@class ordo.collect.OtherFault
---@field name string
---@field folder string Classes or modules, which take the place of the build's own.
---@field checksum string Of that folder.
---@field triggers string[]? The tests that are expected to fail.

local declared = {}

local MOST_NAMES_SHOWN = 10

---@param test string
---@return string name As unittest spells it: `tests.test_cart.CartTest.test_add`.
local function dotted(test)
  return (test:gsub("%.py::", "."):gsub("::", "."):gsub("[/#]", "."))
end

---The suite's spelling of tests that a benchmark names in its own way, perhaps with parameters.
---@param expected string[]
---@param tests string[]
---@return string[]
local function respell(expected, tests)
  local known = {}
  for _, test in ipairs(tests) do known[dotted(test)] = test end
  return lists.distinct(lists.map(expected, function(given)
    local plain = names.java.test(given):gsub("[[(].*", "")
    return known[dotted(given:match "^[^[]*")] or known[dotted(plain)]
      or fail(text.unknown("trigger test", given, tests))
  end))
end

---Raises unless the triggers that were found are exactly the expected ones.
---@param expected string[]
---@param found string[]
---@param explain fun(test: string, is_expected: boolean): string What the test did.
---@param what string The fault.
local function check_equal(expected, found, explain, what)
  local is_expected, is_found, lines = lists.set(expected), lists.set(found), {}
  for _, test in ipairs(expected) do
    if not is_found[test] then
      table.insert(lines, ("  %s is declared, but %s"):format(test, explain(test, true)))
    end
  end
  for _, test in ipairs(found) do
    if not is_expected[test] then
      table.insert(lines, ("  %s is not declared, but %s"):format(test, explain(test, false)))
    end
  end
  if #lines > 0 then
    fail("the triggers of %s differ from those declared in %s:\n%s\nCheck the JDK or Python, "
      .. "--time-zone and --test-files; or declare a test, or --exclude it", what,
      text.count(#lines, "test"), table.concat(lines, "\n", 1, math.min(#lines, MOST_NAMES_SHOWN)))
  end
end

---@param result ordo.collect.Result
---@return string
local function in_words(result)
  local message = result.trace and result.trace:match "^[^\n]*":sub(1, 200)
  return ("its verdict is %s%s"):format(result.verdict, message and " (" .. message .. ")" or "")
end

---The two runs of the whole suite, with the fault and without it.
---@class ordo.collect.Comparison
---@field faulty ordo.collect.Suite
---@field good ordo.collect.Build
---@field tests string[]
---@field with table<string, ordo.collect.Result>
---@field without table<string, ordo.collect.Result> Lacks the tests that came with the fault.

---An expected trigger that behaves as declared in both runs needs no further run. Any other test
---that fails must prove itself, since it may be flaky, or broken by a trigger that ran before it.
---@param job ordo.collect.Job
---@param runs ordo.collect.Comparison
---@param expected string[]
---@return string[] triggers
local function find_triggers(job, runs, expected)
  local is_expected, is_trigger, doubtful = lists.set(expected), {}, {}
  for _, test in ipairs(runs.tests) do
    local without = runs.without[test]
    local passes_without = without ~= nil and without.verdict == "pass"
    if verdicts.is_failure(runs.with[test].verdict) then
      if is_expected[test] and passes_without then
        is_trigger[test] = true
      elseif is_expected[test] or passes_without or not without then
        table.insert(doubtful, test)
      end
    end
  end
  local inputs = runs.good.identity .. table.concat(doubtful, " ")
  local confirmed = steps.of_suite(job, runs.faulty, "declared-triggers", inputs, function()
    return (triggers.confirm(job, runs.faulty, runs.good, doubtful))
  end)
  for _, test in ipairs(confirmed) do is_trigger[test] = true end
  return lists.sorted_keys(is_trigger)
end

---@param job ordo.collect.Job
---@param runs ordo.collect.Comparison
---@return string[] triggers
local function checked_triggers(job, runs)
  local expected = respell(job.triggers, runs.tests)
  local found = find_triggers(job, runs, expected)
  if #expected == 0 then
    if #found == 0 then fail "no test passes on the fixed build and fails on the faulty one" end
    return found
  end
  check_equal(expected, found, function(test, is_expected)
    local without = runs.without[test]
    if is_expected and without and without.verdict ~= "pass" then
      return "without the fault " .. in_words(without)
    elseif is_expected and verdicts.is_failure(runs.with[test].verdict) then
      return "alone it does not always fail with the fault and pass without it"
    end
    return "with the fault " .. in_words(runs.with[test])
  end, job.fault_name)
  return found
end

---@param job ordo.collect.Job
---@param good ordo.collect.Part The suite on the build that lacks the declared fault.
---@return ordo.collect.Fault[] detected
---@return string[] undetected
local function try_other_faults(job, good)
  local detected, undetected = {}, {}
  local checksums = lists.map(job.other_faults, function(fault) return fault.checksum end)
  local inputs = table.concat(checksums) .. table.concat(good.names, " ")
  local failing = steps.of_suite(job, good.suite, "other-faults", inputs, function()
    return job.driver.try_faults(job, good, job.other_faults)
  end)
  for position, fault in ipairs(job.other_faults) do
    if fault.triggers then
      check_equal(respell(fault.triggers, good.names), failing[position],
        function(_, is_expected) return is_expected and "it does not fail" or "it fails" end,
        fault.name)
    end
    if #failing[position] > 0 then
      table.insert(detected, { name = fault.name, tests = failing[position] })
    else
      table.insert(undetected, fault.name)
    end
  end
  return detected, undetected
end

---@class ordo.collect.DeclaredFacts
---@field left_out_tests string[] Skipped, unsteady, or failing for another reason than the fault.
---@field late_triggers string[]? Of a regression: triggers that were written after it.
---@field undetected_faults string[]? Other faults that no test detects.

---Splits the suite into the tests that the subject keeps and those that it leaves out. It keeps the
---triggers and the tests that pass.
---@param runs ordo.collect.Comparison
---@param found string[] The triggers.
---@param must_pass_without boolean Whether a test must pass on the build without the fault too.
---@return string[] kept
---@return string[] left_out
local function split_tests(runs, found, must_pass_without)
  local is_trigger, kept, left_out = lists.set(found), {}, {}
  for _, test in ipairs(runs.tests) do
    local passes = runs.with[test].verdict == "pass"
    if must_pass_without then passes = passes and runs.without[test].verdict == "pass" end
    if is_trigger[test] or passes then
      table.insert(kept, test)
    else
      table.insert(left_out, test)
    end
  end
  return kept, left_out
end

---A fixed bug is measured with the fixed build's tests, which hold its triggers. A regression is
---measured with the tests of the build that brought it.
---@param job ordo.collect.Job
---@param old ordo.collect.Build
---@param new ordo.collect.Build
---@return ordo.collect.Measurements
function declared.measure(job, old, new)
  local is_fix = job.faults == "real"
  local faulty, good = steps.suite(is_fix and old or new, new), steps.suite(old, old)
  local tests, unloadable = job.driver.tests(job, faulty.tests)
  -- A misspelled name is refused before anything has been run.
  respell(job.triggers, tests)
  local late_triggers = respell(job.late_triggers, tests)
  local with, without = job.driver.run(job, faulty), job.driver.run(job, good)
  local runs = { faulty = faulty, good = old, tests = tests, with = with, without = without }
  local found = checked_triggers(job, runs)
  local kept, left_out = split_tests(runs, found, is_fix)

  local function part(suite, results, part_names)
    return {
      suite = suite, subset = "kept", names = part_names, unloadable = unloadable,
      results = results, coverage = job.driver.coverage(job, suite),
    }
  end
  local before = part(good, without, lists.filter(kept, function(test) return without[test] end))
  local measured = {
    old = old, new = new, tests = kept, parts = { part(faulty, with, kept) }, before = before,
    faults = { [job.faults] = { { name = job.fault_name, tests = found } } },
    facts = { left_out_tests = left_out },
  }
  if is_fix then
    measured.release, measured.mutated = "new", { before }
  else
    measured.release, measured.mutated = "old", measured.parts
    measured.new_tests = lists.filter(kept, function(test) return not without[test] end)
    measured.facts.late_triggers = late_triggers
  end
  if #job.other_faults > 0 then
    local detected, undetected = try_other_faults(job, before)
    measured.faults["other-real"] = detected[1] and detected
    measured.facts.undetected_faults = undetected
  end
  return measured
end

return declared
