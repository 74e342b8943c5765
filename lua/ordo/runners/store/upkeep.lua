---Keeps a store within its bounds, and merges others into it. Both run inside `Store:change`.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local packing = require "ordo.runners.store.packing"

local upkeep = {}

upkeep.MOST_RUNS, upkeep.MOST_BYTES = 300, 64 << 20
local MOST_RECORDINGS, MOST_SPLITS, MOST_GRAPHS = 64, 500, 8
local MOST_SNAPSHOTS, FEWEST_SNAPSHOTS, MOST_SNAPSHOT_BYTES = 16, 2, 16 << 20
-- A store that is too large loses rows of these tables in turn, down to so many.
local ORDER_OF_DROPPING = {
  { "dependencies", 1 }, { "runs", 10 }, { "coverage", 0 }, { "splits", 0 }, { "dependencies", 0 },
  { "runs", 1 },
}

---Drops the coverage of which every test has been measured again.
---@param suite ordo.StoredSuite
local function drop_replaced_coverage(suite)
  local seen, kept = {}, 0
  for _, recording in ipairs(suite:recordings()) do
    local needed = false
    for _, test in ipairs(recording.tests) do
      needed, seen[test] = needed or not seen[test], true
    end
    if needed and kept < MOST_RECORDINGS then
      kept = kept + 1
    else
      suite.database:query("DELETE FROM coverage WHERE id = ?", recording.id)
    end
  end
end

---Drops the names that no run has any more, each time that the list has doubled.
---@param suite ordo.StoredSuite
local function drop_unused_names(suite)
  local database = suite.database
  if not database:query([[SELECT 1 FROM suites WHERE name = ?
    AND length(tests) - length(replace(tests, char(10), '')) > compact_at]], suite.name)[1] then
    return
  end
  local old, new, number_of = suite:tests(), {}, {}
  for _, run in ipairs(suite:runs()) do
    local numbers = packing.number(packing.unpack_names(run.tests, old), new, number_of)
    database:query("UPDATE runs SET tests = CAST(? AS BLOB) WHERE id = ?",
      packing.numbers(numbers), run.id)
  end
  database:query("DELETE FROM suites WHERE name = ?", suite.name)
  suite:set_tests(new)
  local gone = lists.filter(old, function(test) return not number_of[test] end)
  suite:remove_trait(gone, "independent")
end

---A snapshot is needed only while a change may be measured from it, and it can be large.
---@param database ordo.Database
local function drop_unused_snapshots(database)
  local size = 0
  for rank, row in ipairs(database:query [[SELECT id, length(files) AS size FROM snapshots
    LEFT JOIN snapshot_uses USING (id) ORDER BY used DESC, id]]) do
    size = size + row.size
    if rank > MOST_SNAPSHOTS or rank > FEWEST_SNAPSHOTS and size > MOST_SNAPSHOT_BYTES then
      database:query("DELETE FROM snapshots WHERE id = ?", row.id)
    end
  end
end

---@param database ordo.Database
---@return integer
local function bytes_in_use(database)
  database:script [[
    DELETE FROM commits WHERE run NOT IN (SELECT id FROM runs);
    DELETE FROM snapshot_uses WHERE id NOT IN (SELECT id FROM snapshots)]]
  for _, row in ipairs(database:query [[SELECT name FROM suites
    WHERE name NOT IN (SELECT suite FROM runs)]]) do
    database:query("DELETE FROM suites WHERE name = ?", row.name)
    database:query("DELETE FROM traits WHERE suite = ?", row.name)
  end
  return database:query [[SELECT (page_count - freelist_count) * page_size AS size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size]][1].size
end

---Drops what is oldest until the store is within its bounds. The newest run always stays.
---@param store ordo.Store
---@param has_new_coverage boolean
function upkeep.trim(store, has_new_coverage)
  local database = store.database
  local function drop_oldest(name, kept)
    return database:query(([[DELETE FROM %s WHERE rowid IN
      (SELECT rowid FROM %s ORDER BY started DESC LIMIT -1 OFFSET ?)]]):format(name, name), kept)
  end
  local function count(name)
    return database:query("SELECT count(*) AS count FROM " .. name)[1].count
  end
  drop_oldest("runs", upkeep.MOST_RUNS)
  drop_oldest("splits", MOST_SPLITS)
  drop_oldest("dependencies", MOST_GRAPHS)
  drop_unused_snapshots(database)
  for _, name in ipairs(store:suites()) do
    drop_unused_names(store:suite(name))
    if has_new_coverage then
      drop_replaced_coverage(store:suite(name))
    end
  end
  for _, limit in ipairs(ORDER_OF_DROPPING) do
    local name, fewest = limit[1], limit[2]
    while bytes_in_use(database) > upkeep.MOST_BYTES and count(name) > fewest do
      drop_oldest(name, count(name) - 1)
    end
  end
end

---@param target ordo.Database
---@param source ordo.Database
---@param name string
---@param columns string[]
---@param blobs table<string, true>
local function copy_rows(target, source, name, columns, blobs)
  local places = lists.map(columns, function(column)
    return blobs[column] and "CAST(? AS BLOB)" or "?"
  end)
  local insert = ("INSERT OR IGNORE INTO %s VALUES (%s)"):format(name, table.concat(places, ", "))
  for _, row in ipairs(source:query("SELECT * FROM " .. name)) do
    target:query(insert, table.unpack(lists.pick(row, columns), 1, #columns))
  end
end

---Shards that were split in different ways need not have run every test between them.
---@param store ordo.Store
---@param other ordo.Store
local function check_same_splits(store, other)
  for _, theirs in ipairs(other.database:query "SELECT suite, key, shards FROM splits") do
    local ours = store.database:query("SELECT shards FROM splits WHERE suite = ? AND key = ?",
      theirs.suite, theirs.key)[1]
    if ours and ours.shards ~= theirs.shards then
      fail("%s: this shard of %s divided the tests in another way than those before it, so some "
        .. "tests may have run in no shard; start every shard from the same store, or from none",
        other.path, theirs.suite)
    end
  end
end

---Adds what another store has and this one lacks.
---@param store ordo.Store
---@param other ordo.Store
function upkeep.merge(store, other)
  check_same_splits(store, other)
  for _, name in ipairs(other:suites()) do
    local target, source = store:suite(name), other:suite(name)
    source:verify()
    local theirs, ours = source:tests(), target:tests()
    local number_of = lists.positions(ours)
    for _, run in ipairs(source:runs()) do
      if not store.database:query("SELECT 1 FROM runs WHERE id = ?", run.id)[1] then
        local names = packing.unpack_names(run.tests, theirs)
        run.tests = packing.numbers(packing.number(names, ours, number_of))
        target:add_packed(run)
      end
    end
    target:set_tests(ours)
  end
  local blobs = lists.set { "lines", "matrix", "files", "shards", "graph" }
  for name, columns in pairs {
    coverage = { "id", "suite", "started", "snapshot", "tests", "lines", "matrix" },
    snapshots = { "id", "files" },
    snapshot_uses = { "id", "used" },
    outputs = { "path" },
    dependencies = { "suite", "command", "started", "size", "graph" },
    traits = { "suite", "trait", "test" },
    splits = { "suite", "key", "started", "shards" },
  } do
    copy_rows(store.database, other.database, name, columns, blobs)
  end
end

return upkeep
