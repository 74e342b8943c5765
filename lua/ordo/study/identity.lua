-- Checksums of everything that a study's cells depend on. Cells are reused, and shards merged, only
-- while all of them stay the same.
local bytes = require "ordo.core.bytes"
local codec = require "ordo.core.codec"
local dependencies = require "ordo.util".dependencies
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local places = require "ordo.util".places
local value = require "ordo.core.value"
local watch = require "ordo.study.watch"

local identity = {}

---A checksum for each aspect of a study: its script, corpus, options, grid, files and build.
---@alias ordo.StudyIdentity table<string, string>

---The aspects, each with the words for a difference in it. The first that differs is reported.
identity.ASPECTS = {
  { "script", "another script" },
  { "corpus", "another corpus" },
  { "options", "other options or another seed" },
  { "grid", "another grid or other inputs" },
  { "files", "other modules, input files or variables" },
  { "build", "another build of Ordo" },
}

---@param plain any
---@return string
function identity.checksum(plain)
  return bytes.checksum(value.pack(plain))
end

---Any value as plain data. A function is left out, since the file that defines it is checked.
---@param item any
---@param open table<table, boolean> The tables being described, to stop at cycles.
---@return any
local function described(item, open)
  if getmetatable(item) == "ordo.Matrix" then
    return identity.checksum { codec.encode(item), item:tests(), item:units() }
  elseif getmetatable(item) == "ordo.Vector" then
    return item:tolist()
  elseif getmetatable(item) == "ordo.Order" then
    return item:list()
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
      -- Plain data has only integers and strings as keys.
      copy[math.type(key) == "integer" and key or tostring(key)] = described(field, open)
    end
  end
  open[item] = nil
  return copy
end

---@param path string
---@param named ordo.Dependencies Gets the checksum of the file, or of each file in the folder.
---@param with_folders boolean
local function add_named(path, named, with_folders)
  if with_folders and files.is_folder(path) then
    for _, name in ipairs(files.list(path)) do
      if not name:find "^%." then
        add_named(path .. "/" .. name, named, true)
      end
    end
  else
    named[path] = files.checksum(path) or nil
  end
end

---The files that some options or inputs name. A command that a cell starts may read them unseen.
---@param fields? table Each a value or a list of values.
---@param invocation ordo.Invocation
---@param with_folders boolean False for options, which may name a folder that the script writes to.
---@return ordo.Dependencies named
local function named_files(fields, invocation, with_folders)
  local named = {}
  for _, field in pairs(fields or {}) do
    local values = type(field) == "table" and field or { field }
    for _, path in ipairs(values) do
      if type(path) == "string" then
        add_named(path, named, with_folders)
      end
    end
  end
  for path, checksum in pairs(named) do
    invocation.named_files[path] = checksum
  end
  return named
end

---A checksum of what the script has read from outside so far. A file keeps the state that it had
---when a study first saw it, since a later edit is not what is running. Only the last part of its
---path counts, so that a study stays the same when it is moved. Files that share a name are told
---apart by the order of their paths.
---@param invocation ordo.Invocation
---@return string
local function script_dependencies(invocation)
  for key, state in pairs(watch.take()) do
    if invocation.script_dependencies[key] == nil then
      invocation.script_dependencies[key] = state
    end
  end
  local script, states = invocation.script and files.absolute(invocation.script), {}
  for _, key in ipairs(lists.sorted_keys(invocation.script_dependencies)) do
    local kind, name = dependencies.parse(key)
    local state = invocation.script_dependencies[key]
    if state and not (kind == "file" and files.absolute(name) == script) then
      local last_name = kind == "folder" and "" or files.name(name)
      local label = dependencies.key(kind, last_name)
      states[label] = (states[label] or "") .. state
    end
  end
  return identity.checksum(states)
end

---The script's dependencies that cannot be checked, such as the output of a command.
---@param invocation ordo.Invocation
---@return ordo.Dependencies
function identity.unknowns(invocation)
  local unknowns = {}
  for key in pairs(invocation.script_dependencies) do
    if dependencies.is_unknown(key) then
      unknowns[key] = false
    end
  end
  if not invocation.script then
    unknowns[dependencies.key("unknown", "their code is in no script file")] = false
  end
  return unknowns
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

---@param invocation ordo.Invocation
---@param study ordo.StudyOptions
---@param seed integer
---@param corpus? string From `identity.corpus`.
---@return ordo.StudyIdentity
function identity.of(invocation, study, seed, corpus)
  local options, inputs = invocation.options or invocation.arguments, study.inputs
  invocation.script_checksum =
    invocation.script_checksum or invocation.script and files.checksum(invocation.script) or "none"
  return {
    script = invocation.script_checksum,
    corpus = corpus or "none",
    options = identity.checksum {
      seed, invocation.quick or false, described(options, {}),
      named_files(options, invocation, false),
    },
    grid = identity.checksum {
      described({ study.grid or {}, inputs }, {}), named_files(inputs, invocation, true),
    },
    files = script_dependencies(invocation),
    build = files.checksum(places.executable()),
  }
end

---Names a study's journal. The build is not part of it, so that --keep-journal can still find the
---cells of another build.
---@param earlier string The fingerprint of the studies before it, on which it may depend.
---@param name string
---@param own ordo.StudyIdentity
---@return string
function identity.fingerprint(earlier, name, own)
  return identity.checksum {
    earlier, name, own.script, own.corpus, own.options, own.grid, own.files,
  }
end

return identity
