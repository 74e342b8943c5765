-- Checksums of everything that a study's cells depend on. Cells are reused, and shards merged, only
-- while all of them stay the same.
local bytes = require "ordo.core.bytes"
local codec = require "ordo.core.codec"
local files = require "ordo.util".files
local reads = require "ordo.study.reads"
local value = require "ordo.core.value"

local identity = {}

---The parts, in the order in which a difference is best explained, and what to call each.
identity.PARTS = {
  { "script", "another script" },
  { "corpus", "another corpus" },
  { "options", "other options or another seed" },
  { "grid", "another grid or other inputs" },
  { "files", "other modules or input files" },
  { "build", "another build of Ordo" },
}

---@param plain any
---@return string
function identity.checksum(plain)
  return bytes.checksum(value.pack(plain))
end

---Stands for any value with plain data. Functions count through the files that define them.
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

---A program that a cell starts may read these, which no one would notice.
---@param item any
---@param run ordo.StudyRun
---@return ordo.FilesRead named The files that `item` names.
local function named_files(item, run)
  local named = {}
  for _, field in pairs(item or {}) do
    for _, path in ipairs(type(field) == "table" and field or { field }) do
      if type(path) == "string" then
        named[path] = reads.checksum(path) or nil
        run.input_files[path] = named[path]
      end
    end
  end
  return named
end

---Each file counts as it was when the first study after its reading began: one edited during a long
---run is not what is running. Folders are left out, so that a study which has moved is the same.
---@param run ordo.StudyRun
local function note_script_files(run)
  local script = run.script and files.absolute(run.script)
  run.script_checksum = run.script_checksum or script and reads.checksum(script) or "none"
  for path, checksum in pairs(reads.take()) do
    run.input_files[path] = checksum
    if checksum and files.absolute(path) ~= script then
      run.script_files[select(2, files.split(path)) .. " " .. checksum] = true
    end
  end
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
  local options, inputs = run.options or run.arguments, study.inputs
  note_script_files(run)
  return {
    script = run.script_checksum,
    corpus = corpus or "none",
    options = identity.checksum {
      seed, run.quick or false, described(options, {}), named_files(options, run),
    },
    grid = identity.checksum {
      described({ study.grid or {}, inputs }, {}), named_files(inputs, run),
    },
    files = identity.checksum(run.script_files),
    build = reads.checksum "/proc/self/exe",
  }
end

---Names a study's journal. The build is left to the journal, which can be told to overlook it.
---@param earlier string The fingerprint of the studies before it, on which it may depend.
---@param name string
---@param parts table<string, string>
---@return string
function identity.fingerprint(earlier, name, parts)
  return identity.checksum {
    earlier, name, parts.script, parts.corpus, parts.options, parts.grid, parts.files,
  }
end

return identity
