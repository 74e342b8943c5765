---What `soonest` remembers of earlier builds. It takes in each build once, through `history:fold`.
local naming = require "ordo.techniques.soonest.naming"
local ordo = require "ordo.primitives"
local shares = require "ordo.techniques.soonest.shares"

local add, power = shares.add, shares.power

local memory = {}

-- With each run of a test, its last failures fade by the first and its last breaks by the second.
memory.FAILING_DECAY, memory.BREAKING_DECAY = 0.5, 0.95

-- A larger change, such as a merge, says little about what goes with what, and nor does a build in
-- which more tests fail.
local MOST_FILES, MOST_FAILURES = 50, 200

---A test that has failed. To break is to fail after a pass. The failures of one build share 1, and
---so do its breaks.
---@class ordo.TestRecord
---@field runs number How often it had run when it last failed. The averages are as they were then.
---@field failing number A moving average of its shares of failures.
---@field breaking number A slower moving average of its shares of breaks.
---@field broke number The sum of its shares of breaks.

---A file that has changed. A change counts for less the more files it has.
---@class ordo.FileRecord
---@field changes integer
---@field failed table<string, number> By test, its shares of the failures in those builds.
---@field edited table<string, number> By the stem of a test file, its shares of the edits to tests.
---@field edits number The sum of those shares, and a little more, so that one edit proves little.

---@class ordo.Memory
---@field parsed table<string, ordo.ParsedName>
---@field tests table<string, ordo.TestRecord>
---@field files table<string, ordo.FileRecord>
---@field topic_changed_in table<string, integer> The last build that changed a file on each topic.
---@field breaks string[][] For each build in which tests broke, their names.
---@field last_suite? ordo.ParsedSuite Most builds have the tests of the build before.

---@param known table
---@return ordo.Memory
local function start(known)
  known.parsed = naming.parser()
  known.tests, known.files, known.topic_changed_in, known.breaks = {}, {}, {}, {}
  return known
end

---@param known ordo.Memory
---@param past ordo.History
---@param failures string[] Of its last build.
local function remember_failures(known, past, failures)
  local breaks = past:new_failures(#past)
  local is_break = ordo.lists.set(breaks)
  for i, runs in ipairs(past:select(failures):sum "ran") do
    local name = failures[i]
    local test = known.tests[name] or { runs = 0, failing = 0, breaking = 0, broke = 0 }
    local runs_since, share = runs - test.runs, is_break[name] and 1 / #breaks or 0
    test.failing = test.failing * power(memory.FAILING_DECAY, runs_since) + 0.5 / #failures
    test.breaking = test.breaking * power(memory.BREAKING_DECAY, runs_since) + 0.05 * share
    test.runs, test.broke = runs, test.broke + share
    known.tests[name] = test
  end
  if breaks[1] then
    table.insert(known.breaks, breaks)
  end
end

---@param known ordo.Memory
---@param build integer
---@param changed string[]
---@param failures string[]
local function remember_change(known, build, changed, failures)
  local edited_tests, weight = {}, 1 / math.sqrt(#changed)
  for _, path in ipairs(changed) do
    local name = known.parsed[path]
    known.topic_changed_in[name.topic] = build
    if name.is_test then
      table.insert(edited_tests, name.stem)
    end
  end
  for _, path in ipairs(changed) do
    local file = known.files[path] or { changes = 0, failed = {}, edited = {}, edits = 0.5 }
    for _, test in ipairs(failures) do
      add(file.failed, test, weight / #failures)
    end
    for _, stem in ipairs(edited_tests) do
      add(file.edited, stem, weight / #edited_tests)
    end
    file.changes, file.edits = file.changes + 1, file.edits + (edited_tests[1] and weight or 0)
    known.files[path] = file
  end
end

---@param known ordo.Memory
---@param past ordo.History Ends with the build to take in.
local function remember(known, past)
  local build = #past
  if build == 1 then
    start(known)
  end
  local failures, changed = past:failures(build), past:build(build).changed
  if failures[1] then
    remember_failures(known, past, failures)
  end
  if changed and #changed <= MOST_FILES then
    remember_change(known, build, changed, #failures <= MOST_FAILURES and failures or {})
  end
end

---@param history ordo.History
---@return ordo.Memory
function memory.of(history)
  return #history > 0 and history:fold(remember) or start {}
end

---@param known ordo.Memory
---@param tests string[]
---@return ordo.ParsedSuite
function memory.suite(known, tests)
  if not (known.last_suite and ordo.lists.equal(known.last_suite.tests, tests)) then
    known.last_suite = naming.suite(tests, known.parsed)
  end
  return known.last_suite
end

return memory
