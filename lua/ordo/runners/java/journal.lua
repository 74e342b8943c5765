---Reads what the agent wrote in each JVM: Surefire's events, and the lines that each test ran.
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local naming = require "ordo.runners.java.naming"
local packing = require "ordo.runners.store.packing"
local reading = require "ordo.read".reading
local run = require "ordo.data".run

local journal = {}

local VERDICTS = {
  testSucceeded = "pass", testFailed = "fail", testError = "fail", testSkipped = "skip",
  testAssumptionFailure = "skip",
}
local EVENT = "(%a+)\t([^\t]*)\t([^\t]*)\t(%-?%d+)\t(%a*)\n"
local NANOSECOND = 1e-9

---The end of a test, or of one case of a parameterized test.
---@class ordo.JavaCase
---@field tests string[] Several if a class failed or was skipped as a whole.
---@field id string Surefire's own name for the case.
---@field verdict string
---@field seconds number
---@field has_row boolean Whether the agent wrote a row of coverage for it.

---The tests of a class share the time that it took to set up and tear down.
---@param cases ordo.JavaCase[]
---@param seconds number From the class's start to its end.
local function share_overhead(cases, seconds)
  local overhead = seconds - lists.sum(lists.map(cases, function(case) return case.seconds end))
  for _, case in ipairs(cases) do
    case.seconds = case.seconds + math.max(overhead, 0) / #cases
  end
end

---Surefire calls a class a test set. The sets of nested classes start and end inside the outer one.
---@param text string One JVM's events.
---@param names ordo.JavaNaming
---@return ordo.JavaCase[] cases
---@return string[]? unfinished What was running when the JVM ended.
---@return boolean is_parallel
local function read_cases(text, names)
  local cases, started_at, open_classes, open_tests = {}, {}, {}, nil
  local is_parallel = false
  for kind, class, name, clock, row in text:gmatch(EVENT) do
    local now, id = tonumber(clock) * NANOSECOND, class .. " " .. name
    local event, outermost = { class = class, name = name }, open_classes[1]
    if kind == "testSetStarting" then
      table.insert(open_classes, { class = class, started_at = now, first_case = #cases + 1 })
    elseif kind == "testSetCompleted" then
      table.remove(open_classes)
      if outermost and not open_classes[1] then
        share_overhead(lists.slice(cases, outermost.first_case), now - outermost.started_at)
      end
    elseif kind == "testStarting" then
      is_parallel = is_parallel or open_tests ~= nil
      started_at[id], open_tests = now, names:tests_of(event, outermost and outermost.class)
    else
      -- A failure that never started is that of the class itself, as in its set-up.
      local is_of_no_test = VERDICTS[kind] == "fail" and not started_at[id]
      cases[#cases + 1] = {
        tests = names:tests_of(event, outermost and outermost.class, is_of_no_test), id = id,
        verdict = VERDICTS[kind], seconds = now - (started_at[id] or now), has_row = row ~= "",
      }
      started_at[id], open_tests = nil, nil
    end
  end
  if open_classes[1] and not open_tests then
    open_tests = names:tests_of { class = open_classes[1].class, name = "" }
  end
  return cases, open_tests, is_parallel
end

---@param results ordo.RunResults
---@param cases ordo.JavaCase[]
---@param has_reruns boolean If so, a case that fails and then passes counts as flaky.
local function add_cases(results, cases, has_reruns)
  local failed_rows = {}
  for _, case in ipairs(cases) do
    local first_row = #results.tests + 1
    for _, test in ipairs(case.tests) do
      run.add(results, test, case.verdict, case.seconds / #case.tests)
    end
    if case.verdict == "fail" then
      failed_rows[case.id] = failed_rows[case.id] or {}
      for row = first_row, #results.tests do
        table.insert(failed_rows[case.id], row)
      end
    elseif has_reruns and case.verdict == "pass" and failed_rows[case.id] then
      for _, row in ipairs(failed_rows[case.id]) do
        results.verdicts[row], results.flaky[row] = "pass", true
      end
    end
  end
end

---Surefire sends no event for a class whose tests are all filtered out, by tags for instance. Once
---every JVM has got to its end without a failure, that is the only way for a class to be missing.
---@param results ordo.RunResults
---@param plans ordo.Plan[]
local function add_filtered_classes(results, plans)
  local has_run = lists.set(results.tests)
  for _, plan in ipairs(plans) do
    local tests, groups, group_has_run = plan.listing.tests, plan.listing.groups, {}
    for i, test in ipairs(tests) do
      group_has_run[groups[i]] = group_has_run[groups[i]] or has_run[test]
    end
    for _, i in ipairs(plan.order) do
      if not (group_has_run[groups[i]] or plan.listing.unlikely[i] or plan.listing.indivisible) then
        run.add(results, tests[i], "skip")
      end
    end
  end
end

---@param session ordo.Session
---@param ending ordo.Ending
---@param has_reruns boolean Whether Surefire tries failed tests again.
---@return ordo.RunResults
function journal.results(session, ending, has_reruns)
  local results = run.new() --[[@as ordo.RunResults]]
  results.flaky = {}
  local names, texts = naming.of(session.plans), session:read_all "results"
  local has_ended_well = texts[1] ~= nil and ending.code == 0
  for _, text in ipairs(texts) do
    local cases, unfinished = read_cases(text, names)
    add_cases(results, cases, has_reruns)
    has_ended_well = has_ended_well and not unfinished
    -- The JVM crashed, exited or timed out in these tests.
    if unfinished and ending.code ~= 0 and not ending.interrupted then
      for _, test in ipairs(unfinished) do
        run.add(results, test, "fail")
      end
    end
  end
  if has_ended_well and not lists.find(results.verdicts, run.failed) then
    add_filtered_classes(results, session.plans)
  end
  return results
end

---A JVM whose tests were traced.
---@class ordo.JavaFork
---@field id string
---@field cells ordo.Matrix The lines that each case ran.
---@field tests_of_row string[][]
---@field skipped string[]
---@field lines string[] As `path:line`.
---@field is_parallel boolean Whether some of its tests ran at the same time.

---@param session ordo.Session
---@return ordo.JavaFork[]
function journal.traced_forks(session)
  local forks, names = {}, naming.of(session.plans)
  local texts, jvms = session:read_all "results"
  for i, jvm in ipairs(jvms) do
    local stem = ("%s/coverage/%s"):format(session.folder, jvm)
    if files.is_file(stem .. ".rows") and files.is_file(stem .. ".lines") then
      local cells = reading.of(stem .. ".rows", { format = "lists" }).value
      local cases, _, is_parallel = read_cases(texts[i], names)
      local traced = lists.filter(cases, function(case) return case.has_row end)
      local skipped = {}
      for _, case in ipairs(cases) do
        if case.verdict == "skip" then
          lists.extend(skipped, case.tests)
        end
      end
      forks[#forks + 1] = {
        id = jvm, cells = cells, skipped = skipped, is_parallel = is_parallel,
        lines = packing.split(files.read(stem .. ".lines")),
        -- A JVM that was killed may have written a row and not its event.
        tests_of_row = lists.map(lists.range((cells:size())), function(row)
          return traced[row] and traced[row].tests or { "" }
        end),
      }
    end
  end
  return forks
end

---@param session ordo.Session
---@return ordo.Matrix[] parts
function journal.coverage(session)
  return lists.map(journal.traced_forks(session), function(fork)
    return matrix.label(fork.cells, {
      tests = lists.map(fork.tests_of_row, function(tests) return tests[1] end),
      units = lists.first(fork.lines, matrix.unit_count(fork.cells)),
    })
  end)
end

return journal
