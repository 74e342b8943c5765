-- Writes synthetic class files and jars, including ones that no compiler would.
local bytes = require "ordo.core.bytes"
local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"

local assembler = {}

local PUBLIC, RETURN = 1, "\xB1"
local MEMBER_OPCODES = { invokevirtual = 182, invokespecial = 183, invokestatic = 184 }

local function counted(items)
  return (">I2"):pack(#items) .. table.concat(items)
end

local Pool = {}
Pool.__index = Pool

function Pool:add(entry)
  self[#self + 1] = not self.indices[entry] and entry or nil
  self.indices[entry] = self.indices[entry] or #self
  return self.indices[entry]
end

function Pool:text(text)
  return self:add((">Bs2"):pack(1, text))
end

function Pool:class(name)
  return self:add((">BI2"):pack(7, self:text(name)))
end

function Pool:method(owner, name)
  local signature = self:add((">BI2I2"):pack(12, self:text(name), self:text "()V"))
  return self:add((">BI2I2"):pack(10, self:class(owner), signature))
end

function Pool:attribute(name, content)
  return (">I2s4"):pack(self:text(name), content)
end

-- An instruction is raw bytes, { "new", class }, { "ldc", text } or { "invoke...", class, name }.
local function encode(pool, instruction)
  if type(instruction) == "string" then
    return instruction
  elseif instruction[1] == "new" then
    return (">BI2"):pack(187, pool:class(instruction[2]))
  elseif instruction[1] == "ldc" then
    local index = pool:add((">BI2"):pack(8, pool:text(instruction[2])))
    return index < 256 and (">BB"):pack(18, index) or (">BI2"):pack(19, index)
  end
  return (">BI2"):pack(MEMBER_OPCODES[instruction[1]], pool:method(instruction[2], instruction[3]))
end

local function method_bytes(pool, method)
  local code = lists.map(method, function(instruction) return encode(pool, instruction) end)
  local lines = method.line
    and pool:attribute("LineNumberTable", (">I2I2I2"):pack(1, 0, method.line))
  local attributes = { pool:attribute("Code",
    (">I2I2s4I2"):pack(9, 9, table.concat(code) .. RETURN, 0) .. counted { lines }) }
  if method.annotation then
    local values = method.value and { (">I2"):pack(pool:text "value") .. method.value } or {}
    attributes[2] = pool:attribute("RuntimeVisibleAnnotations",
      (">I2I2"):pack(1, pool:text("L" .. method.annotation .. ";")) .. counted(values))
  end
  return (">I2I2I2"):pack(method.access or PUBLIC, pool:text(method.name),
    pool:text(method.descriptor or "()V")) .. counted(attributes)
end

-- A class is { name, super, version, source, padding (unused constants), method, ... }.
-- A method is { name, descriptor, access, line, annotation, value (its bytes), instruction, ... }.
function assembler.class(class)
  local pool = setmetatable({ indices = {} }, Pool)
  for filler = 1, class.padding or 0 do
    pool:text("unused " .. filler)
  end
  local source = class.source and (">I2"):pack(pool:text(class.source))
  local body = (">I2I2I2I2I2"):pack(PUBLIC, pool:class(class.name),
    pool:class(class.super or "java/lang/Object"), 0, 0)
    .. counted(lists.map(class, function(method) return method_bytes(pool, method) end))
    .. counted { source and pool:attribute("SourceFile", source) }
  return (">I4I2I2I2"):pack(0xCAFEBABE, 0, class.version or 52, #pool + 1)
    .. table.concat(pool) .. body
end

-- A new folder of these classes.
function assembler.folder(classes)
  local folder = host.folder()
  for _, class in ipairs(classes) do
    local file <close> = files.open(("%s/%s.class"):format(folder, class.name:gsub("/", ".")), "wb")
    file:write(assembler.class(class))
  end
  return folder
end

-- A new jar. An entry is { name, content }; `size` and `crc` replace the true ones.
function assembler.jar(entries)
  local stored, directory, offset = {}, {}, 0
  for i, entry in ipairs(entries) do
    local name, content = entry[1], entry[2]
    local facts = ("<I2I2I2I4I4I4I4I2I2"):pack(10, 0, 0, 0, entry.crc or bytes.crc32(content),
      #content, entry.size or #content, #name, 0)
    stored[i] = "PK\3\4" .. facts .. name .. content
    directory[i] = "PK\1\2\10\0" .. facts .. ("<I2I2I2I4I4"):pack(0, 0, 0, 0, offset) .. name
    offset = offset + #stored[i]
  end
  local listing = table.concat(directory)
  return host.file("made.jar", table.concat(stored) .. listing .. "PK\5\6"
    .. ("<I4I2I2I4I4I2"):pack(0, #entries, #entries, #listing, offset, 0))
end

return assembler
