---The tests of a build, and what they do on its own classes or another build's.
local build = require "ordo.collect.java.build"
local coverage = require "ordo.collect.java.coverage"
local exclusion = require "ordo.collect.exclusion"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local say = require "ordo.util".say
local steps = require "ordo.collect.steps"
local surefire = require "ordo.collect.java.surefire"
local text = require "ordo.util".text
local trials = require "ordo.collect.java.trials"

local suites = {}

---A test may be found through its own class, and again through each suite class that lists it. It
---is to run once, from its own class if that is possible.
---@param found ordo.collect.Entry[]
---@param excluded string[]
---@return ordo.collect.Entry[]
local function without_repeats(found, excluded)
  local has_own_class, seen, entries = {}, {}, {}
  local is_excluded = exclusion.matcher(excluded)
  local function is_in_own_class(entry) return entry.name:match "^[^#]*" == entry.owner end
  for _, entry in ipairs(found) do
    has_own_class[entry.name] = has_own_class[entry.name] or is_in_own_class(entry)
  end
  for _, entry in ipairs(found) do
    local key = entry.owner .. entry.name .. entry.address
    local wanted = is_in_own_class(entry) or not has_own_class[entry.name]
    if wanted and not seen[key] and not is_excluded(entry.name) then
      seen[key], entries[#entries + 1] = true, entry
    end
  end
  return entries
end

---@param job ordo.collect.Job
---@param tested ordo.collect.Build
---@return ordo.collect.Entry[] classes Those to search for tests.
local function candidates(job, tested)
  local names, classes = build.class_names(tested.tests), {}
  local selected = surefire.select(job, tested.surefire, names)
  local is_excluded = exclusion.matcher(job.exclude)
  for _, class in ipairs(names) do
    if selected[class] and not is_excluded(class) then
      classes[#classes + 1] = { owner = class }
    end
  end
  return classes
end

---Surefire's patterns can name methods too, and its groups select among them.
---@param job ordo.collect.Job
---@param tested ordo.collect.Build
---@param found ordo.collect.Entry[]
---@return ordo.collect.Entry[]
local function selected_methods(job, tested, found)
  local function as_started(entry)
    return entry.owner .. entry.name:match "#.*" .. "\t" .. entry.groups
  end
  local selected = surefire.select(job, tested.surefire, lists.map(found, as_started))
  return lists.filter(found, function(entry) return selected[as_started(entry)] end)
end

---The tests that JUnit finds in a build.
---@param job ordo.collect.Job
---@param tested ordo.collect.Build
---@return ordo.collect.Entry[] entries
---@return string[] unloadable Classes that could not be searched.
function suites.entries(job, tested)
  local suite = { tests = tested, main = tested }
  local result = steps.of_suite(job, suite, "discovery", "", function()
    local classes = candidates(job, tested)
    local outcome = trials.run(job, suite, { { mode = "discover", entries = classes } })[1]
    local entries = without_repeats(selected_methods(job, tested, outcome.found), job.exclude)
    if #entries == 0 then
      fail("found no JUnit tests in %s (%d classes, of which %d did not load): check that the "
        .. "JDK is new enough for it and that its libraries are on the class path",
        tested.place, #classes, #outcome.unloadable)
    end
    if #outcome.unloadable > 0 then
      job.progress:clear()
      say.warning("%s: %s did not load, such as %s, and any tests there are left out",
        tested.place, text.count(#outcome.unloadable, "class", "classes"), outcome.unloadable[1])
    end
    return { entries = entries, unloadable = outcome.unloadable }
  end)
  return result.entries, result.unloadable
end

---@param entries ordo.collect.Entry[]
---@return string[] names Distinct and sorted.
function suites.names(entries)
  local names = lists.distinct(lists.map(entries, function(entry) return entry.name end))
  table.sort(names)
  return names
end

---@param entries ordo.collect.Entry[]
---@param wanted fun(name: string): any
---@return ordo.collect.Entry[]
function suites.select(entries, wanted)
  return lists.filter(entries, function(entry) return wanted(entry.name) end)
end

---The ways to start some of a build's tests.
---@param job ordo.collect.Job
---@param tested ordo.collect.Build
---@param tests string[]
---@return ordo.collect.Entry[]
function suites.entries_of(job, tested, tests)
  local wanted = lists.set(tests)
  return suites.select(suites.entries(job, tested), function(name) return wanted[name] end)
end

---Runs tests once, in a JVM of their own.
---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@param entries ordo.collect.Entry[]
---@param setting ordo.collect.JvmSetting?
---@return table<string, ordo.collect.Result>
function suites.run_once(job, suite, entries, setting)
  return trials.run(job, suite, { { mode = "run", entries = entries } }, setting)[1].results
end

---Runs a whole suite, with probes in the main classes.
---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@return table<string, ordo.collect.Result> results
---@return string coverage The file of what each test executed, by sorted name.
function suites.run(job, suite)
  local entries = suites.entries(job, suite.tests)
  local results, folder = steps.of_suite(job, suite, "run", coverage.kind(job), function(draft)
    local scratch <close> = job.workspace:scratch()
    local recorded = scratch.path .. "/rows"
    files.write(recorded, "")
    local setting = { instrumented = coverage.instrument(job, suite.main), coverage = recorded }
    local results, rows_of_tests = suites.run_once(job, suite, entries, setting), {}
    for position, name in ipairs(suites.names(entries)) do
      rows_of_tests[position], results[name].rows = results[name].rows, nil
    end
    coverage.store(recorded, rows_of_tests, draft .. "/coverage")
    return results
  end)
  return results, folder .. "/coverage"
end

---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@return ordo.collect.Coverage
function suites.coverage(job, suite)
  local tests = suites.names((suites.entries(job, suite.tests)))
  local _, path = suites.run(job, suite)
  return coverage.load(coverage.instrument(job, suite.main), path, tests)
end

return suites
