---Stores what a run did, and what Ordo has learnt from it.
local bytes = require "ordo.core.bytes"
local count = require "ordo.runners.plan".count
local independence = require "ordo.runners.independence"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local packing = require "ordo.runners.store.packing"
local results = require "ordo.runners.results"
local snapshot = require "ordo.runners.snapshot"

local record = {}

---The seconds of tests until the first failure is known, one test at a time. A test that did not
---run counts for what it was expected to take.
---@param plans ordo.Plan[]
---@param tidy ordo.Run
---@param own_order boolean
---@return number?
local function first_failure(plans, tidy, own_order)
  local row_of, elapsed = lists.positions(tidy.tests), 0
  for _, plan in ipairs(plans) do
    local order = lists.copy(plan.order)
    if own_order then
      table.sort(order)
    end
    for _, test in ipairs(order) do
      local row = row_of[plan.listing.tests[test]]
      elapsed = elapsed + (row and tidy.durations[row] or plan.seconds[test])
      if row and tidy.verdicts[row] == "fail" then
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
    lists.extend(units, part:units())
  end
  return matrix.group_tests(#parts > 1 and matrix.new(rows, { units = units }) or parts[1], groups)
end

---@param session ordo.Session
---@param tidy ordo.TidyResults
---@return table about The fields of a stored run that are not packed.
local function describe(session, tidy)
  local changed, planned, reordered = {}, 0, false
  for _, plan in ipairs(session.plans) do
    planned, reordered = planned + count(plan.listing, plan.order), reordered or plan.reordered
    for _, file in ipairs(plan.changed) do
      changed[file.path] = not file.path:find "\n" or nil
    end
  end
  local now = session:known().now
  local about = {
    id = bytes.checksum(("%s %a"):format(session.folder, session.started)),
    started = session.started, snapshot = now.id, planned = planned,
    revision = now.revision ~= "" and now.revision or nil,
    changed = packing.join(lists.sorted_keys(changed)), reordered = reordered and 1 or 0,
    flaky = packing.join(lists.pick(tidy.tests, lists.sorted_keys(tidy.flaky))),
  }
  if results.failures(tidy)[1] then
    about.first_failure = first_failure(session.plans, tidy, false)
    about.first_failure_unordered = first_failure(session.plans, tidy, true)
  end
  return about
end

---@param session ordo.Session
---@param outputs string[]
local function save_snapshot(session, outputs)
  local known, store = session:known(), session.store
  if known.now.problem then
    return
  elseif known.now.is_fresh then
    store:add_snapshot(known.now)
  end
  store:use_snapshot(known.now.id, session.started)
  for id in pairs(known.compared) do
    store:use_snapshot(id, session.started)
  end
  store:set_outputs(outputs)
end

---@param session ordo.Session
---@param settled ordo.Settled
local function save_traits(session, settled)
  local suite, verdict_of = session.suite, settled.results.verdict_of
  for _, trait in ipairs { "failed_first", "failed_recheck" } do
    suite:remove_trait(lists.filter(suite:tests_with(trait), function(test)
      return verdict_of[test]
    end), trait)
  end
  for trait, tests in pairs(settled.traits) do
    suite:add_trait(tests, trait)
  end
  for _, plan in ipairs(session.plans) do
    independence.learn(suite, plan, settled.first_results.verdict_of)
  end
end

---@param session ordo.Session
---@param settled ordo.Settled
---@param coverage ordo.Matrix[]
function record.save(session, settled, coverage)
  local tidy, suite, known = settled.results, session.suite, session:known()
  local about, traced = describe(session, tidy), settled.first_results.tests
  local cells = coverage[1] and traced[1] and joined_coverage(coverage, traced)
  local outputs = snapshot.outputs_since(session.root, known.now, known.outputs)
  local dependencies = session.affected and session.affected:after(settled, outputs)
  session.store:change(function()
    if dependencies then
      suite:set_dependencies(session.affected.command, about.started, dependencies)
    end
    save_snapshot(session, outputs)
    if tidy.tests[1] then
      suite:add_run(about, tidy)
    end
    save_traits(session, settled)
    if cells then
      local recording = { id = about.id, started = about.started, tests = traced }
      suite:add_coverage(recording, cells, known.now)
    end
    if not session.options.shard and #tidy.tests >= about.planned then
      suite:forget_splits()
    end
    session.store:trim(cells ~= nil)
  end)
end

return record
