---Swaps class files between two builds, to find the classes behind a failure.
local build = require "ordo.collect.java.build"
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local rows = require "ordo.collect.rows"
local suites = require "ordo.collect.java.suites"
local trials = require "ordo.collect.java.trials"

local swaps = {}

---A family is a top-level class with those nested in it. It is swapped whole, because the compiler
---numbers anonymous classes and accessors, and two builds may number them differently.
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
---@param suite ordo.collect.Suite
---@param tests string[]
---@return table<string, table<string, true>> executed The top-level classes that each test runs.
---@return table<string, true> initialised Those with a static initialiser.
function swaps.executed_classes(job, suite, tests)
  local statements = rows.of_tests(suites.coverage(job, suite).statement, tests)
  local class_of, executed, initialised = {}, {}, {}
  for unit, statement in ipairs(statements:units()) do
    class_of[unit] = names.outer_class(statement:match "^[^#]*")
    if statement:find "#<clinit>" then initialised[class_of[unit]] = true end
  end
  for position, test in ipairs(tests) do
    executed[test] = lists.set(lists.pick(class_of, statements:row(position)))
  end
  return executed, initialised
end

---@param job ordo.collect.Job
---@param swap ordo.collect.Swap
---@return table<string, string[]> culprits For each test, the classes that turn its verdict.
function swaps.each_class(job, swap)
  local all_entries = suites.entries_of(job, swap.suite.tests, swap.tests)
  local scratch <close> = job.workspace:scratch()
  local function trial(class, entries)
    local overlay = scratch.path .. "/" .. class
    return { mode = "run", entries = entries, overlay = overlay, fallback = swap.donor.classes }
  end
  local own, donated = families(swap.suite.main.classes), families(swap.donor.classes)
  -- The first trial swaps nothing. A verdict that turns there too is not the doing of any class.
  local list, swapped = { trial("no-swap", all_entries) }, { "" }
  for _, class in ipairs(build.class_names(swap.donor.classes)) do
    local function involved(test) return swap.involves(test, class) end
    local entries = suites.select(all_entries, involved)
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

return swaps
