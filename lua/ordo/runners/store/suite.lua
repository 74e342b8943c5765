---What the store knows of one suite, which is the tests of one runner.
local bytes = require "ordo.core.bytes"
local codec = require "ordo.core.codec"
local history = require "ordo.data".history
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local packing = require "ordo.runners.store.packing"
local value = require "ordo.core.value"

-- An order reads this many results, or this many whole runs if that is more.
local RECENT_RESULTS, RECENT_RUNS = 250000, 12

---@class ordo.StoredSuite
---@field store ordo.Store
---@field database ordo.Database
---@field name string
local Suite = {}
Suite.__index = Suite

---@class ordo.StoredRun
---@field id string
---@field started number
---@field snapshot string
---@field revision? string Its commit.
---@field changed string The files that its order was made for, a line each.
---@field planned integer How many tests it meant to run.
---@field reordered integer 1 unless it had the runner's own order.
---@field first_failure? number The seconds of tests up to the end of the first that failed.
---@field first_failure_unordered? number The same for the runner's own order.
---@field flaky string The tests that passed only when the runner tried them again, a line each.
---@field tests string Packed, as the next two are, in the runner's own order.
---@field verdicts string
---@field seconds string

---The lines that some tests ran at one time.
---@class ordo.Recording
---@field id string
---@field started number
---@field snapshot string
---@field tests string[]
---@field files table<string, ordo.RecordedFile> By the name that the runner gave each.
---@field changed_since? ordo.FileChange[] Once it has been worked out.

---@class ordo.RecordedFile
---@field first integer Its first unit.
---@field lines integer[] The line of each of its units.
---@field path? string From the root, if it was found there.
---@field fingerprint? ordo.Fingerprint As it was then.

---What Ordo has learnt of a test from its verdicts.
---@alias ordo.Trait
---| "pinned" # Its verdict depends on the order, so the same tests run before it as without Ordo.
---| "pinned_exactly" # That was not enough, so those tests keep the runner's order too.
---| "untraced" # Recording coverage may change its verdict.
---| "independent" # It has passed without the tests that the runner puts before it.
---| "failed_first" # When it last ran it failed, with no test before it.
---| "failed_recheck" # When it last ran it failed, and failed again in a recheck.

---The names that the runs' numbers stand for.
---@return string[]
function Suite:tests()
  local row = self.database:query("SELECT tests FROM suites WHERE name = ?", self.name)[1]
  return packing.split(row and row.tests or "")
end

---@param tests string[]
function Suite:set_tests(tests)
  self.database:query([[INSERT INTO suites VALUES (?, ?, ?)
    ON CONFLICT (name) DO UPDATE SET tests = excluded.tests]], self.name, packing.join(tests),
    2 * #tests)
end

---@param most_results? integer Asks for only the newest runs, until they have this many results.
---@return ordo.StoredRun[] runs Oldest first.
function Suite:runs(most_results)
  local runs, results = {}, 0
  for _, row in ipairs(self.database:query([[SELECT id, length(verdicts) AS results FROM runs
    WHERE suite = ? ORDER BY started DESC, id DESC]], self.name)) do
    if results < (most_results or math.huge) then
      results = results + row.results
      table.insert(runs, 1, self.database:query([[SELECT runs.*, revision FROM runs
        LEFT JOIN commits ON commits.run = runs.id WHERE runs.id = ?]], row.id)[1])
    end
  end
  return runs
end

---@param recent? boolean Whether to read only as much as an order needs.
---@return ordo.History
---@return ordo.StoredRun[] runs One for each build, without the packed columns.
function Suite:history(recent)
  local builder, runs
  self.store:read(function()
    local tests = self:tests()
    builder = history.builder(tests)
    runs = self:runs(recent and math.max(RECENT_RESULTS, RECENT_RUNS * #tests) or nil)
  end)
  for _, run in ipairs(runs) do
    local build = builder:build {
      id = run.id, date = run.started, changed = packing.split(run.changed),
      commit = run.revision,
    }
    builder:add_packed(build, run.tests, run.verdicts, run.seconds)
    run.tests, run.verdicts, run.seconds = nil, nil, nil
  end
  return builder:finish(), runs
end

---@param run ordo.StoredRun
function Suite:add_packed(run)
  self.database:query([[INSERT OR IGNORE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
    CAST(? AS BLOB), CAST(? AS BLOB), CAST(? AS BLOB))]], run.id, self.name, run.started,
    run.snapshot, run.changed, run.planned, run.reordered, run.first_failure,
    run.first_failure_unordered, run.flaky, run.tests, run.verdicts, run.seconds)
  if run.revision then
    self.database:query("INSERT OR IGNORE INTO commits VALUES (?, ?)", run.id, run.revision)
  end
end

---@param about table The fields of a stored run that are not packed.
---@param run ordo.Run
function Suite:add_run(about, run)
  local all = self:tests()
  local known = #all
  about.tests = packing.numbers(packing.number(run.tests, all, lists.positions(all)))
  about.verdicts, about.seconds = packing.verdicts(run.verdicts), packing.seconds(run.durations)
  if #all > known then
    self:set_tests(all)
  end
  self:add_packed(about)
end

---@return ordo.Recording[] recordings Newest first.
function Suite:recordings()
  local rows = self.database:query([[SELECT id, started, snapshot, tests, lines FROM coverage
    WHERE suite = ? ORDER BY started DESC, id]], self.name)
  return lists.map(rows, function(row)
    return {
      id = row.id, started = row.started, snapshot = row.snapshot, tests = packing.split(row.tests),
      files = value.unpack(row.lines),
    }
  end)
end

---@param recording ordo.Recording
---@return ordo.Matrix? cells Its tests by the lines. Nil if another run has just replaced it.
function Suite:cells(recording)
  local row = self.database:query("SELECT matrix FROM coverage WHERE id = ?", recording.id)[1]
  return row and codec.inflate(row.matrix)
end

---@param about { id: string, started: number, tests: string[] }
---@param cells ordo.Matrix A row for each of the tests, with units named `path:line`.
---@param now ordo.Snapshot
function Suite:add_coverage(about, cells, now)
  local groups, by_file = {}, {}
  for unit, name in ipairs(cells:units()) do
    local path, line = name:match "^([^\t]*):(%d+)$"
    if path then
      by_file[path] = by_file[path] or {}
      by_file[path][tonumber(line)] = by_file[path][tonumber(line)] or {}
      table.insert(by_file[path][tonumber(line)], unit)
    end
  end
  local index = {}
  for _, path in ipairs(lists.sorted_keys(by_file)) do
    index[path] = { first = #groups + 1, lines = lists.sorted_keys(by_file[path]) }
    for _, line in ipairs(index[path].lines) do
      groups[#groups + 1] = by_file[path][line]
    end
  end
  self.database:query(
    "INSERT INTO coverage VALUES (?, ?, ?, ?, ?, CAST(? AS BLOB), CAST(? AS BLOB))", about.id,
    self.name, about.started, now.id, packing.join(about.tests),
    value.pack(packing.with_fingerprints(index, now.files)),
    bytes.deflate(codec.encode(matrix.group_units(cells, groups))))
end

---@param trait ordo.Trait
---@return string[] tests Sorted.
function Suite:tests_with(trait)
  local row = self.database:query([[SELECT group_concat(test || char(10), '') AS tests FROM
    (SELECT test FROM traits WHERE suite = ? AND trait = ? ORDER BY test)]], self.name, trait)[1]
  return packing.split(row.tests or "")
end

---@param test string
---@param trait ordo.Trait
---@return boolean
function Suite:has_trait(test, trait)
  return self.database:query("SELECT 1 FROM traits WHERE suite = ? AND trait = ? AND test = ?",
    self.name, trait, test)[1] ~= nil
end

---@param tests string[]
---@param trait ordo.Trait
function Suite:add_trait(tests, trait)
  for _, test in ipairs(tests) do
    self.database:query("INSERT OR IGNORE INTO traits VALUES (?, ?, ?)", self.name, trait, test)
  end
end

---@param tests string[]
---@param trait ordo.Trait
function Suite:remove_trait(tests, trait)
  for _, test in ipairs(tests) do
    self.database:query("DELETE FROM traits WHERE suite = ? AND trait = ? AND test = ?", self.name,
      trait, test)
  end
end

---What `--affected` has recorded for a command.
---@param command string
---@return table?
function Suite:dependencies(command)
  local row = self.database:query(
    "SELECT size, graph FROM dependencies WHERE suite = ? AND command = ?", self.name, command)[1]
  local packed = row and bytes.inflate(row.graph, row.size)
  return packed and value.unpack(packed)
end

---@param command string
---@param started number
---@param dependencies table
function Suite:set_dependencies(command, started, dependencies)
  local packed = value.pack(dependencies)
  self.database:query("INSERT OR REPLACE INTO dependencies VALUES (?, ?, ?, ?, CAST(? AS BLOB))",
    self.name, command, started, #packed, bytes.deflate(packed))
end

function Suite:forget_constraints()
  self.database:query([[DELETE FROM traits WHERE suite = ?
    AND trait IN ('pinned', 'pinned_exactly', 'untraced')]], self.name)
end

---@param key string
---@return table<string, integer>? shard_by_bundle
function Suite:split(key)
  local row =
    self.database:query("SELECT shards FROM splits WHERE suite = ? AND key = ?", self.name, key)[1]
  return row and value.unpack(row.shards)
end

---Keeps a split, unless there is one under this key already.
---@param key string
---@param shard_by_bundle table<string, integer>
function Suite:add_split(key, shard_by_bundle)
  self.database:query("INSERT OR IGNORE INTO splits VALUES (?, ?, ?, CAST(? AS BLOB))", self.name,
    key, os.time(), value.pack(shard_by_bundle))
end

function Suite:forget_splits()
  self.database:query("DELETE FROM splits WHERE suite = ?", self.name)
end

---Raises if anything stored cannot be read.
function Suite:verify()
  local _, runs = self:history()
  for _, run in ipairs(runs) do
    self.store:snapshot(run.snapshot)
  end
  for _, recording in ipairs(self:recordings()) do
    self:cells(recording)
  end
  self:tests_with "pinned"
end

return Suite
