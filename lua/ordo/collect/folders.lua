---Whole folders.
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

---@param from string
---@param to string Made if need be.
function folders.copy(from, to)
  files.make_folder(to)
  local outcome = process.run { "cp", "-RL", "--no-preserve=mode", from .. "/.", to }
  if not outcome.ok then fail("cannot copy %s: %s", from, outcome.errors) end
end

return folders
