---Stores what a run did.
local bytes = require "ordo.core.bytes"
local count = require "ordo.runners.plan".count
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local packing = require "ordo.runners.store.packing"
local run = require "ordo.data".run

local record = {}

---@class ordo.RunResults: ordo.Run
---@field flaky? table<integer, true> The rows that passed only when tried again.

local GRAVITY = { skip = 1, pass = 2, fail = 3 }

---The results with one row for each test, in the runner's own order.
---@param results ordo.RunResults
---@param plans ordo.Plan[]
---@return ordo.RunResults
function record.tidy(results, plans)
  local first_row, verdicts, seconds, flaky = {}, {}, {}, {}
  for row, test in ipairs(results.tests) do
    local first = first_row[test] or row
    local verdict = run.failed(results.verdicts[row]) and "fail" or results.verdicts[row]
    if GRAVITY[verdict] > (GRAVITY[verdicts[first]] or 0) then
      verdicts[first] = verdict
    end
    first_row[test], seconds[first] = first, (seconds[first] or 0) + (results.durations[row] or 0)
    flaky[first] = flaky[first] or results.flaky and results.flaky[row]
  end
  local tidy = run.new() --[[@as ordo.RunResults]]
  tidy.flaky = {}
  local function take(tests)
    for _, test in ipairs(tests) do
      local row = first_row[test]
      if row then
        run.add(tidy, test, verdicts[row], seconds[row])
        tidy.flaky[#tidy.tests], first_row[test] = flaky[row], nil
      end
    end
  end
  for _, plan in ipairs(plans) do
    take(plan.question.tests)
  end
  take(results.tests)
  return tidy
end

---@param results ordo.Run
---@return string[]
function record.failures(results)
  local failed = {}
  for row, verdict in ipairs(results.verdicts) do
    failed[#failed + 1] = verdict == "fail" and results.tests[row] or nil
  end
  return failed
end

---The seconds of tests until the first failure is known, one test at a time. A test that did not
---run counts for what it was expected to take.
---@param plans ordo.Plan[]
---@param results ordo.Run
---@param own_order boolean
---@return number?
local function first_failure(plans, results, own_order)
  local row_of, elapsed = lists.positions(results.tests), 0
  for _, plan in ipairs(plans) do
    local order = lists.copy(plan.order)
    if own_order then
      table.sort(order)
    end
    for _, test in ipairs(order) do
      local row = row_of[plan.question.tests[test]]
      elapsed = elapsed + (row and results.durations[row] or plan.seconds[test])
      if row and results.verdicts[row] == "fail" then
        return elapsed
      end
    end
  end
end

---One matrix of the tests that ran, from those of several processes.
---@param parts ordo.Matrix[] With exact names.
---@param tests string[]
---@return ordo.Matrix
local function joined_coverage(parts, tests)
  local rows, units, row_of = {}, {}, lists.positions(tests)
  local groups = lists.map(tests, function() return {} end)
  for _, part in ipairs(parts) do
    local offset = #units
    for row, test in ipairs(part:tests()) do
      if row_of[test] then
        rows[#rows + 1] = #parts > 1
          and lists.map(part:row(row), function(unit) return unit + offset end) or {}
        table.insert(groups[row_of[test]], #parts > 1 and #rows or row)
      end
    end
    table.move(part:units(), 1, select(2, part:size()), offset + 1, units)
  end
  return matrix.group_tests(#parts > 1 and matrix.new(rows, { units = units }) or parts[1], groups)
end

---@param session ordo.Session
---@param results ordo.RunResults
---@return table about The fields of a stored run that are not packed.
local function describe(session, results)
  local changed, planned, reordered = {}, 0, false
  for _, plan in ipairs(session.plans) do
    planned, reordered = planned + count(plan.question, plan.order), reordered or plan.reordered
    for _, path in ipairs(plan.changed) do
      changed[path] = not path:find "\n" or nil
    end
  end
  local about = {
    id = bytes.checksum(("%s %a"):format(session.folder, session.started)),
    started = session.started, snapshot = session:evidence().now.id, planned = planned,
    changed = packing.join(lists.sorted_keys(changed)), reordered = reordered and 1 or 0,
    flaky = packing.join(lists.pick(results.tests, lists.sorted_keys(results.flaky))),
  }
  if record.failures(results)[1] then
    about.first_failure = first_failure(session.plans, results, false)
    about.first_failure_unordered = first_failure(session.plans, results, true)
  end
  return about
end

---@param session ordo.Session
---@param results ordo.RunResults Tidy.
---@param coverage ordo.Matrix[]
function record.save(session, results, coverage)
  local about, suite = describe(session, results), session.suite
  local cells = coverage[1] and joined_coverage(coverage, results.tests)
  session.store:change(function()
    session.store:add_snapshot(session:evidence().now)
    suite:add_run(about, results)
    if cells then
      suite:add_coverage({
        id = about.id, started = about.started, snapshot = about.snapshot, tests = results.tests,
      }, cells)
    end
    if not session.options.shard and #results.tests >= about.planned then
      suite:forget_splits()
    end
    session.store:trim(cells ~= nil)
  end)
end

return record
