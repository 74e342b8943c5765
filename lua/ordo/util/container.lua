local bytes = require "ordo.core.bytes"
local fail = require "ordo.util.fail"
local files = require "ordo.util.files"
local host = require "ordo.core.host"
local lists = require "ordo.util.lists"
local value = require "ordo.core.value"

---The file layout that every stored format shares. A directory comes first and says where each
---compressed section is. Both have checksums. docs/storage.md gives the bytes.
local container = {}

local MAGIC = "\137ORDO\r\n\26"
-- The signature, the directory's size and the directory's CRC, as a format of `string.pack`.
local PREFIX = "<c8I4I4"

---@class ordo.StoreFormat
---@field kind string Such as "subject".
---@field version integer The newest version that this release reads, and the one it writes.

---@class ordo.StoredFile
---@field path string
---@field kind string
---@field version integer
---@field header any What is known without reading a section.
---@field checksum string Of the uncompressed contents, so it does not depend on zlib's version.
---@field sections table<string, { offset: integer, packed: integer, size: integer }>
---@field package body_start integer
---@field package body_size integer
---@field package body_crc integer
---@field package body? string
local StoredFile = {}
StoredFile.__index = StoredFile

---Writes a file whole or not at all.
---@param path string
---@param format ordo.StoreFormat
---@param header any Plain data.
---@param sections table<string, string>
function container.write(path, format, header, sections)
  local listed, checksums = {}, {}
  local body, offset = {}, 0
  -- Sections with the same contents are stored once, and share an entry in the directory.
  local entry_of = {}
  for _, name in ipairs(lists.sorted_keys(sections)) do
    local contents = sections[name]
    if not entry_of[contents] then
      local packed = bytes.deflate(contents)
      entry_of[contents] = { offset = offset, packed = #packed, size = #contents }
      body[#body + 1], offset = packed, offset + #packed
    end
    listed[name], checksums[name] = entry_of[contents], bytes.checksum(contents)
  end
  local joined = table.concat(body)
  local directory = value.pack {
    kind = format.kind, version = format.version, header = header, sections = listed,
    checksum = bytes.checksum(value.pack { header = header, sections = checksums }),
    body_size = #joined, body_crc = bytes.crc32(joined),
  }
  files.write(path, PREFIX:pack(MAGIC, #directory, bytes.crc32(directory)) .. directory .. joined)
end

---@param path string
---@param finding string
---@return any never
local function fail_damaged(path, finding)
  return fail("%s: the file is damaged: %s (restore it, or make it again)", path, finding)
end

---Whether a file's first bytes are those of a stored file.
---@param head string
---@return boolean
function container.recognises(head)
  return head:sub(1, #MAGIC) == MAGIC
end

---Reads a file's directory. The sections are read when one is first asked for.
---@param path string
---@param format? ordo.StoreFormat Any, by default.
---@return ordo.StoredFile
function container.open(path, format)
  local file <close> = files.open(path, "rb")
  local prefix = file:read(PREFIX:packsize()) or ""
  if #prefix < PREFIX:packsize() or not container.recognises(prefix) then
    fail("%s: the file is damaged, or Ordo did not store it: it lacks Ordo's signature", path)
  end
  local _, directory_size, directory_crc = PREFIX:unpack(prefix)
  local body_start, file_size = #prefix + directory_size, file:seek "end"
  file:seek("set", #prefix)
  local directory = body_start <= file_size and file:read(directory_size)
  if not directory or bytes.crc32(directory) ~= directory_crc then
    fail_damaged(path, "its directory fails its checksum")
  end

  local stored = value.unpack(directory)
  if format and stored.kind ~= format.kind then
    fail("%s: the file's format is '%s' (expected '%s')", path, stored.kind, format.kind)
  elseif format and stored.version > format.version then
    fail("%s: the file has version %d of the %s format, and Ordo %s reads up to %d (upgrade Ordo)",
      path, stored.version, stored.kind, host.version, format.version)
  elseif body_start + stored.body_size ~= file_size then
    fail_damaged(path, ("it has %d bytes of %d"):format(file_size, body_start + stored.body_size))
  end
  stored.path, stored.body_start = path, body_start
  return setmetatable(stored, StoredFile)
end

---Reads the compressed sections and checks them all, so that damage anywhere is noticed.
function StoredFile:verify()
  if self.body then
    return
  end
  local file <close> = files.open(self.path, "rb")
  file:seek("set", self.body_start)
  local body = file:read(self.body_size) or ""
  if bytes.crc32(body) ~= self.body_crc then
    fail_damaged(self.path, "its contents fail their checksum")
  end
  self.body = body
end

---A section as it is stored, still compressed.
---@param name string One of `sections`.
---@return string stream A zlib stream.
function StoredFile:packed(name)
  self:verify()
  local section = self.sections[name] or fail_damaged(self.path, "it lacks the section " .. name)
  return self.body:sub(section.offset + 1, section.offset + section.packed)
end

---@param name string One of `sections`.
---@return string contents
function StoredFile:read(name)
  return bytes.inflate(self:packed(name), self.sections[name].size)
    or fail_damaged(self.path, "zlib cannot inflate the section " .. name)
end

---Frees the bytes held. A later read gets them again.
function StoredFile:release()
  self.body = nil
end

return container
