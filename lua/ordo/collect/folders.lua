---Whole folders.
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local process = require "ordo.util".process

local folders = {}

---Relative paths of the files below `folder`, sorted.
---@param folder string
---@return string[]
function folders.files(folder)
  local found = {}
  local function visit(prefix)
    for _, name in ipairs(files.list(folder .. "/" .. prefix)) do
      if files.is_folder(folder .. "/" .. prefix .. name) then
        visit(prefix .. name .. "/")
      else
        found[#found + 1] = prefix .. name
      end
    end
  end
  visit ""
  table.sort(found)
  return found
end

---A checksum of what is in some files and folders, which does not depend on where they are.
---@param paths string[]
---@return string
function folders.checksum(paths)
  local sums = {}
  local function add(name, path)
    -- A link may lead nowhere.
    if files.is_file(path) then table.insert(sums, name .. bytes.checksum(files.read(path))) end
  end
  for _, path in ipairs(paths) do
    if files.is_folder(path) then
      for _, below in ipairs(folders.files(path)) do add(below, path .. "/" .. below) end
    else
      add("", path)
    end
  end
  return bytes.checksum(table.concat(sums))
end

---@param from string
---@param to string Made if need be.
function folders.copy(from, to)
  files.make_folder(to)
  local outcome = process.run { "cp", "-RL", "--no-preserve=mode", from .. "/.", to }
  if not outcome.ok then fail("cannot copy %s: %s", from, outcome.errors) end
end

return folders
