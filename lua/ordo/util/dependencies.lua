---Records what this process has read from outside: files, the names in folders, environment
---variables, and things that cannot be checked, such as a command's output. A study reuses the
---results of an earlier run only if everything that they depended on is known and unchanged.
local bytes = require "ordo.core.bytes"
local files = require "ordo.util.files"
local lfs = require "lfs"
local on_close = require "ordo.util.on_close"
local places = require "ordo.util.places"
local process = require "ordo.util.process"
local system = require "ordo.core.system"

local dependencies = {}

---The state of each dependency: a checksum, or false if there is no such thing. A file's key is its
---path. Any other key is a kind and a name with a NUL between them.
---@alias ordo.Dependencies table<string, string|false>

---@alias ordo.DependencyKind
---| "file"
---| "library" # A file of an installed library, which is checked but never packed.
---| "folder" # The names in a folder.
---| "variable"
---| "program" # Where PATH finds it.
---| "unknown" # Something that cannot be checked. The name gives the reason.
---| "command" # Like "unknown", but a study can list in its `inputs` what the command reads.

-- Stands for the script's folder in a path, so that a copy of a study checks the copy's files.
local BESIDE_SCRIPT = "<script>/"

local is_recording = false
local script_folder, start_folder ---@type string?, string?

---How each dependency stood when it was first read. For a file that is the time of its last change,
---and for anything else it is true. It is false for a file or folder that was not there.
---@type table<string, integer|boolean>
local first_seen = {}

---@type table<string, true> The keys that have been noted since the last `take`.
local pending = {}

---Starts recording.
---@param script? string The path of the script that is about to run.
function dependencies.start(script)
  is_recording, start_folder = true, lfs.currentdir()
  script_folder = script and files.parent(files.absolute(script))
end

---@return boolean
function dependencies.is_recording()
  return is_recording
end

---Stops or resumes recording until the returned value is closed.
---@param is_paused boolean
---@return table restorer
function dependencies.pause(is_paused)
  local was_recording = is_recording
  is_recording = not is_paused and start_folder ~= nil
  return on_close(function() is_recording = was_recording end)
end

---Rewrites a path so that it still means the same file once the study's folder has moved.
---@param path string
---@return string path
local function portable(path)
  if not path:find "^/" and lfs.currentdir() == start_folder then
    return path
  end
  path = path:find "^/" and path or lfs.currentdir() .. "/" .. path
  if script_folder and path:sub(1, #script_folder + 1) == script_folder .. "/" then
    return BESIDE_SCRIPT .. path:sub(#script_folder + 2)
  elseif path:sub(1, #start_folder + 1) == start_folder .. "/" then
    return path:sub(#start_folder + 2)
  end
  return path
end

---@param key string
---@return ordo.DependencyKind kind
---@return string name For a file or a folder, a path that can be opened.
function dependencies.parse(key)
  local kind, name = key:match "^(%l+)\0(.*)$"
  name = name or key
  if name:sub(1, #BESIDE_SCRIPT) == BESIDE_SCRIPT then
    name = (script_folder or ".") .. "/" .. name:sub(#BESIDE_SCRIPT + 1)
  end
  return kind or "file", name
end

---@param kind ordo.DependencyKind
---@param name string
---@return string key
function dependencies.key(kind, name)
  return kind == "file" and name or kind .. "\0" .. name
end

---Whether a key stands for something that cannot be checked.
---@param key string
---@return boolean
function dependencies.is_unknown(key)
  local kind = dependencies.parse(key)
  return kind == "unknown" or kind == "command"
end

---Records that this process has taken something from outside.
---@param kind ordo.DependencyKind
---@param name string
---@param changed_at? integer A file's `system.change_time` when it was read, if that was earlier.
function dependencies.note(kind, name, changed_at)
  if not is_recording or name:find "\0" then
    return
  end
  local is_file = kind == "file" or kind == "library"
  local key = dependencies.key(kind, (is_file or kind == "folder") and portable(name) or name)
  local seen = true ---@type integer|boolean
  if is_file then
    seen = changed_at or system.change_time(name) or false
  elseif kind == "folder" then
    seen = files.is_folder(name)
  end
  if first_seen[key] == nil then
    first_seen[key], pending[key] = seen, true
  elseif first_seen[key] ~= seen then
    pending[key] = true
  end
end

---Records a file, or a folder with all that it holds.
---@param path string
function dependencies.note_all(path)
  if not files.is_folder(path) then
    return dependencies.note("file", path)
  end
  dependencies.note("folder", path)
  for _, name in ipairs(files.list(path)) do
    if not name:find "^%." then
      dependencies.note_all(path .. "/" .. name)
    end
  end
end

---The names in a folder, without hidden files and Python's caches, which come and go by themselves.
---@param folder string
---@return string? listing
local function listing_of(folder)
  if not files.is_folder(folder) then
    return nil
  end
  local _ <close> = dependencies.pause(true)
  local listed = {}
  for _, name in ipairs(files.list(folder)) do
    if not name:find "^%." and name ~= "__pycache__" then
      listed[#listed + 1] = name
    end
  end
  return table.concat(listed, "/")
end

local TEXT_OF = { folder = listing_of, variable = os.getenv, program = process.find }

---A dependency's present state. Even a variable is kept only as a checksum, as it may be a secret.
---@param key string
---@return string|false state
function dependencies.state(key)
  local kind, name = dependencies.parse(key)
  if kind == "file" or kind == "library" then
    return files.checksum(name)
  end
  local text = TEXT_OF[kind] and TEXT_OF[kind](name)
  return text and bytes.checksum(text) or false
end

---The key for a file that changed while it was in use, so that nobody knows which version was read.
---@param path string
---@return string key
function dependencies.unsteady(path)
  return dependencies.key("unknown", path .. " changed while it was in use")
end

---Whether a path can affect a result. The system's state, studies' journals and Ordo's cache change
---by themselves, and would make every study look out of date.
---@param path string
---@return boolean
local function is_input(path)
  local absolute, cache = files.absolute(path), files.absolute(places.cache()) .. "/"
  return not (absolute:find "^/proc/" or absolute:find "^/sys/" or absolute:find "/%.journal/"
    or absolute:sub(1, #cache) == cache)
end

---@param key string
---@param taken ordo.Dependencies
local function add_state(key, taken)
  local kind, name = dependencies.parse(key)
  if kind ~= "file" and kind ~= "library" and kind ~= "folder" then
    taken[key] = dependencies.state(key)
    return
  end
  local mode = lfs.attributes(name, "mode")
  if mode == "named pipe" or mode == "socket" then
    taken[dependencies.key("command", "the pipe " .. name .. " was read")] = false
  elseif first_seen[key] and not mode then
    -- It was there and is gone again, so it was a temporary file.
    first_seen[key] = nil
  elseif is_input(name) then
    taken[key] = dependencies.state(key)
    if kind ~= "folder" and mode == "file" and first_seen[key] ~= system.change_time(name) then
      taken[dependencies.unsteady(name)] = false
    end
  end
end

---The dependencies that have been noted since the last call, each with its present state.
---@return ordo.Dependencies
function dependencies.take()
  local keys, taken = pending, {}
  if next(keys) then
    pending = {}
    for key in pairs(keys) do
      add_state(key, taken)
    end
  end
  return taken
end

return dependencies
