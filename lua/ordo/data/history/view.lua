local fail = require "ordo.util".fail
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local store = require "ordo.data.history.store"
local text = require "ordo.util".text

local view = {}

---The results of a suite over its builds. It reads as a list of runs, oldest first: `#history`,
---`history[i].verdicts`, `ipairs`. Its methods are quicker, and give a number for each test.
---@class ordo.History
---@field [integer] ordo.Run
local History = {}
local metatable = { __name = "ordo.History" }

---@class ordo.HistoryState
---@field store ordo.HistoryStore
---@field builds integer How many of the store's it shows.
---@field tests? string[] Chosen tests. Each run then has a row for each of them.
---@field numbers? integer[] Its tests' numbers in the store; 0 for one that is not there.
---@field handed_out table<integer, ordo.Run> By build, the runs that `history[build]` has given.

---Kept out of the view, so that a technique cannot reach the builds after it.
---@type table<ordo.History, ordo.HistoryState>
local states = setmetatable({}, { __mode = "k" })

---A script may change the runs of a history up to this size, so those that it has seen are kept.
local MOST_ROWS_KEPT = 2000000
local SERIES = { "ran", "failed", "flipped", "seconds", "skipped" }

---@alias ordo.Series
---| "ran" # 1 for each run. A skipped test did not run.
---| "failed" # 1 for a failure, 0 for a pass.
---| "flipped" # 1 for a pass after a failure, or a failure after a pass; else 0.
---| "seconds" # The duration of each run that has one.
---| "skipped" # 1 for each build that skipped it, and 0 for a run.

---@param self any
---@return ordo.HistoryState
function view.state(self)
  return states[self] or fail("expected a history, found %s (methods are called with a colon)",
    host.describe(self))
end

---@param value any
---@return boolean
function view.is(value)
  return states[value] ~= nil
end

---Whether a script has taken out runs that the history keeps, and so may have changed them.
---@param self ordo.History
---@return boolean
function view.may_be_edited(self)
  local handed_out = states[self].handed_out
  local is_weak = getmetatable(handed_out) ~= nil
  return not is_weak and next(handed_out) ~= nil
end

---@param contents ordo.HistoryStore
---@param builds? integer
---@param tests? string[]
---@param numbers? integer[]
---@return ordo.History
function view.new(contents, builds, tests, numbers)
  local self = {}
  local is_large = contents.columns:size() > MOST_ROWS_KEPT
  states[self] = {
    store = contents, builds = builds or #contents.builds, tests = tests, numbers = numbers,
    handed_out = is_large and setmetatable({}, { __mode = "v" }) or {},
  }
  return setmetatable(self, metatable)
end

---@param state ordo.HistoryState
---@return integer[]
local function numbers_of(state)
  state.numbers = state.numbers or state.store.columns:tests(state.builds)
  return state.numbers
end

---@param state ordo.HistoryState
---@param build any
---@param last? integer
---@return integer
local function checked(state, build, last)
  local number = math.type(build) and math.tointeger(build)
  if not number or number < 1 or number > (last or state.builds) then
    fail("there is no build %s: the history has %s", host.describe(build),
      text.count(state.builds, "build"))
  end
  return number --[[@as integer]]
end

---The names of its tests. Those of a subject's history are the subject's.
---@return string[]
function History:tests()
  local state = view.state(self)
  return state.tests and lists.copy(state.tests) or lists.pick(state.store.names, numbers_of(state))
end

---Everything before a build, in constant time.
---@param build integer From 1 to one past the last.
---@return ordo.History
function History:before(build)
  local state = view.state(self)
  return view.new(state.store, checked(state, build, state.builds + 1) - 1, state.tests,
    state.tests and state.numbers)
end

---The same builds for these tests, named exactly. A test that it lacks has no past.
---@param tests string[]
---@return ordo.History
function History:select(tests)
  local state, numbers = view.state(self), {}
  for i, test in ipairs(options.expect(tests, "table", "the tests")) do
    numbers[i] = state.store.numbers[test] or 0
  end
  return view.new(state.store, state.builds, lists.copy(tests), numbers)
end

---A build's id, date, commit and changed files, where they are known.
---@param build integer
---@return ordo.Build
function History:build(build)
  local state = view.state(self)
  return store.about(state.store.builds[checked(state, build)])
end

---The names of the tests that failed in a build, selected or not.
---@param build integer
---@return string[]
function History:failures(build)
  local state = view.state(self)
  return lists.pick(state.store.names, state.store:failures(checked(state, build)))
end

---Those of a build's failures whose test did not fail when it last ran.
---@param build integer
---@return string[]
function History:new_failures(build)
  local state = view.state(self)
  return lists.pick(state.store.names, state.store:new_failures(checked(state, build)))
end

---@param state ordo.HistoryState
---@param build integer
---@return ordo.Run
local function selected_run(state, build)
  local contents, run = state.store, store.about(state.store.builds[build]) --[[@as ordo.Run]]
  local tests, codes, seconds = contents.columns:rows(build, store.ABSENT)
  local code_of, seconds_of, traces = {}, {}, contents.traces[build] or {}
  for row, test in ipairs(tests) do
    local code = code_of[test] or store.ABSENT
    code_of[test] = code < store.FAILED and math.max(code, codes[row]) or code
    if seconds[row] then
      seconds_of[test] = (seconds_of[test] or 0) + seconds[row]
    end
  end
  run.tests, run.verdicts, run.durations, run.traces = state.tests, {}, {}, {}
  for row, test in ipairs(state.numbers) do
    run.verdicts[row] = contents.verdicts[code_of[test]] or false
    run.durations[row], run.traces[row] = seconds_of[test] or false, traces[test]
  end
  return run
end

---A build's results, as `history[build]` gives them, but made afresh and not kept.
---@param build integer
---@return ordo.Run
function History:run(build)
  local state = view.state(self)
  build = checked(state, build)
  return state.tests and selected_run(state, build) or state.store:run(build)
end

---Summaries stay with the store, so a walk through the builds reads each build once.
---@param self ordo.History
---@param reduction string
---@param series string
---@param factor number
---@param default any For a test without a run.
---@return any[]
function view.summarise(self, reduction, series, factor, default)
  local state = view.state(self)
  if not (options.expect(factor, "number", "the weight") >= 0 and factor <= 1) then
    fail("the weight must be from 0 to 1, found %s", factor)
  end
  local summaries, key = state.store.summaries, ("%s %s %a"):format(reduction, series, factor)
  summaries[key] = summaries[key] or state.store.columns:summary(reduction, series, factor)
  return summaries[key]:values(state.builds, numbers_of(state), default)
end

---For each test, the sum over its runs: `history:sum "failed"` counts its failures.
---@param series ordo.Series
---@param decay? number What the sum is multiplied by before each run is added; 1 by default.
---@return number[]
function History:sum(series, decay)
  return view.summarise(self, "sum", options.expect(series, SERIES, "series"), decay or 1, 0.0)
end

---For each test, a moving average that starts at its first run; false if it has none.
---@param series ordo.Series
---@param weight number Of the last run, from 0 to 1. With 1, the last run is all that counts.
---@return (number|false)[]
function History:average(series, weight)
  return view.summarise(self, "average", options.expect(series, SERIES, "series"), weight, false)
end

---For each test, the number of the last build in which it ran, failed or flipped; 0 if none.
---@param series ordo.Series
---@return number[]
function History:latest(series)
  return view.summarise(self, "latest", options.expect(series, SERIES, "series"), 1, 0.0)
end

---Keeps state from build to build: calls `step` for each build that it has not yet seen, oldest
---first, and returns the state, which starts as an empty table. Pass the same function each time.
---@param step fun(state: table, past: ordo.History) `past` ends with the build to take in, and has
---all the tests, not only the selected ones.
---@return table state
function History:fold(step)
  local state = view.state(self)
  local folds = state.store.folds
  local fold = folds[options.expect(step, "function", "the step")]
  if not fold or fold.builds > state.builds then
    fold = { builds = 0, state = {} }
  end
  -- A step that raises leaves half a state, which must not be used again.
  folds[step] = nil
  for build = fold.builds + 1, state.builds do
    step(fold.state, view.new(state.store, build))
  end
  fold.builds, folds[step] = state.builds, fold
  return fold.state
end

function metatable:__index(key)
  local state, build = states[self], math.type(key) and math.tointeger(key)
  if not build or build < 1 or build > state.builds then
    return History[key]
  end
  local run = state.handed_out[build] or History.run(self, build)
  state.handed_out[build] = run
  return run
end

---A history that is written to, as by `table.remove`, turns into a plain list of runs.
function metatable:__newindex(key, value)
  local runs = lists.copy(self)
  states[self] = nil
  setmetatable(self, nil)
  lists.extend(self, runs)
  self[key] = value
end

function metatable:__len()
  return states[self].builds
end

function metatable:__pairs()
  return ipairs(self)
end

function metatable:__tostring()
  return ("history of %s and %s"):format(text.count(#self, "build"),
    text.count(#numbers_of(states[self]), "test"))
end

return view
