local bytes = require "ordo.core.bytes"
local container = require "ordo.util".container
local files = require "ordo.util".files
local lfs = require "lfs"
local lists = require "ordo.util".lists
local places = require "ordo.util".places
local progress = require "ordo.util".progress
local say = require "ordo.util".say
local text = require "ordo.util".text
local value = require "ordo.core.value"
local version = require "ordo.subject.defects4j.version"

---Defects4J+M (Mahdieh et al.) as a corpus. Each version is converted once, into the cache.
local defects4j = {}

---Raised whenever the conversion changes, so that older cached subjects go unused.
local CONVERSION = 1
---The file that says why a version cannot be used.
local UNUSABLE = "skipped"

---@class ordo.Defects4JVersion
---@field project string
---@field version string
---@field folder string

---@param folder string
---@return string[]
local function subfolders(folder)
  local found = lists.filter(files.list(folder), function(name)
    return files.is_folder(folder .. "/" .. name) and not name:find "^%."
  end)
  table.sort(found, text.naturally_before)
  return found
end

---The versions in a folder of projects, of one project's versions, or of one version's files.
---@param folder string
---@param depth integer
---@param found ordo.Defects4JVersion[]
---@return ordo.Defects4JVersion[] found
local function find_versions(folder, depth, found)
  local function is_here(name) return files.is_file(folder .. "/" .. name) end
  if lists.filter(version.FILES, is_here)[1] then
    local parent, number = files.split(folder)
    local _, project = files.split(parent)
    found[#found + 1] = { project = project, version = number, folder = folder }
  elseif depth > 0 then
    for _, name in ipairs(subfolders(folder)) do
      find_versions(folder .. "/" .. name, depth - 1, found)
    end
  end
  return found
end

---A folder in the cache, named after the version's contents, so that copies share it.
---@param source ordo.Defects4JVersion
---@return string
local function cache_folder(source)
  local identity = { CONVERSION, source.project, source.version }
  for _, name in ipairs(version.FILES) do
    local path = source.folder .. "/" .. name
    local file <close> = files.is_file(path) and files.open(path, "rb") or nil
    identity[name] = file and { bytes.crc32(file:read "a"), lfs.attributes(path, "size") }
  end
  return ("%s/defects4j-m/%s"):format(places.cache(), bytes.checksum(value.pack(identity)))
end

---@param folder string
---@return string? path Of a sound subject.
---@return string? reason Why the version is unusable.
local function cached(folder)
  if not files.is_folder(folder) then
    return nil
  end
  for _, name in ipairs(files.list(folder)) do
    local path = folder .. "/" .. name
    if name == UNUSABLE then
      return nil, files.read(path)
    elseif name:find "%.ordo$" and pcall(function() container.open(path):verify() end) then
      return path
    end
  end
end

---@param source ordo.Defects4JVersion
---@param folder string
---@return string? path
---@return string? reason
local function convert(source, folder)
  -- Shards that start together would otherwise each convert every version.
  local _ <close> = files.lock(folder .. "/.lock", true)
  local path, reason = cached(folder)
  if path or reason then
    return path, reason
  end
  local subject, problem, lasting = version.read(source)
  if problem and lasting then
    files.write(folder .. "/" .. UNUSABLE, problem)
  end
  return subject and subject:save(folder), problem
end

---Converts the versions under a folder that are not in the cache yet.
---@param root string
---@return string[] paths The stored subjects.
---@return { name: string, reason: string }[] skipped
function defects4j.converted(root)
  local sources, unconverted = find_versions(root, 2, {}), {}
  local folders = lists.map(sources, cache_folder)
  local path_of, reason_of = {}, {}
  for i, folder in ipairs(folders) do
    path_of[i], reason_of[i] = cached(folder)
    if not path_of[i] and not reason_of[i] then
      table.insert(unconverted, i)
    end
  end

  if lists.filter(unconverted, function(i) return not files.is_folder(folders[i]) end)[1] then
    say.note("converting %s, once, into %s", root, places.cache())
  end
  local bar <close> = progress.new "Defects4J+M"
  for position, i in ipairs(unconverted) do
    bar:tick(position - 1, #unconverted, "versions")
    path_of[i], reason_of[i] = convert(sources[i], folders[i])
  end

  local paths, skipped = {}, {}
  for i, source in ipairs(sources) do
    if path_of[i] then
      table.insert(paths, path_of[i])
    else
      local name = source.project .. " " .. source.version
      table.insert(skipped, { name = name, reason = reason_of[i] })
    end
  end
  return paths, skipped
end

return defects4j
