---What `ordo run` remembers: one SQLite file in `.ordo/`.
local Suite = require "ordo.runners.store.suite"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local schema = require "ordo.runners.store.schema"
local sqlite = require "ordo.core.sqlite"
local upkeep = require "ordo.runners.store.upkeep"
local value = require "ordo.core.value"

local store = { FOLDER = ".ordo", FILE = "store.sqlite" }

-- A store that is newer, busy or out of reach is not damaged.
local EXCUSES = { "has version", "is locked", "unable to open", "readonly", "disk I/O" }

---@class ordo.Store
---@field path string
---@field database ordo.Database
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
---@param create? boolean
---@return ordo.Store
function store.open(path, create)
  local database = sqlite.open(path, create)
  local self = setmetatable({ path = path, database = database }, Store)
  local function is_empty()
    return not database:query "SELECT 1 FROM sqlite_master LIMIT 1"[1]
  end
  if create and is_empty() then
    database:script "PRAGMA auto_vacuum = FULL"
    self:change(function()
      if is_empty() then
        database:script(("%s PRAGMA application_id = %d; PRAGMA user_version = %d")
          :format(schema.TABLES, schema.APPLICATION_ID, schema.VERSION))
      end
    end)
  end
  if pragma(database, "application_id") ~= schema.APPLICATION_ID then
    fail("%s: this database is not a store of `ordo run`", path)
  elseif pragma(database, "user_version") ~= schema.VERSION then
    fail("%s: the store has version %d, and this Ordo reads %d; use a newer Ordo, or delete it",
      path, pragma(database, "user_version"), schema.VERSION)
  end
  return self
end

---Makes the project's folder, which ignores itself in git, and opens the store in it.
---@param root string
---@return ordo.Store
function store.open_in(root)
  local folder = root .. "/" .. store.FOLDER
  if not files.is_file(folder .. "/.gitignore") then
    files.write(folder .. "/.gitignore", "*\n")
  end
  return store.open(folder .. "/" .. store.FILE, true)
end

---Sets a store aside if it is damaged, so that the next run starts afresh.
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
  if verdict ~= "ok" and os.rename(path, path .. ".damaged") then
    os.remove(path .. "-journal")
    return path .. ".damaged"
  end
end

function Store:__close()
  self.database:close()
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
---@return ordo.Snapshot
function Store:snapshot(id)
  local row = self.database:query("SELECT revision, files FROM snapshots WHERE id = ?", id)[1]
  return {
    id = id, revision = row and row.revision or "", files = row and value.unpack(row.files) or {},
  }
end

---@param state ordo.Snapshot
function Store:add_snapshot(state)
  self.database:query("INSERT OR IGNORE INTO snapshots VALUES (?, ?, CAST(? AS BLOB))", state.id,
    state.revision, value.pack(state.files))
end

Store.trim, Store.merge = upkeep.trim, upkeep.merge

return store
