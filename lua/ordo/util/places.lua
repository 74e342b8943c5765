local files = require "ordo.util.files"
local process = require "ordo.util.process"
local system = require "ordo.core.system"

---Where Ordo's own files are.
local places = {}

local executable = system.real_path "/proc/self/exe"

---Finds the executable by the name that it was started under, on a system that has no /proc.
---@param name string
function places.started_as(name)
  executable = executable or files.absolute(process.find(name) or name)
end

---@return string
function places.executable()
  return executable --[[@as string]]
end

---The folder that holds `corpora` and `scripts`. For PREFIX/bin/ordo that is PREFIX/share/ordo,
---and for an executable that is not installed it is the checkout around the build folder.
---@return string
function places.bundled()
  local prefix = files.parent(files.parent(places.executable()))
  local installed = prefix:gsub("/$", "") .. "/share/ordo"
  if files.is_folder(installed) then
    return installed
  end
  local folder = prefix
  while folder ~= "/" do
    if files.is_file(folder .. "/lua/ordo/init.lua") then
      return folder
    end
    folder = files.parent(folder)
  end
  return installed
end

---Whether a corpus comes with Ordo, but is not in this installation because of its size.
---@param name string
---@return boolean
function places.is_left_out(name)
  local list = places.bundled() .. "/corpora/left-out.txt"
  if not files.is_file(list) then
    return false
  end
  for listed in files.read(list):gmatch "[^\n]+" do
    if listed == name then
      return true
    end
  end
  return false
end

---The folder for files that can be made again, so that deleting it loses nothing.
---@return string
function places.cache()
  local home = os.getenv "XDG_CACHE_HOME" or (os.getenv "HOME" or ".") .. "/.cache"
  return os.getenv "ORDO_CACHE" or home .. "/ordo"
end

---The file that keeps the REPL's history.
---@return string
function places.history()
  local home = os.getenv "XDG_STATE_HOME" or (os.getenv "HOME" or ".") .. "/.local/state"
  return home .. "/ordo/history"
end

return places
