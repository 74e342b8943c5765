---Runs tests with modules replaced: by those of the other build, or by faulty ones.
local fail = require "ordo.util".fail
local folders = require "ordo.collect.folders"
local lists = require "ordo.util".lists
local outline = require "ordo.collect.python.outline"
local suites = require "ordo.collect.python.suites"
local text = require "ordo.util".text
local verdicts = require "ordo.collect.verdicts"

local swaps = {}

---@param job ordo.collect.Job
---@param suite ordo.collect.PythonSuite
---@param tests string[]
---@return table<string, table<string, any>> executed The modules that each test runs.
---@return table<string, true> initialised All of them, since every module runs when imported.
function swaps.executed_modules(job, suite, tests)
  local _, lines = suites.run(job, suite)
  local executed = {}
  for _, test in ipairs(tests) do executed[test] = lines[test] or {} end
  return executed, lists.set(suite.main.modules)
end

---A module runs code when it is imported, which coverage does not show, so every test is tried.
---@param job ordo.collect.Job
---@param part ordo.collect.Part
---@param faults ordo.collect.OtherFault[]
---@return string[][] triggers Of each fault.
function swaps.try_faults(job, part, faults)
  local suite = part.suite --[[@as ordo.collect.PythonSuite]]
  local is_module = lists.set(suite.main.modules)
  local function failing(tests, overlay)
    local results = suites.run_once(job, suite, { tests = tests, overlay = overlay })
    return verdicts.select(tests, results, verdicts.shows_fault)
  end
  return lists.map(faults, function(fault)
    local overlay = {}
    for _, path in ipairs(folders.files(fault.folder)) do
      if not is_module[path] then
        fail("%s: %s", fault.folder, text.unknown("module", path, suite.main.modules))
      end
      overlay[path] = fault.folder
    end
    local failed = failing(part.names, overlay)
    local fails_anyway = lists.set(failing(failed, {}))
    return lists.filter(failed, function(test) return not fails_anyway[test] end)
  end)
end

---@param job ordo.collect.Job
---@param result ordo.collect.Result
---@return string failure What was raised, without what differs from run to run.
local function failure_of(job, result)
  local trace = job.workspace:without_paths(result.trace or "")
  local raised = trace:match '.*\n  File "[^\n]*.-\n(%S.*)' or trace
  return result.verdict .. raised:gsub("0x%x+", "")
end

---Modules of two builds may not fit together, and then tests fail for that reason alone. So a swap
---counts as breaking a test only if the test fails in the same way as on the donor's whole code.
---@param job ordo.collect.Job
---@param swap ordo.collect.Swap
---@return table<string, string[]> culprits For each test, the modules that turn its verdict.
function swaps.each_module(job, swap)
  local suite = swap.suite --[[@as ordo.collect.PythonSuite]]
  local donor = swap.donor --[[@as ordo.collect.PythonBuild]]
  local own, donated = outline.of(job, suite.main), outline.of(job, donor)
  -- A swapped module may import one that only the donor has.
  local lacking = lists.filter(donor.modules, function(module) return not own[module] end)
  local on_donor = swap.verdict == "fail" and suites.run(job, { tests = suite.tests, main = donor })
  local function turned(tests, swapped)
    local overlay = {}
    for _, module in ipairs { swapped, table.unpack(lacking) } do overlay[module] = donor.code end
    local plan = { tests = tests, overlay = overlay, explain = swap.verdict == "fail" }
    local results = suites.run_once(job, suite, plan)
    return lists.filter(tests, function(test)
      if not on_donor then return results[test].verdict == "pass" end
      return failure_of(job, results[test]) == failure_of(job, on_donor[test])
    end)
  end

  -- Adding those modules may change a verdict by itself, which says nothing about any swap.
  local turns_anyway = lists.set(lacking[1] and turned(swap.tests, lacking[1]) or {})
  local culprits = {}
  for _, module in ipairs(donor.modules) do
    if own[module] and own[module].code ~= donated[module].code then
      local involved = lists.filter(swap.tests, function(test)
        return swap.involves(test, module) and not turns_anyway[test]
      end)
      for _, test in ipairs(turned(involved, module)) do
        culprits[test] = culprits[test] or {}
        table.insert(culprits[test], module)
      end
    end
  end
  return culprits
end

return swaps
