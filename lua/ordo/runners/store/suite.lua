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
        LEFT JOIN snapshots ON snapshots.id = snapshot WHERE runs.id = ?]], row.id)[1])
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
      commit = run.revision ~= "" and run.revision or nil,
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
  local rows = self.database:query([[SELECT id, started, snapshot, tests FROM coverage
    WHERE suite = ? ORDER BY started DESC, id]], self.name)
  return lists.map(rows, function(row)
    return {
      id = row.id, started = row.started, snapshot = row.snapshot, tests = packing.split(row.tests),
    }
  end)
end

---@param recording ordo.Recording
---@return ordo.Matrix? cells Its tests by the lines. Nil if another run has just replaced it.
---@return table<string, { first: integer, lines: integer[] }>? files Each file's first unit, and
---the line of each of its units.
function Suite:coverage(recording)
  local row =
    self.database:query("SELECT lines, matrix FROM coverage WHERE id = ?", recording.id)[1]
  if row then
    return codec.inflate(row.matrix), value.unpack(row.lines)
  end
end

---@param recording ordo.Recording
---@param cells ordo.Matrix A row for each of its tests, with units named `path:line`.
function Suite:add_coverage(recording, cells)
  local groups, by_file = {}, {}
  for unit, name in ipairs(cells:units()) do
    local path, line = name:match "^(.*):(%d+)$"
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
    "INSERT INTO coverage VALUES (?, ?, ?, ?, ?, CAST(? AS BLOB), CAST(? AS BLOB))", recording.id,
    self.name, recording.started, recording.snapshot, packing.join(recording.tests),
    value.pack(index), bytes.deflate(codec.encode(matrix.group_units(cells, groups))))
end

---The tests whose verdicts depend on the order.
---@return string[]
function Suite:pins()
  local rows = self.database:query("SELECT test FROM pins WHERE suite = ? ORDER BY test", self.name)
  return lists.map(rows, function(row) return row.test end)
end

---@param test string
function Suite:pin(test)
  self.database:query("INSERT OR IGNORE INTO pins VALUES (?, ?)", self.name, test)
end

function Suite:forget_pins()
  self.database:query("DELETE FROM pins WHERE suite = ?", self.name)
end

---The split that is kept under a key, or else a new one, which is then kept.
---@param key string
---@param make fun(): table<string, integer>
---@return table<string, integer> shard_by_group
function Suite:split(key, make)
  local row
  self.store:change(function()
    row = self.database:query("SELECT shards FROM splits WHERE suite = ? AND key = ?", self.name,
      key)[1]
    if not row then
      row = { shards = value.pack(make()) }
      self.database:query("INSERT INTO splits VALUES (?, ?, ?, CAST(? AS BLOB))", self.name, key,
        os.time(), row.shards)
    end
  end)
  return value.unpack(row.shards)
end

function Suite:forget_splits()
  self.database:query("DELETE FROM splits WHERE suite = ?", self.name)
end

---Raises if anything stored cannot be read.
function Suite:verify()
  for _, run in ipairs(select(2, self:history())) do
    self.store:snapshot(run.snapshot)
  end
  for _, recording in ipairs(self:recordings()) do
    self:coverage(recording)
  end
  self:pins()
end

return Suite
