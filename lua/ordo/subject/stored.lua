local bytes = require "ordo.core.bytes"
local codec = require "ordo.core.codec"
local compact = require "ordo.subject.compact"
local container = require "ordo.util".container
local kind = require "ordo.subject.kind"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local options = require "ordo.util".options
local parts = require "ordo.subject.parts"
local value = require "ordo.core.value"

---A subject's parts as the sections of a stored file, and back.
local stored = {}

---Version 2 added histories in their present form, and version 3 compact coverage. A subject is
---written in the earliest version that holds it, so that it stays open to earlier releases.
---@type ordo.StoreFormat
local FORMAT = { kind = "subject", version = 3 }

---A matrix's section holds its cells. Sections under these prefixes hold the rest.
local UNIT_NAMES, ABOUT = "units:", "about:"
local STEMS = UNIT_NAMES .. "stems"

---@param source ordo.Parts
---@param is_compact? boolean
---@return table<string, string>
local function sections_of(source, is_compact)
  local sections, stems = {}, { list = {}, position = {} }
  for _, key in ipairs(lists.sorted_keys(source.keys)) do
    local part, pack = source:get(key), kind.of(key).pack
    if options.kind(part) == "matrix" then
      local about = { unit = part:about().unit, source = part:about().source }
      local units = matrix.unit_names(part) --[[@as table?]]
      if is_compact and units and key:find "^coverage/" then
        part, about.differences = compact.subtract(source, key)
        units = compact.pack_names(units, stems)
      end
      sections[key] = codec.encode(part)
      sections[UNIT_NAMES .. key], sections[ABOUT .. key] = value.pack(units), value.pack(about)
    elseif is_compact and key:find "^metrics/" then
      sections[key] = value.pack(compact.pack_metrics(part, stems))
    else
      sections[key] = value.pack(pack and pack(part) or part)
    end
  end
  if is_compact then sections[STEMS] = value.pack(stems.list) end
  return sections
end

---@param source ordo.Parts
---@param path string
---@param is_compact? boolean
function stored.write(source, path, is_compact)
  local version = 1
  if is_compact then
    version = 3
  elseif source:has "history" then
    version = 2
  end
  local format = { kind = FORMAT.kind, version = version }
  container.write(path, format, source.header, sections_of(source, is_compact))
end

---@param source ordo.Parts
---@return string
function stored.checksum(source)
  return source.checksum and source.checksum()
    or bytes.checksum(value.pack { source.header, sections_of(source) })
end

---@param file ordo.StoredFile
---@param key string
---@param opened ordo.Parts Those of the same file.
---@return ordo.Matrix
local function read_matrix(file, key, opened)
  local labels, cells = value.unpack(file:read(ABOUT .. key)), codec.inflate(file:packed(key))
  labels.tests, labels.units = opened:get "tests", value.unpack(file:read(UNIT_NAMES .. key))
  if labels.differences then
    cells = compact.restore(opened, cells, labels.differences)
    labels.units = compact.unpack_names(labels.units, value.unpack(file:read(STEMS)))
    labels.differences = nil
  end
  return matrix.label(cells, labels)
end

---@param file ordo.StoredFile
---@param key string
---@param opened ordo.Parts
---@return any
local function read_part(file, key, opened)
  if file.sections[ABOUT .. key] then
    return read_matrix(file, key, opened)
  end
  local part, unpack = value.unpack(file:read(key)), kind.of(key).unpack
  if key:find "^metrics/" and part.packed_names then
    part.names = compact.unpack_names(part.packed_names, value.unpack(file:read(STEMS)))
    part.packed_names = nil
  end
  return unpack and unpack(part, opened:get "tests") or part
end

---@param path string
---@return ordo.Parts
function stored.open(path)
  local file = container.open(path, FORMAT)
  local keys = {}
  for name in pairs(file.sections) do
    keys[name] = not (name:find("^" .. UNIT_NAMES) or name:find("^" .. ABOUT)) or nil
  end
  local opened
  opened = parts.new {
    header = file.header,
    keys = keys,
    load = function(key) return read_part(file, key, opened) end,
    checksum = function() return file.checksum end,
    on_release = function() file:release() end,
  }
  return opened
end

return stored
