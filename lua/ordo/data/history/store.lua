---What all views of one history share: the engine's columns, and the names of their numbers.
local core = require "ordo.core.history"
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local numbering = require "ordo.util".numbering

local store = {}

---The engine's codes. Any other word is a further kind of failure.
store.ABSENT, store.SKIPPED, store.PASSED, store.FAILED = 0, 1, 2, 3
local MOST_VERDICTS = 255

---What is known of a build before its tests run.
---@class ordo.Build
---@field id? string
---@field date? number|string
---@field commit? string
---@field changed? string[] The files that differ from the build before.
---@field batch? string Builds that share one ran side by side, so none knew another's results.

---@class ordo.HistoryStore
---@field columns ordo.Columns
---@field names string[] Of the tests, by number.
---@field numbers table<string, integer>
---@field verdicts string[] By code.
---@field codes table<string, integer>
---@field builds ordo.Build[]
---@field traces table<integer, table<integer, string>> By build, then test.
---@field summaries table<string, ordo.RunningSummary>
---@field folds table<function, { builds: integer, state: table }>
---@field onsets? { last_failed: ordo.RunningSummary, [integer]: integer[] } New failures by build.
local Store = {}
Store.__index = Store

---@param names? string[] Tests whose numbers are settled already.
---@param verdicts? string[]
---@return ordo.HistoryStore
function store.new(names, verdicts)
  names, verdicts = lists.copy(names or {}), lists.copy(verdicts or { "skip", "pass", "fail" })
  return setmetatable({
    columns = core.new(), names = names, numbers = lists.positions(names), verdicts = verdicts,
    codes = lists.positions(verdicts), builds = {}, traces = {}, summaries = {},
    folds = setmetatable({}, { __mode = "k" }),
  }, Store)
end

---@param build ordo.Build
---@return ordo.Build
function store.about(build)
  return {
    id = build.id, date = build.date, commit = build.commit, changed = build.changed,
    batch = build.batch,
  }
end

---The number of a test. A new name gets the next one.
---@type fun(self: ordo.HistoryStore, name: string): integer
Store.number = numbering.number

---@param verdict? string|false
---@return integer
function Store:code(verdict)
  if not verdict then
    return store.ABSENT
  elseif not self.codes[verdict] then
    if #self.verdicts == MOST_VERDICTS then
      fail("a history can have %d different verdicts, and '%s' is one more", MOST_VERDICTS, verdict)
    end
    table.insert(self.verdicts, verdict)
    self.codes[verdict] = #self.verdicts
  end
  return self.codes[verdict]
end

---@param build integer
---@param test integer
---@param trace string
function Store:add_trace(build, test, trace)
  local traces = self.traces[build] or {}
  traces[test] = traces[test] and traces[test] .. "\n" .. trace or trace
  self.traces[build] = traces
end

---@param build integer
---@param test integer
---@param verdict? string|false
---@param seconds? number|false
---@param trace? string
function Store:add(build, test, verdict, seconds, trace)
  self.columns:add(build, test, self.codes[verdict] or self:code(verdict), seconds)
  if trace and trace ~= "" then
    self:add_trace(build, test, trace)
  end
end

---@param order? integer[] The builds, oldest first.
function Store:finish(order)
  self.columns:finish(#self.builds, order)
  if order then
    self.builds, self.traces = lists.pick(self.builds, order), lists.pick(self.traces, order)
  end
end

---A build with its rows as they were added.
---@param build integer
---@return ordo.Run
function Store:run(build)
  local tests, codes, seconds = self.columns:rows(build, store.ABSENT)
  local run, traces = store.about(self.builds[build]) --[[@as ordo.Run]], self.traces[build]
  run.tests, run.verdicts, run.durations, run.traces = {}, {}, seconds, {}
  for row, test in ipairs(tests) do
    run.tests[row], run.verdicts[row] = self.names[test], self.verdicts[codes[row]] or false
    if traces and codes[row] ~= store.PASSED then
      run.traces[row] = traces[test]
    end
  end
  return run
end

---@param build integer
---@return integer[] tests Each once.
function Store:failures(build)
  return lists.distinct((self.columns:rows(build, store.FAILED)))
end

---The failures of tests that did not fail when they last ran. They are worked out oldest first and
---kept, so that no build is read twice, whichever is asked for first.
---@param build integer
---@return integer[] tests
function Store:new_failures(build)
  self.onsets = self.onsets or { last_failed = self.columns:summary("average", "failed", 1) }
  for next_build = #self.onsets + 1, build do
    local failed, new = self:failures(next_build), {}
    local before = failed[1] and self.onsets.last_failed:values(next_build - 1, failed, 0)
    for i, test in ipairs(failed) do
      if before[i] == 0 then
        table.insert(new, test)
      end
    end
    self.onsets[next_build] = new
  end
  return self.onsets[build]
end

---The first builds as plain data. A build with the same tests as the one before does not list them.
---@param builds integer
---@return table
function Store:pack(builds)
  local packed, previous = { names = self.names, verdicts = self.verdicts, builds = {} }, nil
  for build = 1, builds do
    local tests, verdicts, seconds = self.columns:packed(build)
    packed.builds[build] = {
      about = store.about(self.builds[build]), tests = tests ~= previous and tests or nil,
      verdicts = verdicts, seconds = seconds, traces = self.traces[build],
    }
    previous = tests
  end
  return packed
end

---@param packed table From `Store:pack`.
---@return ordo.HistoryStore
function store.unpack(packed)
  local self, tests = store.new(packed.names, packed.verdicts), nil
  for build, each in ipairs(packed.builds) do
    tests, self.builds[build], self.traces[build] = each.tests or tests, each.about, each.traces
    self.columns:add_packed(build, tests, each.verdicts, each.seconds, #self.names)
  end
  self:finish()
  return self
end

---A store whose tests are groups of this one's.
---@param builds integer How many to keep.
---@param groups integer[][]
---@param names string[]
---@param divide? boolean
---@return ordo.HistoryStore
function Store:regroup(builds, groups, names, divide)
  local _, largest = self.columns:size()
  local members, starts, groups_of = {}, { 1 }, {}
  for group, tests in ipairs(groups) do
    for _, test in ipairs(tests) do
      if test >= 1 and test <= largest then
        members[#members + 1], groups_of[test] = test, groups_of[test] or {}
        table.insert(groups_of[test], group)
      end
    end
    starts[group + 1] = #members + 1
  end
  local result = store.new(names, self.verdicts)
  result.columns = self.columns:regroup(builds, members, starts, divide)
  for build = 1, builds do
    result.builds[build] = self.builds[build]
    for _, test in ipairs(lists.sorted_keys(self.traces[build] or {})) do
      for _, group in ipairs(groups_of[test] or {}) do
        result:add_trace(build, group, self.traces[build][test])
      end
    end
  end
  return result
end

return store
