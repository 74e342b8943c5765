---Wraps the functions through which a script can read from outside, such as `io.open` and
---`os.getenv`, so that each use is recorded in `util.dependencies`.
local core = require "ordo.core.study"
local dependencies = require "ordo.util".dependencies
local lfs = require "lfs"
local stream = require "ordo.core.stream"
local system = require "ordo.core.system"

local watch = {}

local script_process ---@type integer? The process that runs the script, as opposed to its cells.
local first_command_at ---@type integer? When a cell of this worker first called `os.execute`.

---@return boolean
local function inside_cell()
  return system.process_id() ~= script_process
end

---Ordo's own code looks at variables and files that decide no result, such as TMPDIR.
---@return boolean
local function called_by_user()
  local caller = debug.getinfo(4, "S")
  return not (caller and caller.short_src:find "^%[built in%]")
end

---@param path any
local function note_file(path)
  if type(path) ~= "string" then
    return
  end
  dependencies.note("file", path)
  -- A file that changed after a cell ran a command may be that command's output. What the command
  -- itself read is not known, so the file's checksum proves nothing.
  if first_command_at and (system.change_time(path) or 0) >= first_command_at then
    dependencies.note("command", "a cell read what a command of os.execute may have written")
  end
end

---@param path any
---@param mode any
local function note_opened(path, mode)
  if mode == nil or tostring(mode):find "^r" or tostring(mode):find "^a%+" then
    note_file(path)
  end
end

---@param path any
local function note_examined(path)
  if called_by_user() then
    note_file(path)
  end
end

---Outside a cell, Ordo's own listing of a folder need not be recorded. It only leads to reading
---files, which are recorded, and the script lists the folder afresh every time that it runs.
---@param path any
local function note_listed(path)
  if type(path) == "string" and (called_by_user() or inside_cell()) then
    dependencies.note("folder", path)
  end
end

---@param name any
local function note_variable(name)
  if type(name) == "string" and called_by_user() then
    dependencies.note("variable", name)
  end
end

---@param mode any
local function note_piped(_, mode)
  if mode ~= "w" then
    dependencies.note("command", "io.popen read the output of a command")
  end
end

local function note_executed()
  if inside_cell() then
    first_command_at = first_command_at or system.change_time()
  end
end

---A module that is not found may be there next time, so the places that were tried count too.
---@param search function One of `package.searchers`.
---@return function
local function watched_searcher(search)
  return function(name)
    local found, path = search(name)
    note_file(path)
    if type(found) == "string" then
      for tried in found:gmatch "no file '(.-)'%f[\n\0]" do
        note_file(tried)
      end
    end
    return found, path
  end
end

---@param script? string
function watch.start(script)
  dependencies.start(script)
  if script_process then
    return
  end
  script_process = system.process_id()
  -- luacheck: push ignore 121 122
  io.open, io.popen = core.watched(io.open, note_opened), core.watched(io.popen, note_piped)
  io.lines, io.input = core.watched(io.lines, note_file), core.watched(io.input, note_file)
  _G.dofile, _G.loadfile = core.watched(dofile, note_file), core.watched(loadfile, note_file)
  os.getenv = core.watched(os.getenv, note_variable)
  os.execute = core.watched(os.execute, note_executed)
  package.loadlib = core.watched(package.loadlib, note_file)
  lfs.attributes = core.watched(lfs.attributes, note_examined)
  lfs.dir = core.watched(lfs.dir, note_listed)
  stream.open = core.watched(stream.open, note_file)
  for position = 2, #package.searchers do
    package.searchers[position] = watched_searcher(package.searchers[position])
  end
  -- luacheck: pop
end

---What the script, or a worker's cells, have taken from outside since the last call.
---@return ordo.Dependencies
function watch.take()
  if core.has_read_input() then
    dependencies.note("command", "standard input was read")
  end
  return dependencies.take()
end

return watch
