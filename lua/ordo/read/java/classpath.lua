---Finds the class files and jars that a class path names, and loads them.
local core = require "ordo.core.classfile"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lfs = require "lfs"
local options = require "ordo.util".options

local classpath = {}

---A folder, jar or class file; several joined by ":"; `lib/*` for a folder's jars; or a list.
---@alias ordo.ClassPath string|string[]

---@param path string
---@return boolean
local function is_jar(path)
  return path:lower():find "%.jar$" ~= nil
end

---@param path string
---@return boolean
local function is_class(path)
  return path:find "%.class$" ~= nil
end

---@param folder string
---@param found { classes: string[], jars: string[], seen: table<string, true> }
local function search(folder, found)
  -- Links may lead in a circle.
  local real = files.absolute(folder)
  if found.seen[real] then
    return
  end
  found.seen[real] = true
  for _, name in ipairs(files.list(folder)) do
    local path = folder .. "/" .. name
    local mode = name:sub(1, 1) ~= "." and name ~= "META-INF" and lfs.attributes(path, "mode")
    if mode == "directory" then
      search(path, found)
    elseif mode == "file" and (is_class(name) or is_jar(name)) then
      table.insert(is_class(name) and found.classes or found.jars, path)
    end
  end
end

---@param entry string
---@return string[] paths
local function expand(entry)
  local folder = entry == "*" and "." or entry:match "^(.*)/%*$"
  if not folder and not files.is_folder(entry) then
    return files.is_file(entry) and { entry }
      or fail("cannot read %s: no such file or folder", entry)
  end
  local found = { classes = {}, jars = {}, seen = {} }
  if folder then
    for _, name in ipairs(files.list(folder)) do
      if is_jar(name) then
        table.insert(found.jars, folder .. "/" .. name)
      end
    end
  else
    search(entry:match "^(.-[^/])/*$" or entry, found)
  end
  -- Jars among class files are the tests' data, not code.
  return #found.classes > 0 and found.classes or found.jars
end

---@param path ordo.ClassPath
---@return string[]
local function entries_of(path)
  local entries = {}
  ---@type any[]
  local items = type(path) == "table" and path or { path }
  for _, item in ipairs(items) do
    options.expect(item, "string", "a path")
    for entry in item:gmatch(lfs.attributes(item) and ".+" or "[^:]+") do
      entries[#entries + 1] = entry
    end
  end
  return entries
end

---The class path as one text, for messages.
---@param path ordo.ClassPath
---@return string
function classpath.describe(path)
  local entries = entries_of(path)
  return #entries > 0 and table.concat(entries, ":") or "an empty class path"
end

---@param loaded ordo.Classfiles
---@param role ordo.ClassfileRole
---@param path string
local function add_file(loaded, role, path)
  local file <close> = files.open(path, "rb")
  if not is_class(path) then
    return loaded:add_jar(role, path)
  end
  -- One byte past the limit is enough to have the file refused.
  local size = math.min(lfs.attributes(path, "size"), core.max_class_bytes + 1)
  loaded:add_class(role, path, file:read(size) or "")
end

---Adds every class of a class path to a program.
---@param loaded ordo.Classfiles
---@param role ordo.ClassfileRole
---@param path ordo.ClassPath
function classpath.load(loaded, role, path)
  for _, entry in ipairs(entries_of(path)) do
    for _, file in ipairs(expand(entry)) do
      add_file(loaded, role, file)
    end
  end
end

return classpath
