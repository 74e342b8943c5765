-- Notices which files a script and its cells read, however it came by their names, so that cells
-- are not reused once one of those files has changed.
local bytes = require "ordo.core.bytes"
local core = require "ordo.core.study"
local files = require "ordo.util".files
local places = require "ordo.util".places
local stream = require "ordo.core.stream"

local reads = {}

---By path, a file's checksum, or false if there was no such file.
---@alias ordo.FilesRead table<string, string|false>

local CHUNK_BYTES = 1 << 20

local open = io.open
local watching, paused = false, false
local seen = {} ---@type table<string, true>
local fresh = {} ---@type table<string, boolean> Whether each was a file when it was opened.

---@param path any
local function note(path)
  if not paused and type(path) == "string" and not seen[path] then
    seen[path], fresh[path] = true, files.is_file(path)
  end
end

---Makes Lua's ways to read a file, and Ordo's, report here.
function reads.watch()
  if watching then
    return
  end
  watching = true
  -- luacheck: push ignore 121 122
  io.open = core.watched(open, function(path, mode)
    note((mode == nil or tostring(mode):find "^r") and path)
  end)
  io.lines, io.input = core.watched(io.lines, note), core.watched(io.input, note)
  _G.dofile, _G.loadfile = core.watched(dofile, note), core.watched(loadfile, note)
  stream.open = core.watched(stream.open, note)
  local find_lua_module = package.searchers[2]
  package.searchers[2] = function(name)
    local loader, path = find_lua_module(name)
    note(path)
    return loader, path
  end
  -- luacheck: pop
end

---Stops or starts noticing until the result is closed. A study's own bookkeeping is not an input.
---@param pause boolean
---@return table restorer
function reads.pause(pause)
  local before = paused
  paused = pause
  return setmetatable({}, { __close = function() paused = before end })
end

---@param path string
---@return string|false checksum False unless it is a file that can be read.
function reads.checksum(path)
  local file <close> = files.is_file(path) and open(path, "rb") or nil
  if not file then
    return false
  end
  local sum = ""
  for chunk in file:lines(CHUNK_BYTES) do
    sum = bytes.checksum(sum .. chunk)
  end
  return sum
end

---The system's state, journals and Ordo's cache change by themselves, and decide no result.
---@param path string
---@return boolean
local function is_input(path)
  local absolute, cache = files.absolute(path), files.absolute(places.cache()) .. "/"
  return not (absolute:find "^/proc/" or absolute:find "^/sys/" or absolute:find "/%.journal/"
    or absolute:sub(1, #cache) == cache)
end

---The files that were first read since the last call. One that is gone again was a temporary file.
---@return ordo.FilesRead
function reads.take()
  local taken = {}
  for path, existed in pairs(fresh) do
    if is_input(path) and (files.is_file(path) or not existed) then
      taken[path] = reads.checksum(path)
    end
  end
  fresh = {}
  return taken
end

return reads
