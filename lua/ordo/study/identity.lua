-- Checksums of everything that a study's cells depend on. Cells are reused, and shards merged, only
-- while all of them stay the same.
local bytes = require "ordo.core.bytes"
local codec = require "ordo.core.codec"
local files = require "ordo.util".files
local value = require "ordo.core.value"

local identity = {}

---The parts, in the order in which a difference is best explained, and what to call each.
identity.PARTS = {
  { "script", "another script" },
  { "corpus", "another corpus" },
  { "options", "other options or another seed" },
  { "grid", "another grid or other inputs" },
  { "build", "another build of Ordo" },
}

---@param plain any
---@return string
function identity.checksum(plain)
  return bytes.checksum(value.pack(plain))
end

---@param path any
---@return string? contents
local function file_named(path)
  return type(path) == "string" and files.is_file(path) and files.read(path) or nil
end

---Stands for any value with plain data. Functions are left to `script_checksum`.
---@param item any
---@param open table<table, boolean> The tables being described, to stop at cycles.
---@return any
local function described(item, open)
  if getmetatable(item) == "ordo.Matrix" then
    return identity.checksum { codec.encode(item), item:tests(), item:units() }
  elseif type(item) ~= "table" then
    return (type(item) == "string" or type(item) == "number" or item == true) and item
  elseif open[item] then
    return false
  elseif getmetatable(item) and type(item.checksum) == "function" then
    return item:checksum()
  end
  local copy = {}
  open[item] = true
  for key, field in next, item do
    if type(key) == "string" or type(key) == "number" then
      copy[math.tointeger(type(key) == "number" and key) or tostring(key)] = described(field, open)
    end
  end
  open[item] = nil
  return copy
end

---@param item any
---@param contents table<string, string> Gets the checksum of each file that `item` names.
local function add_named_files(item, contents)
  for _, field in pairs(item or {}) do
    for _, path in ipairs(type(field) == "table" and field or { field }) do
      local text = file_named(path)
      if text then
        contents[path] = bytes.checksum(text)
      end
    end
  end
end

---Sources as they were when first seen. One edited during a long run is not what is running.
---@type table<string, string>
local sources = {}

---Adds a Lua file, and those that it names in `require`, `dofile`, `loadfile` or `ordo.read`.
---@param path? string
---@param sums table<string, string>
local function add_source(path, sums)
  local text = not sums[path] and (sources[path] or file_named(path))
  if not path or not text then
    return
  end
  sums[path], sources[path] = bytes.checksum(text), text
  for call, name in text:gmatch "([%w_.]+)%s*%(?%s*[\"']([^\"'\n]+)[\"']" do
    if call == "require" and not package.preload[name] then
      add_source(package.searchpath(name, package.path), sums)
    elseif call == "dofile" or call == "loadfile" then
      add_source(name, sums)
    elseif call == "ordo.read" and file_named(name) then
      sums[name] = bytes.checksum(files.read(name))
    end
  end
end

---Adds the file of every function that can be reached from `item`, however it was loaded.
---@param item any
---@param sums table<string, string>
---@param seen table<any, boolean>
local function add_reachable_sources(item, sums, seen)
  if type(item) == "function" and not seen[item] then
    seen[item] = true
    local about = debug.getinfo(item, "Su")
    local path = about.source:match "^@(.*)"
    add_source(path, sums)
    for index = 1, path and about.nups or 0 do
      add_reachable_sources(select(2, debug.getupvalue(item, index)), sums, seen)
    end
  elseif type(item) == "table" and not seen[item] and not rawget(item, "_data") then
    -- Results tables, told by their `_data`, are large and hold no functions.
    seen[item] = true
    for _, field in next, item do
      add_reachable_sources(field, sums, seen)
    end
  end
end

---Paths are left out, so that a script which has moved is still the same script.
---@param script? string
---@param study ordo.StudyOptions
---@return string
local function script_checksum(script, study)
  local sums, distinct = {}, {}
  add_source(script, sums)
  add_reachable_sources({ study.run, study.prepare, study.grid }, sums, { [package] = true })
  for _, sum in pairs(sums) do
    distinct[sum] = true
  end
  return identity.checksum(distinct)
end

---@param subjects? table[]
---@return string? checksum
function identity.corpus(subjects)
  local sums = {}
  for index, subject in ipairs(subjects or {}) do
    sums[index] = identity.checksum { subject.project, subject.version, described(subject, {}) }
  end
  return subjects and identity.checksum(sums)
end

---@param run ordo.StudyRun
---@param study ordo.StudyOptions
---@param seed integer
---@param corpus? string From `identity.corpus`.
---@return table<string, string> parts
function identity.of(run, study, seed, corpus)
  local options, option_files, input_files = run.options or run.arguments, {}, {}
  add_named_files(options, option_files)
  add_named_files(study.inputs, input_files)
  return {
    script = script_checksum(run.script, study),
    corpus = corpus or "none",
    options = identity.checksum { seed, run.quick or false, described(options, {}), option_files },
    grid = identity.checksum { described({ study.grid or {}, study.inputs }, {}), input_files },
    build = bytes.checksum(files.read "/proc/self/exe"),
  }
end

return identity
