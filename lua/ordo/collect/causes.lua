---Groups failing tests into faults, by swapping class files between the two builds.
local build = require "ordo.collect.build"
local coverage = require "ordo.collect.coverage"
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local suites = require "ordo.collect.suites"
local trials = require "ordo.collect.trials"

---@class ordo.collect.Fault
---@field name string The classes that cause it, or "tests of CLASS".
---@field grouping "repair"|"break"|"test class" What showed that its tests belong together.
---@field tests string[]

local causes = {}

---A top-level class and those nested in it move as one, since the compiler numbers their members.
---@param folder string
---@return table<string, table<string, string>> families The bytes of each file, by class and path.
local function families(folder)
  local found = {}
  for _, class in ipairs(build.class_names(folder)) do
    local outer, path = names.outer_class(class), class:gsub("%.", "/") .. ".class"
    found[outer] = found[outer] or {}
    found[outer][path] = files.read(folder .. "/" .. path)
  end
  return found
end

---@param family table<string, string>
---@param other table<string, string>
---@return boolean
local function differs(family, other)
  for path, bytes in pairs(family) do
    if other[path] ~= bytes then return true end
  end
  return false
end

---@param job ordo.collect.Job
---@param good ordo.collect.Build
---@return table<string, table<string, true>> executed The top-level classes that each test runs.
---@return table<string, true> initialised Those with a static initialiser.
local function executed_classes(job, good)
  local methods = coverage.measure(job, { tests = good, main = good }).method
  local class_of, executed, initialised = {}, {}, {}
  for unit, method in ipairs(methods.units) do
    class_of[unit] = names.outer_class(method:match "^[^#]*")
    if method:find "#<clinit>" then initialised[class_of[unit]] = true end
  end
  for test, row in ipairs(methods.rows) do
    local classes = {}
    for _, unit in ipairs(row) do classes[class_of[unit]] = true end
    executed[methods.tests[test]] = classes
  end
  return executed, initialised
end

---@class ordo.collect.Swap
---@field suite ordo.collect.Suite
---@field donor ordo.collect.Build Gives the suite one class at a time.
---@field entries ordo.collect.Entry[]
---@field involves fun(test: string, class: string): any Whether that swap is worth trying.
---@field verdict "pass"|"fail" What a test does when the class that matters is swapped.

---@param job ordo.collect.Job
---@param swap ordo.collect.Swap
---@return table<string, string[]> culprits For each test, the classes that turn its verdict.
local function swap_each_class(job, swap)
  local scratch <close> = job.workspace:scratch()
  local function trial(class, entries)
    local overlay = scratch.path .. "/" .. class
    return { mode = "run", entries = entries, overlay = overlay, fallback = swap.donor.classes }
  end
  local own, donated = families(swap.suite.main.classes), families(swap.donor.classes)
  local list, swapped = { trial("no-swap", swap.entries) }, { "" }
  for _, class in ipairs(build.class_names(swap.donor.classes)) do
    local function involved(test) return swap.involves(test, class) end
    local entries = suites.select(swap.entries, involved)
    if #entries > 0 and own[class] and differs(donated[class], own[class]) then
      list[#list + 1], swapped[#swapped + 1] = trial(class, entries), class
      for path, bytes in pairs(donated[class]) do
        files.write(list[#list].overlay .. "/" .. path, bytes)
      end
    end
  end
  local outcomes, culprits = trials.run(job, swap.suite, list), {}
  for position = 2, #outcomes do
    for name, result in pairs(outcomes[position].results) do
      if result.verdict == swap.verdict and outcomes[1].results[name].verdict ~= swap.verdict then
        culprits[name] = culprits[name] or {}
        table.insert(culprits[name], swapped[position])
      end
    end
  end
  return culprits
end

---@param job ordo.collect.Job
---@param good ordo.collect.Build
---@param bad ordo.collect.Build
---@param tests string[]
---@return table<string, string> cause_of The classes behind each test that a swap explains.
---@return table<string, "repair"|"break"> grouping_of By cause.
local function isolate(job, good, bad, tests)
  local failing, cause_of, grouping_of = lists.set(tests), {}, {}
  local executed, initialised = executed_classes(job, good)
  local function runs(test, class) return executed[test][class] end
  -- Coverage credits a static initialiser to the first test that needs it, and to no other.
  local function may_read(test, class) return initialised[class] and not runs(test, class) end
  local crossed, own = { tests = good, main = bad }, { tests = good, main = good }
  for _, swap in ipairs {
    { suite = crossed, donor = good, verdict = "pass", involves = runs },
    { suite = crossed, donor = good, verdict = "pass", involves = may_read },
    { suite = own, donor = bad, verdict = "fail", involves = runs },
  } do
    swap.entries = suites.select(suites.entries(job, good), function(name)
      return failing[name] and not cause_of[name]
    end)
    for test, classes in pairs(swap_each_class(job, swap)) do
      local cause = table.concat(classes, " ")
      cause_of[test] = cause
      grouping_of[cause] = grouping_of[cause] or swap.verdict == "pass" and "repair" or "break"
    end
  end
  return cause_of, grouping_of
end

---Tests are one fault when the same classes repair them in the bad build or, failing that, break
---them in the good one. The rest are grouped by test class.
---@param job ordo.collect.Job
---@param good ordo.collect.Build
---@param bad ordo.collect.Build
---@param tests string[] Of `good`; they fail on `bad`.
---@return ordo.collect.Fault[]
function causes.group(job, good, bad, tests)
  if #tests == 0 then return {} end
  local crossed = { tests = good, main = bad }
  return (suites.step(job, crossed, "causes", table.concat(tests, " "), function()
    local cause_of, grouping_of = isolate(job, good, bad, tests)
    local groups, fault_names = lists.groups(tests, function(test)
      return cause_of[test] or ("tests of " .. names.test_class(test))
    end)
    return lists.map(lists.range(#groups), function(fault)
      local name = fault_names[fault]
      local grouping = grouping_of[name] or "test class"
      return { name = name, grouping = grouping, tests = lists.pick(tests, groups[fault]) }
    end)
  end))
end

return causes
