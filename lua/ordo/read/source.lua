---The text that a reader reads: a plain or gzipped file, or a string.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local limits = require "ordo.read.limits"
local stream = require "ordo.core.stream"

local CHUNK_BYTES = 64 * 1024
local BYTE_ORDER_MARK = "\u{feff}"
local CARRIAGE_RETURN = ("\r"):byte()
local COLOUR = "\27%[[%d;]*[mK]"

---@class ordo.Source
---@field path string What messages call it.
---@field file? string Where it is, unless it is a string.
---@field head string Its start, without colour codes. Formats are recognised by this.
---@field notes string[] What the user should know about how it was read.
---@field text? string All of it, if it is a string or a short file.
---@field package encoding? string
local Source = {}
Source.__index = Source

local source = {}

---@param text string
---@return string
local function without_mark(text)
  return text:sub(1, #BYTE_ORDER_MARK) == BYTE_ORDER_MARK and text:sub(#BYTE_ORDER_MARK + 1) or text
end

---@param text string
---@return string
local function without_colour(text)
  return text:find("\27", 1, true) and text:gsub(COLOUR, "") or text
end

---@param text string
---@param name string What messages call the text.
---@return ordo.Source
function source.text(text, name)
  text = without_mark(text)
  local head = without_colour(text:sub(1, CHUNK_BYTES))
  return setmetatable({ path = name, head = head, text = text, notes = {} }, Source)
end

---@param file string
---@param encoding? string
---@return string head
---@return boolean is_all
local function read_head(file, encoding)
  local opened <close> = stream.open(file, encoding)
  return opened:read(CHUNK_BYTES) or "", not opened:read(4)
end

---The encoding that an XML declaration names. One that is legible here cannot be UTF-16.
---@param head string
---@return string?
local function declared_encoding(head)
  local encoding = head:match "^<%?xml[^>]-%sencoding%s*=%s*[\"']([%w._-]+)"
  return encoding and not encoding:lower():find "^utf" and encoding or nil
end

---@param file string
---@param name? string What messages call the file, if not its path.
---@return ordo.Source
function source.file(file, name)
  local head, is_all = read_head(file)
  local encoding = declared_encoding(head)
  if encoding then
    head, is_all = read_head(file, encoding)
  end
  -- Text that was copied from a Markdown page may still have its code fence.
  if is_all and head:find "^```%w*\r?\n" then
    head = head:gsub("^[^\n]*", ""):gsub("\n```%s*$", "\n")
  end
  local input = source.text(head, name or file)
  input.file, input.encoding, input.text = file, encoding, is_all and input.text or nil
  return input
end

---Copies a pipe, or standard input for "-", to a file and reads that.
---@param path string
---@param copy string
---@return ordo.Source
function source.pipe(path, copy)
  local from <close>, problem = io.open(path == "-" and "/dev/stdin" or path, "rb")
  if not from then
    return fail("%s", problem)
  end
  local to <close>, size = files.open(copy, "wb"), 0
  for chunk in from:lines(CHUNK_BYTES) do
    size = size + #chunk
    if size > limits.pipe_bytes then
      fail("%s: the pipe is longer than the limit of %d MiB (name a file instead)", path,
        limits.pipe_bytes >> 20)
    elseif not (to:write(chunk) and to:flush()) then
      fail("%s: cannot copy the pipe to %s (set TMPDIR to a folder with room)", path, copy)
    end
  end
  return source.file(copy, path)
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

---Has one of the host's parsers read the text.
---@param parse fun(text: string|ordo.Stream, rules: table, longest: integer): string?, integer?
---@param rules table
---@return string? problem
---@return integer? where
function Source:parsed_by(parse, rules)
  local opened <close> = not self.text and stream.open(assert(self.file), self.encoding) or nil
  return parse(opened or assert(self.text), rules, limits.token_bytes)
end

---The text from its start, piece by piece.
---@return fun(): string?
function Source:chunks()
  local text, is_first = self.text, true
  local opened = not text and stream.open(assert(self.file), self.encoding)
  return function()
    local chunk = opened and (opened:read(CHUNK_BYTES) or opened:close()) or text
    if chunk and is_first then
      chunk = without_mark(chunk)
    end
    text, is_first = nil, false
    return chunk
  end
end

---Takes whole lines, each ended by a line feed, from a position in a piece of text. Gives the
---position after the last, and how many they were.
---@alias ordo.LineSkipper fun(text: string, start: integer): integer, integer

---The lines from the start, without their endings and colour codes, and their numbers.
---A lone carriage return ends a line only in a file whose first line ends so.
---@param ending? string A byte that ends each line. The lines then come just as they are.
---@return fun(): string?, integer next_line
---@return fun(skip: ordo.LineSkipper) pass_over Lets `skip` take the lines that come next.
function Source:lines(ending)
  local as_they_are = ending ~= nil
  ending = ending or self.head:find "^[^\r\n]*\r+%f[^\r\n]" and "\r" or "\n"
  local next_chunk, number = self:chunks(), 0
  local chunk, start = "", 1 ---@type string?, integer

  ---Completes the line that the chunk ends in.
  local function read_on()
    local pieces = { assert(chunk):sub(start) }
    local bytes, stop = #pieces[1], nil
    while not stop do
      chunk = next_chunk()
      if not chunk then
        return bytes > 0 and table.concat(pieces) or nil
      end
      stop = chunk:find(ending, 1, true)
      pieces[#pieces + 1] = stop and chunk:sub(1, stop - 1) or chunk
      bytes = bytes + #pieces[#pieces]
      if bytes > limits.line_bytes then
        self:fail(number + 1, "the line is longer than the limit of %d MiB",
          limits.line_bytes >> 20)
      end
    end
    start = stop + 1
    return table.concat(pieces)
  end

  ---@param skip ordo.LineSkipper
  local function pass_over(skip)
    if chunk and ending == "\n" then
      local taken
      start, taken = skip(chunk, start)
      number = number + taken
    end
  end

  return function()
    local stop = chunk and chunk:find(ending, start, true)
    local line
    if chunk and stop then
      line, start = chunk:sub(start, stop - 1), stop + 1
    else
      line = chunk and read_on()
    end
    if not line then
      return nil, number
    end
    number = number + 1
    if as_they_are then
      return line, number
    end
    line = without_colour(line)
    if line:byte(-1) == CARRIAGE_RETURN then
      line = line:match "^.*[^\r]" or ""
    end
    return line, number
  end, pass_over
end

return source
