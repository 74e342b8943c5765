---What `ordo run` remembers: one SQLite file in `.ordo/`.
local Suite = require "ordo.runners.store.suite"
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local migration = require "ordo.runners.store.migration"
local places = require "ordo.util".places
local process = require "ordo.util".process
local schema = require "ordo.runners.store.schema"
local sqlite = require "ordo.core.sqlite"
local upkeep = require "ordo.runners.store.upkeep"
local value = require "ordo.core.value"

local store = { FOLDER = ".ordo", FILE = "store.sqlite" }

-- A store that is newer, busy or out of reach is not damaged.
local EXCUSES = { "has version", "is locked", "unable to open", "readonly", "disk I/O",
  "disk is full" }

---@class ordo.Store
---@field path string
---@field database ordo.Database
---@field private last_snapshot? ordo.Snapshot
---@field package scratch? { path: string } Holds the migrated copy of an older store.
local Store = {}
Store.__index = Store

---The project's root: the nearest folder with a store or a repository, or else this one.
---@return string
function store.root()
  local here = files.absolute "."
  local folder = here
  while not (store.find(folder .. "/" .. store.FOLDER) or files.is_folder(folder .. "/.git")
    or files.is_file(folder .. "/.git")) do
    if folder == "/" then
      return here
    end
    folder = files.split(folder)
  end
  return folder
end

---@param root string
---@return string path Of a project's store, which need not exist.
function store.path_in(root)
  return ("%s/%s/%s"):format(root, store.FOLDER, store.FILE)
end

---The store that a path means, if it is a store's file or its folder.
---@param path string
---@return string? file
function store.find(path)
  if files.is_file(path .. "/" .. store.FILE) then
    return path .. "/" .. store.FILE
  end
  local file <close> = files.is_file(path) and io.open(path, "rb") or nil
  local head = file and file:read(72) or ""
  return head:find "^SQLite format 3\0.*Ordo$" and path or nil
end

---@param database ordo.Database
---@param name string
---@return integer
local function pragma(database, name)
  return database:query("PRAGMA " .. name)[1][name]
end

---Does all of an action's writing, or none. Other writers wait for it.
---@param action fun()
function Store:change(action)
  self.database:script "BEGIN IMMEDIATE"
  local succeeded, problem = pcall(action)
  if not succeeded then
    -- After some failures SQLite has rolled back already.
    pcall(self.database.script, self.database, "ROLLBACK")
    error(problem, 0)
  end
  self.database:script "COMMIT"
end

---Reads one state of the store, whatever other runs write meanwhile.
---@param action fun()
function Store:read(action)
  self.database:script "SAVEPOINT reading"
  local succeeded, problem = pcall(action)
  pcall(self.database.script, self.database, "RELEASE reading")
  if not succeeded then
    error(problem, 0)
  end
end

---@param path string
---@param create boolean
---@return ordo.Store
---@return integer version
local function connect(path, create)
  local database = sqlite.open(path, create)
  local self = setmetatable({ path = path, database = database }, Store)
  local function is_empty()
    return not database:query "SELECT 1 FROM sqlite_master LIMIT 1"[1]
  end
  if create and is_empty() then
    database:script "PRAGMA auto_vacuum = FULL"
    self:change(function()
      if is_empty() then
        database:script(("%s %s PRAGMA application_id = %d; PRAGMA user_version = %d")
          :format(schema.FIRST_TABLES, schema.SECOND_TABLES, schema.APPLICATION_ID, schema.VERSION))
      end
    end)
  end
  local version = pragma(database, "user_version")
  if pragma(database, "application_id") ~= schema.APPLICATION_ID then
    fail("%s: this database is not a store of `ordo run`", path)
  elseif version < 1 or version > schema.VERSION then
    fail("%s: the store has version %d, and this Ordo reads %d; use a newer Ordo, or delete it",
      path, version, schema.VERSION)
  end
  return self, version
end

---Opens a store for reading. One of an older version is left as it is, and a copy is migrated.
---@param path string
---@param root? string Its work tree.
---@return ordo.Store
function store.open(path, root)
  local opened, version = connect(path, false)
  if version == schema.VERSION then
    return opened
  end
  local _ <close>, scratch = opened, files.scratch()
  opened.database:query("VACUUM INTO ?", scratch.path .. "/" .. store.FILE)
  local copy = connect(scratch.path .. "/" .. store.FILE, false)
  copy.path, copy.scratch = path, scratch
  migration.run(copy, root)
  return copy
end

---Opens a project's store for writing. Its folder is made if need be, and ignores itself in git.
---@param root string
---@return ordo.Store
function store.open_in(root)
  local folder = root .. "/" .. store.FOLDER
  if not files.is_file(folder .. "/.gitignore") then
    files.write(folder .. "/.gitignore", "*\n")
  end
  local opened, version = connect(store.path_in(root), true)
  if version < schema.VERSION then
    migration.run(opened, root)
    -- Version 1 kept its plugins, its scratch files and damaged stores here too.
    for _, name in ipairs { "hooks", "running", store.FILE .. ".damaged" } do
      files.remove(folder .. "/" .. name)
    end
  end
  return opened
end

---A store that holds nothing and keeps nothing.
---@return ordo.Store
function store.in_memory()
  return (connect(":memory:", true))
end

---Moves a damaged store to the user's cache, so that the next run starts afresh.
---@param path string
---@return string? new_path
function store.set_aside_if_damaged(path)
  local succeeded, verdict = pcall(function()
    local opened <close> = store.open(path)
    for _, name in ipairs(opened:suites()) do
      opened:suite(name):verify()
    end
    return opened.database:query "PRAGMA quick_check"[1].quick_check
  end)
  for _, excuse in ipairs(EXCUSES) do
    if not succeeded and tostring(verdict):find(excuse, 1, true) then
      return nil
    end
  end
  if verdict == "ok" then
    return nil
  end
  local kept = ("%s/damaged/%s.sqlite"):format(places.cache(), bytes.checksum(path))
  files.make_folder((files.split(kept)))
  -- mv copies between file systems, and keeps the mode.
  if process.run { "mv", "-f", path, kept }.ok then
    os.remove(path .. "-journal")
    return kept
  end
end

function Store:__close()
  self.database:close()
  local _ <close> = self.scratch
end

---The names of the suites that have runs, the last to run first.
---@return string[]
function Store:suites()
  local rows =
    self.database:query "SELECT suite FROM runs GROUP BY suite ORDER BY max(started) DESC"
  return lists.map(rows, function(row) return row.suite end)
end

---@param name string
---@return ordo.StoredSuite
function Store:suite(name)
  return setmetatable({ store = self, database = self.database, name = name }, Suite)
end

---@param id string
---@return ordo.Snapshot? snapshot Only those in recent use are kept.
function Store:snapshot(id)
  if not self.last_snapshot or self.last_snapshot.id ~= id then
    local row = self.database:query("SELECT files FROM snapshots WHERE id = ?", id)[1]
    local stored = row and value.unpack(row.files)
    self.last_snapshot =
      stored and { id = id, revision = "", files = stored.files, stamps = stored.stamps }
  end
  return self.last_snapshot
end

---@return ordo.Snapshot?
function Store:newest_snapshot()
  local row = self.database:query "SELECT snapshot FROM runs ORDER BY started DESC LIMIT 1"[1]
  return row and self:snapshot(row.snapshot)
end

---@param state ordo.Snapshot
function Store:add_snapshot(state)
  self.database:query("INSERT OR REPLACE INTO snapshots VALUES (?, CAST(? AS BLOB))", state.id,
    value.pack { files = state.files, stamps = state.stamps })
end

---Keeps a snapshot from being dropped soon.
---@param id string
---@param moment number
function Store:use_snapshot(id, moment)
  self.database:query("INSERT OR REPLACE INTO snapshot_uses VALUES (?, ?)", id, moment)
end

---The untracked files that the tests write.
---@return table<string, true>
function Store:outputs()
  local rows = self.database:query "SELECT path FROM outputs"
  return lists.set(lists.map(rows, function(row) return row.path end))
end

---@param paths string[]
function Store:set_outputs(paths)
  self.database:script "DELETE FROM outputs"
  for _, path in ipairs(paths) do
    self.database:query("INSERT INTO outputs VALUES (?)", path)
  end
end

Store.trim, Store.merge = upkeep.trim, upkeep.merge

return store
