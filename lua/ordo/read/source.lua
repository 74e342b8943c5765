---The text that a reader reads: a plain or gzipped file, or a string.
local fail = require "ordo.util".fail
local limits = require "ordo.read.limits"
local lpeg = require "lpeg"
local stream = require "ordo.core.stream"

local C, Cp, Ct, P, S = lpeg.C, lpeg.Cp, lpeg.Ct, lpeg.P, lpeg.S

local CHUNK_BYTES = 64 * 1024

---@class ordo.Source
---@field path string What messages call it.
---@field file? string Where it is, unless it is a string.
---@field head string Its start, without a byte order mark. Formats are recognised by this.
---@field notes string[] What the user should know about how it was read.
---@field private after_head fun(): (fun(): string?)
local Source = {}
Source.__index = Source

local source = {}

---@param path string
---@param head string
---@param after_head fun(): (fun(): string?)
---@return ordo.Source
local function new(path, head, after_head)
  head = head:gsub("^\u{feff}", "")
  return setmetatable({ path = path, head = head, after_head = after_head, notes = {} }, Source)
end

---@param text string
---@param name string What messages call the text.
---@return ordo.Source
function source.text(text, name)
  return new(name, text:sub(1, CHUNK_BYTES), function()
    local taken = 0
    return function()
      taken = taken + CHUNK_BYTES
      return taken < #text and text:sub(taken + 1, taken + CHUNK_BYTES) or nil
    end
  end)
end

---@param file string
---@param name? string What messages call the file, if not its path.
---@return ordo.Source
function source.file(file, name)
  local opened <close> = stream.open(file)
  local head = opened:read(CHUNK_BYTES) or ""
  local input = new(name or file, head, function()
    local rest = stream.open(file)
    rest:read(CHUNK_BYTES)
    return function() return rest:read(CHUNK_BYTES) or rest:close() end
  end)
  if head:find "^\255\254" or head:find "^\254\255" then
    input:fail(nil, "the file is UTF-16; save it as UTF-8")
  end
  input.file = file
  return input
end

---Refuses the input.
---@param line? integer
---@param message string
---@param ... any Values for the message, as in `string.format`.
---@return any never
function Source:fail(line, message, ...)
  return fail("%s%s: %s", self.path, line and ":" .. line or "", message:format(...))
end

---Records something that the user should know, though reading goes on.
---@param message string
---@param ... any
function Source:note(message, ...)
  table.insert(self.notes, self.path .. ": " .. message:format(...))
end

---The text from its start, piece by piece.
---@return fun(): string?
function Source:chunks()
  local head, rest = self.head, nil ---@type string?, function?
  return function()
    local chunk = head
    if not chunk then
      rest = rest or self.after_head()
      chunk = rest()
    end
    head = nil
    return chunk
  end
end

---The whole text, for a format that cannot be read as a stream.
---@return string
function Source:whole()
  local chunks, bytes = {}, 0
  for chunk in self:chunks() do
    chunks[#chunks + 1], bytes = chunk, bytes + #chunk
    if bytes > limits.json_bytes then
      self:fail(nil, "the text is longer than the limit of %d MiB", limits.json_bytes >> 20)
    end
  end
  return table.concat(chunks)
end

local line_end = P "\r\n" + "\n" + "\r" * #P(1)
local whole_lines = Ct((C((1 - S "\r\n") ^ 0) * line_end) ^ 0) * Cp()

---The lines from the start, without their endings, and their numbers.
---@return fun(): string?, integer
function Source:lines()
  local next_chunk, ended = self:chunks(), false
  local lines, taken, number, unfinished, unfinished_bytes = {}, 0, 0, {}, 0

  local function refill()
    local chunk = next_chunk()
    if not chunk then
      ended, chunk = true, unfinished_bytes > 0 and "\n" or ""
    end
    unfinished[#unfinished + 1], unfinished_bytes = chunk, unfinished_bytes + #chunk
    if chunk:find("\n", 1, true) or chunk:find("\r", 1, true) then
      local text = table.concat(unfinished)
      local rest
      lines, rest = whole_lines:match(text)
      taken, unfinished, unfinished_bytes = 0, { text:sub(rest) }, #text - rest + 1
    end
    if unfinished_bytes > limits.line_bytes then
      self:fail(number + 1, "the line is longer than the limit of %d MiB", limits.line_bytes >> 20)
    end
  end

  return function()
    while taken == #lines do
      if ended then
        return nil, number
      end
      refill()
    end
    taken, number = taken + 1, number + 1
    return lines[taken], number
  end
end

return source
