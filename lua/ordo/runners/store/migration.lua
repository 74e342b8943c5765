---Brings a store of version 1 to version 2. It keeps every run and all coverage, and replaces the
---source text and the commands' arguments that version 1 held by checksums.
local packing = require "ordo.runners.store.packing"
local schema = require "ordo.runners.store.schema"
local snapshot = require "ordo.runners.snapshot"
local value = require "ordo.core.value"

local migration = {}

-- The change under test is measured from one of the newest runs.
local NEWEST_RUNS = 8

---Version 1 kept a commit, and the text of the source files that differed from it: "" for one that
---was gone, and a NUL and a checksum for any other kind of file.
---@param root string
---@param now ordo.Snapshot
---@param row { revision: string, files: string }
---@return table<string, ordo.Fingerprint>? fingerprints Nil if git lacks the commit.
local function fingerprints_of(root, now, row)
  local texts = row.revision:find "^%x+$" and snapshot.differing_from(root, now, row.revision)
  if not texts then
    return nil
  end
  local fingerprints = snapshot.with_texts(now, texts)
  for path, text in pairs(value.unpack(row.files)) do
    if not text:find "^\0" then
      fingerprints[path] = text ~= "" and snapshot.fingerprint(text) or nil
    end
  end
  return fingerprints
end

---@param store ordo.Store
---@param root string
local function convert_snapshots(store, root)
  local database, now = store.database, snapshot.take(root)
  if now.problem then
    return
  end
  for _, row in ipairs(database:query([[SELECT id, revision, files,
    (SELECT max(started) FROM runs WHERE snapshot = old_snapshots.id) AS used FROM old_snapshots
    WHERE id IN (SELECT snapshot FROM coverage)
    OR id IN (SELECT snapshot FROM runs ORDER BY started DESC LIMIT ?)]], NEWEST_RUNS)) do
    local fingerprints = fingerprints_of(root, now, row)
    if fingerprints then
      store:add_snapshot({ id = row.id, revision = "", files = fingerprints, stamps = {} })
      store:use_snapshot(row.id, row.used or 0)
      for _, recording in ipairs(database:query("SELECT id, lines FROM coverage WHERE snapshot = ?",
        row.id)) do
        local recorded = packing.with_fingerprints(value.unpack(recording.lines), fingerprints)
        database:query("UPDATE coverage SET lines = CAST(? AS BLOB) WHERE id = ?",
          value.pack(recorded), recording.id)
      end
    end
  end
end

---A command with `{order}` had all its words for a name.
---@param database ordo.Database
local function rename_suites(database)
  for _, row in ipairs(database:query "SELECT name FROM suites WHERE instr(name, '{order}')") do
    local name = packing.suite_name(row.name)
    while database:query("SELECT 1 FROM suites WHERE name = ?", name)[1] do
      name = name .. "'"
    end
    database:query("UPDATE suites SET name = ? WHERE name = ?", name, row.name)
    for _, table_name in ipairs { "runs", "coverage", "splits", "traits" } do
      database:query(("UPDATE %s SET suite = ? WHERE suite = ?"):format(table_name), name, row.name)
    end
  end
  database:script "DELETE FROM traits WHERE instr(suite, '{order}')"
end

---@param store ordo.Store
---@param root? string The work tree, whose git can turn the recorded commits into checksums.
---Without it the next run knows no change, and takes the recorded lines not to have moved.
function migration.run(store, root)
  local database = store.database
  database:script "PRAGMA secure_delete = ON"
  store:change(function()
    -- Another run may have been quicker.
    if database:query "PRAGMA user_version"[1].user_version ~= 1 then
      return
    end
    database:script("ALTER TABLE snapshots RENAME TO old_snapshots;" .. schema.SECOND_TABLES .. [[
      INSERT INTO commits SELECT runs.id, revision FROM runs
        JOIN old_snapshots ON old_snapshots.id = snapshot WHERE revision <> '';
      INSERT INTO traits SELECT suite, 'pinned', test FROM pins;]])
    if root then
      convert_snapshots(store, root)
    end
    rename_suites(database)
    database:script(("DROP TABLE old_snapshots; DROP TABLE pins; "
      .. "PRAGMA user_version = %d"):format(schema.VERSION))
  end)
  -- Text that version 1 deleted may still lie between the rows. This writes every page anew.
  database:script "VACUUM"
end

return migration
