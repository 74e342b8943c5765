---Recognises a file or folder and reads it.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local formats = require "ordo.read.formats"
local json = require "ordo.read.json"
local lists = require "ordo.util".lists
local pytest_list = require "ordo.read.pytest_list"
local reports = require "ordo.read.reports"
local source = require "ordo.read.source"
local stored = require "ordo.read.formats.ordo"
local text = require "ordo.util".text
local xml = require "ordo.read.xml"

local reading = {}

---@class ordo.Reading
---@field path string
---@field format string
---@field holds ordo.Contents
---@field value any
---@field facts table<string, any> What only this format can tell.
---@field run? ordo.Run Verdicts that came along.
---@field relative_paths? table<integer, string> Of warnings, without the folders above them.
---@field notes string[]

reading.format_names = lists.map(formats, function(format) return format.name end)

---@param name string
---@return ordo.Format
local function format_named(name)
  return formats[lists.positions(reading.format_names)[name]]
    or fail(text.unknown("format", name, reading.format_names))
end

---Says why a file is in no known format, as closely as its start allows.
---@param input ordo.Source
---@return any never
local function refuse(input)
  local root = xml.root(input)
  if root == "report" or root == "coverage" then
    return input:fail(nil, "this looks like a report of JaCoCo, Cobertura or Clover, which adds "
      .. "all tests together; Ordo needs the coverage of each test (see docs/formats.md)")
  elseif input.head:find "^PK\3\4" then
    return input:fail(nil, "this is a zip archive, jar or workbook; unpack it, or save it as CSV")
  elseif input.head:find "^SQLite format" then
    return input:fail(nil, "this is a database, and not coverage.py's; the store of `ordo run` "
      .. "opens with ordo.corpus")
  elseif not root and input.head:find "\0" then
    local line = text.occurrences(input.head:match "^[^\0]*", "\n") + 1
    return input:fail(line, "there is a NUL byte, so this is binary data, or UTF-16 without its "
      .. "byte order mark; save text as UTF-8")
  end
  local found = root and ("XML with the root <%s>"):format(root)
    or ("text that starts '%s'"):format(input.head:match "[^%c]+":sub(1, 40))
  return input:fail(nil, "cannot recognise %s; the formats are %s", found,
    text.list(reading.format_names, "and"))
end

---@param input ordo.Source
---@param plain_text? string The format expected. A list of names may have NULs between its lines.
---@return boolean
local function is_binary(input, plain_text)
  local head = input.head
  if plain_text == "names" and head:find("\0", 1, true) then
    -- Other control characters, or a NUL after every character as in UTF-16, show that it is no
    -- list.
    return (head:find "[\1-\8]" or head:find "\0.\0.\0") ~= nil
  end
  return head:find("\0", 1, true) ~= nil
end

---@param input ordo.Source
---@param plain_text? string The format of any text that no particular format claims.
---@return ordo.Format
local function recognise(input, plain_text)
  if not input.head:find "[^%c ]" then
    input:fail(nil, "the file is empty")
  end
  local is_table = not (xml.root(input) or is_binary(input, plain_text) or json.is_object(input))
    or pytest_list.is_tree(input)
  for _, format in ipairs(formats) do
    local eligible = not format.general or is_table and not plain_text
    if eligible and format.recognises and format.recognises(input) then
      return format
    end
  end
  return is_table and plain_text and format_named(plain_text) or refuse(input)
end

---@param input ordo.Source
---@param format ordo.Format
---@param options ordo.ReadOptions
---@return ordo.Reading
local function read_as(input, format, options)
  local value, facts, extras = format.read(input, options)
  extras = extras or {}
  local holds = extras.holds or format.holds
  if (holds == "coverage" or holds == "matrix") and value:size() == 0 then
    input:fail(nil, "the matrix is empty: it has no tests")
  end
  if type(value) == "userdata" then
    value:about().format = format.name
  end
  return {
    path = input.path, format = format.name, holds = holds, value = value, facts = facts or {},
    run = extras.run, relative_paths = extras.relative_paths, notes = input.notes,
  }
end

---@param path string
---@param as_history boolean
---@return ordo.Reading
local function read_reports(path, as_history)
  local runs, count = reports.runs { path }
  return {
    path = path, format = "junit", holds = as_history and "history" or "run",
    value = as_history and runs or reports.latest(runs), facts = { files = count, runs = #runs },
    notes = {},
  }
end

---@param path string
---@param options ordo.ReadOptions
---@return ordo.Reading
local function read_folder(path, options)
  local subjects = lists.filter(files.list(path), function(name) return name:find "%.ordo$" end)
  if subjects[1] and not options.format then
    local corpus, facts = stored.openers.corpus(path)
    return {
      path = path, format = "ordo", holds = "corpus", value = corpus, notes = {}, facts = facts,
    }
  end
  local candidates = options.format and { format_named(options.format) } or formats
  for _, format in ipairs(candidates) do
    local file = format.in_folder and format.in_folder((path:gsub("(.)/+$", "%1")))
    if file then
      return read_as(source.file(file), format, options)
    end
  end
  if options.format and options.format ~= "junit" and options.format ~= "history" then
    fail("%s: this is a folder; name the %s file in it", path, options.format)
  end
  return read_reports(path, options.format == "history")
end

---Reads a file, a folder, a pipe, or standard input for "-".
---@param path string
---@param options? ordo.ReadOptions
---@param plain_text? string The format of any text that no particular format claims.
---@return ordo.Reading
function reading.of(path, options, plain_text)
  options = options or {}
  local format = options.format and format_named(options.format)
  if files.is_folder(path) then
    return read_folder(path, options)
  end

  -- Recognising a format reads the start twice, which a pipe does not allow.
  local scratch <close> = not files.is_file(path) and files.scratch() or nil
  local input = scratch and source.pipe(path, scratch.path .. "/input") or source.file(path)

  if options.format == "history" then
    local found = recognise(input)
    if found.name == "junit" then
      return read_reports(input.file, true)
    end
    format = found.holds == "history" and found or format
  end
  return read_as(input, format or recognise(input, plain_text), options)
end

return reading
