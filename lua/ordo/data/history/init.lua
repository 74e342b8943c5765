---Makes histories: from rows, from runs, from other histories, and from what was stored.
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local regroup = require "ordo.data.run".regroup
local store = require "ordo.data.history.store"
local view = require "ordo.data.history.view"

local history = { is = view.is }

---Takes a history's rows, in any order. Build after build takes least memory.
---@class ordo.HistoryBuilder
---@field store ordo.HistoryStore A reader in C adds to its `columns`, numbering tests by it.
local Builder = {}
Builder.__index = Builder

---@param names? string[] The tests that packed builds refer to by number.
---@return ordo.HistoryBuilder
function history.builder(names)
  return setmetatable({ store = store.new(names) }, Builder)
end

---Starts a build.
---@param about? ordo.Build Kept, so it may be filled in later.
---@return integer build
function Builder:build(about)
  table.insert(self.store.builds, about or {})
  return #self.store.builds
end

---@param build integer
---@param test string It may stand on several rows of a build.
---@param verdict ordo.Verdict|false
---@param seconds? number|false
---@param trace? string
function Builder:add(build, test, verdict, seconds, trace)
  local contents = self.store
  contents:add(build, contents.numbers[test] or contents:number(test), verdict, seconds, trace)
end

---Adds a whole run as the next build.
---@param run ordo.Run
---@return integer build
function Builder:add_run(run)
  options.expect(run, "table", "a run")
  local tests = options.expect(run.tests, "table", "a run's tests")
  local build = self:build(store.about(run))
  local verdicts, durations, traces = run.verdicts or {}, run.durations or {}, run.traces or {}
  for row, test in ipairs(tests) do
    self:add(build, test, verdicts[row], durations[row], traces[row])
  end
  return build
end

---Adds a build's rows at once.
---@param build integer
---@param tests string Numbers from 1, each packed as "<I4".
---@param verdicts string A byte each: 1 for skipped, 2 for passed, 3 for failed.
---@param seconds string Each packed as "<d"; negative if not known.
function Builder:add_packed(build, tests, verdicts, seconds)
  self.store.columns:add_packed(build, tests, verdicts, seconds, #self.store.names)
end

---@param order? integer[] The builds, oldest first; by default as they were started.
---@return ordo.History
function Builder:finish(order)
  self.store:finish(order)
  return view.new(self.store)
end

---The history of some runs. A single run is a history of one build.
---@param runs ordo.Run|ordo.Run[]|ordo.History Oldest first.
---@return ordo.History
function history.of(runs)
  if view.is(runs) and not view.may_be_edited(runs --[[@as ordo.History]]) then
    return runs --[[@as ordo.History]]
  end
  local builder, is_one_run = history.builder(), rawget(runs, "tests") ~= nil
  if is_one_run then
    runs = { runs --[[@as ordo.Run]] }
  end
  for _, run in ipairs(runs) do
    builder:add_run(run --[[@as ordo.Run]])
  end
  return builder:finish()
end

---The history of runs that have a row for each of `tests`. Tests that share a name stay apart.
---@param runs ordo.Run[] Oldest first.
---@param tests string[]
---@return ordo.History
function history.aligned(runs, tests)
  local contents = store.new(tests)
  for build, run in ipairs(runs) do
    contents.builds[build] = store.about(run)
    for test = 1, #tests do
      if run.verdicts[test] or run.durations[test] then
        contents:add(build, test, run.verdicts[test], run.durations[test], run.traces[test])
      end
    end
  end
  contents:finish()
  return view.new(contents, #runs, tests, lists.range(#tests))
end

---Whether a history has a row for each of `tests` already, and so needs no join.
---@param source ordo.History
---@param tests string[]
---@return boolean
function history.is_selected(source, tests)
  local selected = view.state(source).tests
  return selected ~= nil and lists.equal(selected, tests)
end

---A selected history as plain data, without the names of the selected tests.
---@param source ordo.History
---@return table
function history.pack(source)
  local state = view.state(source)
  return { store = state.store:pack(state.builds), numbers = state.numbers }
end

---@param packed table From `history.pack`.
---@param tests string[]
---@return ordo.History
function history.unpack(packed, tests)
  return view.new(store.unpack(packed.store), nil, tests, packed.numbers)
end

---A history with the same results, which `history.forget` may change.
---@param source ordo.History
---@return ordo.History
function history.copy(source)
  local state = view.state(source)
  return view.new(store.unpack(state.store:pack(state.builds)))
end

---Strikes out the results of some tests in a build, as if they had not run. No summary or fold may
---have read the build yet.
---@param copy ordo.History From `history.copy`.
---@param build integer
---@param tests string[]
function history.forget(copy, build, tests)
  local contents = view.state(copy).store
  local numbers = lists.pick(contents.numbers, tests)
  contents.columns:forget(build, numbers)
  -- The traces' table is shared with the history that was copied.
  local is_forgotten, kept = lists.set(numbers), {}
  for test, trace in pairs(contents.traces[build] or {}) do
    if not is_forgotten[test] then
      kept[test] = trace
    end
  end
  contents.traces[build] = next(kept) and kept
end

---Several histories, one after another.
---@param histories ordo.History[]
---@return ordo.History
function history.concatenate(histories)
  if #histories == 1 then
    return histories[1]
  end
  local builder = history.builder()
  for _, each in ipairs(histories) do
    for build = 1, #each do
      builder:add_run(each:run(build))
    end
  end
  return builder:finish()
end

---The history with a test for each group of its tests. A group fails if any member does, is
---skipped only if all are, and takes the sum of their times.
---@param source ordo.History
---@param groups integer[][] Positions in `source:tests()`.
---@param tests string[] The groups' names.
---@param divide? boolean Whether a test that is in several groups gives each a part of its time.
---@return ordo.History
function history.regroup(source, groups, tests, divide)
  local state, names, renamed = view.state(source), source:tests(), false
  local members, numbers = {}, {}
  for i, group in ipairs(groups) do
    members[i] = lists.pick(state.numbers, group)
    numbers[i] = members[i][1] or 0
    renamed = renamed or #group > 1 or #group == 1 and names[group[1]] ~= tests[i]
  end
  if not renamed and not divide then
    return view.new(state.store, state.builds, tests, numbers)
  end
  local regrouped = state.store:regroup(state.builds, members, tests, divide)
  return view.new(regrouped, state.builds, tests, lists.range(#tests))
end

---A build with a row for each of the history's tests that was in it, in the order that they came.
---@param source ordo.History
---@param build integer
---@param wanted table<string, any> The names that count.
---@return ordo.Run
function history.present(source, build, wanted)
  local run = view.state(source).store:run(build)
  local row_of, is_as_wanted = {}, true
  for row, test in ipairs(run.tests) do
    is_as_wanted = is_as_wanted and wanted[test] and not row_of[test]
    row_of[test] = row
  end
  if is_as_wanted then
    return run
  end
  local groups, tests = lists.groups(run.tests, tostring)
  local kept = lists.filter(lists.range(#tests), function(test) return wanted[tests[test]] end)
  return regroup(run, lists.pick(groups, kept), lists.pick(tests, kept))
end

---Each test's last recorded time, that of a skipped test too; false if it has none.
---@param source ordo.History
---@return (number|false)[]
function history.last_seconds(source)
  return view.summarise(source, "average", "recorded", 1, false)
end

---What `ordo inspect` says of a history.
---@param source ordo.History
---@return { runs: integer, rows: integer, tests: integer, failing: integer }
function history.facts(source)
  local columns = view.state(source).store.columns
  local facts = { runs = #source, rows = 0, tests = #source:tests(), failing = 0 }
  for build = 1, #source do
    facts.rows = facts.rows + #columns:rows(build, store.ABSENT)
    facts.failing = facts.failing + #columns:rows(build, store.FAILED)
  end
  return facts
end

return history
