local bytes = require "ordo.core.bytes"
local codec = require "ordo.core.codec"
local container = require "ordo.util".container
local kind = require "ordo.subject.kind"
local matrix = require "ordo.data".matrix
local options = require "ordo.util".options
local parts = require "ordo.subject.parts"
local value = require "ordo.core.value"

---A subject's parts as the sections of a stored file, and back.
local stored = {}

---@type ordo.StoreFormat
local FORMAT = { kind = "subject", version = 2 }

---Version 2 differs only in its history, so a subject without one stays open to earlier releases.
---@type ordo.StoreFormat
local WITHOUT_HISTORY = { kind = "subject", version = 1 }

---A matrix's section holds its cells. Sections under these prefixes hold the rest.
local UNIT_NAMES, ABOUT = "units:", "about:"

---@param source ordo.Parts
---@return table<string, string>
local function sections_of(source)
  local sections = {}
  for key in pairs(source.keys) do
    local part, pack = source:get(key), kind.of(key).pack
    if options.kind(part) == "matrix" then
      sections[key] = codec.encode(part)
      sections[UNIT_NAMES .. key] = value.pack((select(2, matrix.names(part))))
      sections[ABOUT .. key] = value.pack { unit = part:about().unit, source = part:about().source }
    else
      sections[key] = value.pack(pack and pack(part) or part)
    end
  end
  return sections
end

---@param source ordo.Parts
---@param path string
function stored.write(source, path)
  local format = source:has "history" and FORMAT or WITHOUT_HISTORY
  container.write(path, format, source.header, sections_of(source))
end

---@param source ordo.Parts
---@return string
function stored.checksum(source)
  return source.checksum and source.checksum()
    or bytes.checksum(value.pack { source.header, sections_of(source) })
end

---@param file ordo.StoredFile
---@param key string
---@param tests fun(): string[]
---@return any
local function read_part(file, key, tests)
  if file.sections[ABOUT .. key] then
    local labels = value.unpack(file:read(ABOUT .. key))
    labels.tests, labels.units = tests(), value.unpack(file:read(UNIT_NAMES .. key))
    return matrix.label(codec.inflate(file:packed(key)), labels)
  end
  local part, unpack = value.unpack(file:read(key)), kind.of(key).unpack
  return unpack and unpack(part, tests()) or part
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
  local function tests() return opened:get "tests" end
  opened = parts.new {
    header = file.header,
    keys = keys,
    load = function(key) return read_part(file, key, tests) end,
    checksum = function() return file.checksum end,
    on_release = function() file:release() end,
  }
  return opened
end

return stored
