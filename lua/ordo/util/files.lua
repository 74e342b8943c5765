local bytes = require "ordo.core.bytes"
local fail = require "ordo.util.fail"
local lfs = require "lfs"
local on_close = require "ordo.util.on_close"
local stream = require "ordo.core.stream"
local system = require "ordo.core.system"

---Files and folders. Every function raises an error that names the path.
local files = {}

local LARGEST_WHOLE_FILE_MB = 256
local CHUNK_BYTES = 1 << 20

-- A study replaces `io.open` to see what its cells read. Taking a checksum is not such a read.
local open_unwatched = io.open

---@param path string
---@return boolean
function files.is_file(path)
  return lfs.attributes(path, "mode") == "file"
end

---@param path string
---@return boolean
function files.is_folder(path)
  return lfs.attributes(path, "mode") == "directory"
end

---@param path string
---@return string folder "." if the path names none.
---@return string name
function files.split(path)
  local folder, name = path:match "^(.*)/([^/]+)/*$"
  if not folder then
    return ".", (path:gsub("/+$", ""))
  end
  return folder == "" and "/" or folder, name
end

---The folder that a path is in, or "." if it names none.
---@param path string
---@return string
function files.parent(path)
  return (files.split(path))
end

---The last part of a path: "b.txt" for "a/b.txt".
---@param path string
---@return string
function files.name(path)
  local _, name = files.split(path)
  return name
end

---The path from the root, with links resolved. The file need not exist.
---@param path string
---@return string
function files.absolute(path)
  return system.real_path(path) or path:find "^/" and path or lfs.currentdir() .. "/" .. path
end

---@param path string
---@param mode openmode
---@return file*
function files.open(path, mode)
  local file, problem = io.open(path, mode)
  return file or fail("cannot %s %s", mode:find "r" and "read" or "write", problem)
end

---The whole of a plain or gzipped file.
---@param path string
---@return string
function files.read(path)
  local input <close> = stream.open(path)
  local chunks, size = {}, 0
  for chunk in function() return input:read() end do
    chunks[#chunks + 1], size = chunk, size + #chunk
    if size > LARGEST_WHOLE_FILE_MB << 20 then
      fail("%s: the file is over %d MB, which is the limit", path, LARGEST_WHOLE_FILE_MB)
    end
  end
  return table.concat(chunks)
end

---Sixteen hexadecimal digits that change whenever a file's bytes do.
---@param path string
---@return string|false checksum False unless it is a file that can be read.
function files.checksum(path)
  local file <close> = files.is_file(path) and open_unwatched(path, "rb") or nil
  if not file then
    return false
  end
  local sum = ""
  for chunk in file:lines(CHUNK_BYTES) do
    sum = bytes.checksum(sum .. chunk)
  end
  return sum
end

---Makes a folder and those above it, unless they exist.
---@param path string
function files.make_folder(path)
  if files.is_folder(path) then
    return
  end
  local parent = files.parent(path)
  if parent ~= path then
    files.make_folder(parent)
  end
  local _, problem = lfs.mkdir(path)
  -- Another process may have made it meanwhile.
  if not files.is_folder(path) then
    fail("cannot make the folder %s: %s", path, problem)
  end
end

---@param path string
---@param contents string
---@param flush fun(file: file*): any, string? Sends the bytes on their way before the file closes.
---@return string? problem The first thing that went wrong.
local function write_and_close(path, contents, flush)
  local file, problem = io.open(path, "wb")
  if not file then
    return problem
  end
  local succeeded
  succeeded, problem = file:write(contents)
  if succeeded then
    succeeded, problem = flush(file)
  end
  local _, closing_problem = file:close()
  if not succeeded then
    return problem
  end
  return closing_problem
end

---Writes a draft beside the file and renames it, so that a crash leaves the old file or the new.
---@param path string
---@param contents string
---@return string? problem
local function replace(path, contents)
  local folder, name = files.split(path)
  local draft = ("%s/.%s.%d.tmp"):format(folder, name, system.process_id())
  local _ <close> = on_close(function() os.remove(draft) end)
  local problem = write_and_close(draft, contents, system.sync)
  if problem then
    return problem
  end
  local _, renaming_problem = os.rename(draft, path)
  return renaming_problem
end

---Writes a file whole or not at all, making its folder if need be.
---@param path string
---@param contents string
function files.write(path, contents)
  files.make_folder(files.parent(path))
  local problem
  if files.is_file(path) then
    -- If the path is a link, it is the link's target that is replaced.
    path = files.absolute(path)
    problem = replace(path, contents)
  elseif lfs.attributes(path) then
    -- A device or a pipe must be written to, never replaced.
    problem = write_and_close(path, contents, io.stdout.flush)
  else
    problem = replace(path, contents)
  end
  if problem then
    -- Lua's message starts with the draft's name, which would mean nothing to the user.
    local reason = problem:match "[^:]*$":match "%S.*"
    fail("cannot write %s: %s", path, reason)
  end
end

---The names in a folder, sorted, without "." and "..".
---@param path string
---@return string[]
function files.list(path)
  local opened, next_name, folder = pcall(lfs.dir, path)
  if not opened then
    fail(next_name --[[@as string]])
  end
  local names = {}
  for name in next_name, folder do
    if name ~= "." and name ~= ".." then
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

---Removes a file, or a folder with all that it holds. Links are not followed.
---@param path string
function files.remove(path)
  local mode = lfs.symlinkattributes(path, "mode")
  if mode == "directory" then
    for _, name in ipairs(files.list(path)) do
      files.remove(path .. "/" .. name)
    end
  end
  local removed, problem = os.remove(path)
  if mode and not removed then
    fail("cannot remove %s", problem)
  end
end

---A new, empty folder that is removed when the result is closed.
---@return { path: string } folder
function files.scratch()
  local path, problem = system.new_folder((os.getenv "TMPDIR" or "/tmp") .. "/ordo-")
  path = files.absolute(path or fail("cannot make a scratch folder %s", problem))
  return on_close(function() files.remove(path) end, { path = path })
end

---Locks a file, made if need be, until the result is closed or the process ends.
---@param path string
---@param wait? boolean Whether to wait for another holder.
---@return file*? lock Nil if another holds it.
function files.lock(path, wait)
  files.make_folder(files.parent(path))
  local file = files.open(path, "ab")
  local locked, problem = system.lock(file, wait)
  if locked then
    return file
  end
  file:close()
  return problem and fail("cannot lock %s: %s", path, problem)
end

return files
