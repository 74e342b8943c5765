---The class files in a build's folders, and which of them refer to which.
local files = require "ordo.util".files
local lists = require "ordo.util".lists

local class_files = {}

local UTF8, LONG, DOUBLE = 1, 5, 6
-- The sizes of the other entries of a constant pool, by their tags.
local SIZES = {
  [3] = 4, [4] = 4, [5] = 8, [6] = 8, [7] = 2, [8] = 2, [9] = 4, [10] = 4, [11] = 4, [12] = 4,
  [15] = 3, [16] = 2, [17] = 4, [18] = 4, [19] = 2, [20] = 2,
}
local POOL_COUNT_AT = 9
-- A class, a field and a method each start with their flags and two numbers of constants.
local HEADER_BYTES = 6
local CODE_LIMITS_BYTES, HANDLER_BYTES = 4, 8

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
---@return table<integer, string> texts By number, every name, descriptor and string that it has.
---@return integer after Where the constant pool ends.
local function texts_of(bytes)
  local count, at = string.unpack(">I2", bytes, POOL_COUNT_AT)
  local texts, number = {}, 1
  while number < count do
    local tag = bytes:byte(at)
    if tag == UTF8 then
      texts[number], at = string.unpack(">s2", bytes, at + 1)
    else
      at = at + 1 + SIZES[tag]
    end
    -- A long or a double takes two numbers.
    number = number + ((tag == LONG or tag == DOUBLE) and 2 or 1)
  end
  return texts, at
end

---Passes over a list of attributes, and notes where each table of line numbers in it lies.
---@param bytes string
---@param at integer
---@param texts table<integer, string>
---@param cuts integer[] Gets the first place of each table, and the place after it.
---@return integer after
local function find_line_tables(bytes, at, texts, cuts)
  local count = string.unpack(">I2", bytes, at)
  at = at + 2
  for _ = 1, count do
    local name, size, start = string.unpack(">I2I4", bytes, at)
    if texts[name] == "LineNumberTable" then
      lists.extend(cuts, { at, start + size })
    elseif texts[name] == "Code" then
      -- Its size counts that of the table, and is left out as well.
      lists.extend(cuts, { at, start })
      local code_size, code = string.unpack(">I4", bytes, start + CODE_LIMITS_BYTES)
      local handlers, first_handler = string.unpack(">I2", bytes, code + code_size)
      find_line_tables(bytes, first_handler + handlers * HANDLER_BYTES, texts, cuts)
    end
    at = start + size
  end
  return at
end

---A class file that an edit to a comment or to the layout of its source leaves as it is.
---@param bytes string
---@return string
function class_files.without_line_numbers(bytes)
  local texts, at = texts_of(bytes)
  local interfaces, first_interface = string.unpack(">I2", bytes, at + HEADER_BYTES)
  local cuts, kept = { 1 }, {}
  at = first_interface + 2 * interfaces
  for _ in ipairs { "fields", "methods" } do
    local members = string.unpack(">I2", bytes, at)
    at = at + 2
    for _ = 1, members do
      at = find_line_tables(bytes, at + HEADER_BYTES, texts, cuts)
    end
  end
  for i = 1, #cuts, 2 do
    kept[#kept + 1] = bytes:sub(cuts[i], (cuts[i + 1] or 0) - 1)
  end
  return table.concat(kept)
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
  for _, text in pairs(texts) do
    add((text:gsub("%.", "/")))
    for name in text:gmatch "L([^;<>()[:. ]+)[;<]" do
      add(name)
    end
  end
  return found
end

return class_files
