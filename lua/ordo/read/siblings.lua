---Finds the files that a tool writes beside the one that the user named.
local dependencies = require "ordo.util".dependencies
local files = require "ordo.util".files

local siblings = {}

---The first of some names that is a file in a folder, plain or gzipped.
---@param folder string
---@param candidates string[]
---@return string?
function siblings.in_folder(folder, candidates)
  for _, name in ipairs(candidates) do
    for _, path in ipairs { folder .. "/" .. name, folder .. "/" .. name .. ".gz" } do
      -- A file that appears here later changes what is read.
      dependencies.note("file", path)
      if files.is_file(path) then
        return path
      end
    end
  end
end

---Finds `class-spectra` beside `class-matrix`, or `spectra.csv` beside `matrix.txt`.
---@param path string
---@param own_word string What the named file has in its name.
---@param other_word string What the wanted file has in its place.
---@return string?
function siblings.find(path, own_word, other_word)
  local folder, name = files.split(path)
  local stem = name:gsub("%.gz$", ""):gsub("%.%a+$", "")
  local before, after = stem:match("^(.*)" .. own_word .. "(.*)$")
  local candidates = {}
  for _, other in ipairs { (before or "") .. other_word .. (after or ""), other_word } do
    for _, extension in ipairs { ".csv", ".txt", ".log", "" } do
      candidates[#candidates + 1] = other .. extension
    end
  end
  return siblings.in_folder(folder, candidates)
end

return siblings
