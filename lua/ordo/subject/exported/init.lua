---A subject as a folder of Matrix Market and CSV files, and back. subject.csv lists the parts, and
---holds whatever has no file of its own.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local forms = require "ordo.subject.exported.forms"
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local outputs = require "ordo.util".outputs
local parts = require "ordo.subject.parts"
local sheet = require "ordo.subject.exported.sheet"
local subject = require "ordo.subject.subject"
local tree = require "ordo.subject.exported.tree"

local exported = {}

local VERSION = 1
local INDEX = "subject.csv"
-- The index lists the header beside the parts. The space keeps it from being any part's key.
local HEADER = "the subject"
local SAFE_NAME = "^[%w_][%w_-]*$"

---@class ordo.ExportedPart
---@field value? any The whole part, if it has no files. Then there is no other field.
---@field form? string A key of `forms`.
---@field file? string What its files' names start with.
---@field types? table<string, string> Of each sheet's columns, by its suffix.
---@field rest? table What its files do not hold.

---@param folder string
---@param entry ordo.ExportedPart
---@param contents ordo.Parts
---@return ordo.PartFiles
local function files_of(folder, entry, contents)
  local stem = folder .. "/" .. entry.file
  return {
    stem = stem,
    tests = function() return contents:get "tests" end,
    put = function(suffix, names, values)
      entry.types[suffix .. ".csv"] = sheet.write(stem .. suffix .. ".csv",
        { count = #values[1], names = names, values = values })
    end,
    take = function(suffix, first, rows)
      local path = stem .. suffix .. ".csv"
      local read = sheet.read(path, entry.types[suffix .. ".csv"] or "", first)
      if rows and read.count ~= rows then
        fail("%s: the table has %d rows (expected %d)", path, read.count, rows)
      end
      return read.values
    end,
  }
end

---Whether an entry of the index has either its value, or all that is needed to read its files.
---@param entry any
---@return boolean
local function is_sound(entry)
  if type(entry) ~= "table" then
    return false
  end
  local has_files = forms[entry.form] and tostring(entry.file):find(SAFE_NAME) and entry.types
  return entry.value ~= nil or has_files and true or false
end

---@param folder string
---@return table<string, any>
local function read_index(folder)
  local path = folder .. "/" .. INDEX
  local index = tree.read(path)
  local header = type(index[HEADER]) == "table" and index[HEADER] or {}
  if header.format ~= VERSION then
    fail("%s: the export's format is %s (expected %d; a later one needs a later Ordo)", path,
      header.format or "not given", VERSION)
  end
  for key, entry in pairs(index) do
    if key ~= HEADER and not is_sound(entry) then
      fail("%s: the part '%s' has neither a value nor a form and file (export it again)", path, key)
    end
  end
  return index
end

---@param folder string
---@return boolean
local function is_export(folder)
  return files.is_file(folder .. "/" .. INDEX)
end

---@param folder string
---@return string[] names Of the files of the export that the folder holds, if it holds one.
local function earlier_files(folder)
  local is_readable, index = pcall(read_index, folder)
  if not is_readable then
    return {}
  end
  local names = { INDEX, "coverage.mtx", "coverage-units.csv" }
  for _, key in ipairs(lists.sorted_keys(index)) do
    local entry = index[key]
    if entry.form == "matrix" then
      names[#names + 1] = entry.file .. ".mtx"
    end
    for _, suffix in ipairs(lists.sorted_keys(entry.types or {})) do
      if not suffix:find "/" then
        names[#names + 1] = entry.file .. suffix
      end
    end
  end
  return names
end

---@param key string
---@param taken table<string, true> In lower case.
---@return string
local function file_name(key, taken)
  local name = key:gsub("[^%w_]", "-")
  while taken[name:lower()] or taken[name:lower() .. "-units"] or name:find "%-units$" do
    name = name .. "_"
  end
  taken[name:lower()] = true
  return name
end

---@param whole ordo.Subject
---@param folder string An empty one.
local function write_files(whole, folder)
  local contents, plain_names = subject.parts(whole), {}
  -- The default coverage and the default faults get the short names.
  for _, name in ipairs { "coverage", "faults" } do
    if whole:has(name) then
      plain_names[whole[name](whole)] = name
    end
  end
  local index, taken = {}, lists.set { "subject", "coverage", "faults" }
  for _, key in ipairs(lists.sorted_keys(contents.keys)) do
    local part, of_kind = contents:get(key), kind.of(key)
    local form = options.kind(part) == "matrix" and "matrix" or of_kind.name
    if forms[form] then
      local entry = { form = form, file = plain_names[part] or file_name(key, taken), types = {} }
      entry.rest = forms[form].write(part, files_of(folder, entry, contents))
      index[key], plain_names[part] = entry, nil
    else
      index[key] = { value = of_kind.pack and of_kind.pack(part) or part }
    end
  end
  -- The default coverage may be merged from a finer one, and so be no part of its own.
  if whole:has "coverage" and plain_names[whole:coverage()] then
    local entry = { file = "coverage", types = {} }
    forms.matrix.write(whole:coverage(), files_of(folder, entry, contents))
  end
  index[HEADER] = { format = VERSION, header = contents.header }
  tree.write(folder .. "/" .. INDEX, index)
end

---Writes an export. The files of any earlier one are removed, since they would be mistaken for part
---of this one. The index is removed first and written last, so that a folder which was left half
---written cannot be opened.
---@param whole ordo.Subject
---@param folder string
---@param rules { source: string?, force: boolean? } `source` is where the subject was read from.
---@return integer count Of the files.
function exported.write(whole, folder, rules)
  local draft <close> = files.scratch()
  write_files(whole, draft.path)
  local names, earlier = files.list(draft.path), earlier_files(folder)
  local function path_of(name) return folder .. "/" .. name end
  local affected = lists.joined(names, earlier)
  local _ <close> = outputs.guard(lists.map(affected, path_of), {
    inputs = { rules.source and rules.source .. "/" .. INDEX }, force = rules.force,
    remedy = "choose another --out, or add --force to replace it",
  })
  for _, name in ipairs(earlier) do
    files.remove(path_of(name))
  end
  table.insert(names, table.remove(names, lists.positions(names)[INDEX]))
  for _, name in ipairs(names) do
    local file <close> = files.open(draft.path .. "/" .. name, "rb")
    files.write(path_of(name), file:read "a")
  end
  return #names
end

---@param folder string
---@return ordo.Subject? subject Nil if the folder holds no export.
function exported.open(folder)
  if not is_export(folder) then
    return nil
  end
  local index = read_index(folder)
  local header = options.check(index[HEADER].header,
    { project = "string", version = "string", release = { "old", "new" }, derived = "table" })
  if not (header.project and header.version and header.release and header.derived and index.tests)
  then
    fail("%s/%s: the subject's header or its tests are missing (export it again)", folder, INDEX)
  end
  index[HEADER] = nil
  local contents
  local function load(key)
    local entry, unpack = index[key], kind.of(key).unpack
    local stored = entry.value
    if stored == nil then
      stored = forms[entry.form].read(entry.rest or {}, files_of(folder, entry, contents))
    end
    return unpack and entry.form ~= "matrix" and unpack(stored, contents:get "tests") or stored
  end
  contents = parts.new { header = header, keys = lists.set(lists.sorted_keys(index)), load = load }
  return subject.of_parts(contents)
end

return exported
