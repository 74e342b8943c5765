local bytes = require "ordo.core.bytes"
local fail = require "ordo.util.fail"
local lfs = require "lfs"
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

---The path from the root. It need not exist.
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
  local parent = files.split(path)
  if parent ~= path then
    files.make_folder(parent)
  end
  local _, problem = lfs.mkdir(path)
  -- Another process may have made it meanwhile.
  if not files.is_folder(path) then
    fail("cannot make the folder %s: %s", path, problem)
  end
end

---Writes a file whole or not at all, making its folder if need be.
---@param path string
---@param contents string
function files.write(path, contents)
  local folder, name = files.split(path)
  files.make_folder(folder)
  -- A link, a device or a pipe is written to, never replaced.
  if files.is_file(path) then
    path = files.absolute(path)
    folder, name = files.split(path)
  end
  local in_place = lfs.attributes(path) and not files.is_file(path)
  local draft = in_place and path or ("%s/.%s.%d.tmp"):format(folder, name, system.process_id())

  local file, problem = io.open(draft, "wb")
  if file then
    problem = select(2, file:write(contents))
      or select(2, (in_place and file.flush or system.sync)(file))
    problem = select(2, file:close()) or problem
  end
  if not in_place then
    problem = problem or select(2, os.rename(draft, path))
    os.remove(draft)
  end
  if problem then
    fail("cannot write %s: %s", path, problem:match "[^:]*$":match "%S.*")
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
  return setmetatable({ path = path }, { __close = function() files.remove(path) end })
end

---Locks a file, made if need be, until the result is closed or the process ends.
---@param path string
---@param wait? boolean Whether to wait for another holder.
---@return file*? lock Nil if another holds it.
function files.lock(path, wait)
  files.make_folder((files.split(path)))
  local file = files.open(path, "ab")
  local locked, problem = system.lock(file, wait)
  if locked then
    return file
  end
  file:close()
  return problem and fail("cannot lock %s: %s", path, problem)
end

return files
