---The class files in a build's folders, and which of them refer to which.
local files = require "ordo.util".files

local class_files = {}

local UTF8, LONG, DOUBLE = 1, 5, 6
-- The sizes of the other entries of a constant pool, by their tags.
local SIZES = {
  [3] = 4, [4] = 4, [5] = 8, [6] = 8, [7] = 2, [8] = 2, [9] = 4, [10] = 4, [11] = 4, [12] = 4,
  [15] = 3, [16] = 2, [17] = 4, [18] = 4, [19] = 2, [20] = 2,
}
local POOL_COUNT_AT = 9

---Adds a folder's classes to an index. As on a class path, the first of a name wins.
---@param folder string
---@param path_of table<string, string> By a class's name, as in `shop/Cart$Line`.
---@param package? string
function class_files.index(folder, path_of, package)
  for _, entry in ipairs(files.list(folder)) do
    local path, name = folder .. "/" .. entry, (package or "") .. entry
    local class = name:match "^(.*)%.class$"
    if class then
      path_of[class] = path_of[class] or path
    elseif not entry:find "%." and files.is_folder(path) then
      class_files.index(path, path_of, name .. "/")
    end
  end
end

---@param bytes string
---@return string[] texts Every name, descriptor and string that a class file has.
local function texts_of(bytes)
  local count, at = string.unpack(">I2", bytes, POOL_COUNT_AT)
  local texts, number = {}, 1
  while number < count do
    local tag = bytes:byte(at)
    if tag == UTF8 then
      texts[#texts + 1], at = string.unpack(">s2", bytes, at + 1)
    else
      at = at + 1 + SIZES[tag]
    end
    -- A long or a double takes two numbers.
    number = number + ((tag == LONG or tag == DOUBLE) and 2 or 1)
  end
  return texts
end

---The classes of an index that a class names anywhere: in code, signatures, annotations, or in a
---string, as for `Class.forName`.
---@param path string
---@param path_of table<string, string>
---@return table<string, true>? names Nil if the file is no class file.
function class_files.references(path, path_of)
  local is_read, texts = pcall(function() return texts_of(files.read(path)) end)
  if not is_read then
    return nil
  end
  local found = {}
  local function add(name)
    if path_of[name] then
      found[name] = true
    end
  end
  for _, text in ipairs(texts) do
    add((text:gsub("%.", "/")))
    for name in text:gmatch "L([^;<>()[:. ]+)[;<]" do
      add(name)
    end
  end
  return found
end

return class_files
