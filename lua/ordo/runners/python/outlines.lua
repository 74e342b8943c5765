---The functions and imports of a project's Python files, as host/python/run/outline.py finds them.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local fingerprints = require "ordo.runners.affected.fingerprints"
local host = require "ordo.core.host"
local json = require "cjson"
local lists = require "ordo.util".lists
local process = require "ordo.util".process

local outlines = {}

---The body of a function, with the functions nested in it.
---@class ordo.PythonFunction
---@field name string
---@field first integer
---@field last integer
---@field checksum string
---@field imports string[]
---@field is_cached boolean Whether a decorator may keep its results for later callers.

---@class ordo.PythonOutline
---@field functions ordo.PythonFunction[]
---@field top_level string A checksum of everything else, which runs when the file is imported.
---@field imports string[] Those of the top level.
---@field imports_by_name boolean Whether it may import modules that `imports` lacks.

outlines.TOP_LEVEL = "the top level"

---@param python string
---@param folder string
---@param paths string[]
---@return (ordo.PythonOutline|false)[]
local function read(python, folder, paths)
  local outcome =
    process.run({ python, "-I", "-S", "-c", host.resource "host/python/run/outline.py" },
    { folder = folder, input = table.concat(paths, "\0") .. "\0" })
  if not outcome.ok then
    fail("%s cannot read the project's code: %s", python, outcome.errors:match "([^\n]*)\n?$")
  end
  return json.decode(outcome.output)
end

---Only the files that have changed since their outline was stored are parsed again.
---@param affected ordo.Affected
---@param paths string[]
---@return table<string, ordo.PythonOutline|false> by_path False for a file that does not compile.
function outlines.of(affected, paths)
  local python, stored = affected.kept.python, affected.kept.outlines or {}
  affected.kept.outlines = stored
  local stale = lists.filter(paths, function(path)
    return not stored[path] or stored[path].file ~= fingerprints.file(affected.reader, path)
  end)
  -- With its interpreter gone, every test is affected anyway.
  local fresh =
    stale[1] and process.find(python) and read(python, affected.session.root, stale) or {}
  for i, path in ipairs(stale) do
    stored[path] = { file = fingerprints.file(affected.reader, path), outline = fresh[i] or false }
  end
  local by_path = {}
  for _, path in ipairs(paths) do
    by_path[path] = stored[path].outline
  end
  return by_path
end

---@param path string
---@param name string
---@return string
function outlines.leaf(path, name)
  return ("code\t%s\t%s"):format(path, name)
end

---@param path string
---@param outline ordo.PythonOutline|false
---@param found table<string, string> Gets the fingerprint of each of its parts.
---@return table<string, string> found
local function add_fingerprints(path, outline, found)
  if outline then
    found[outlines.leaf(path, outlines.TOP_LEVEL)] = outline.top_level
    -- A property's getter and setter have one name.
    for _, each in ipairs(outline.functions) do
      local leaf = outlines.leaf(path, each.name)
      found[leaf] = (found[leaf] or "") .. each.checksum
    end
  end
  return found
end

---@param affected ordo.Affected
---@param leaves string[]
---@return table<string, string>
function outlines.check_code(affected, leaves)
  local paths = lists.distinct(lists.map(leaves, function(leaf) return leaf:match "\t(.*)\t" end))
  local found = {}
  for path, outline in pairs(outlines.of(affected, paths)) do
    add_fingerprints(path, outline, found)
  end
  return found
end

---@param affected ordo.Affected
---@param path string
---@param old_text string
---@return table<string, true>
function outlines.changed_code(affected, path, old_text)
  local changed = {}
  if affected.kept.outlines and affected.kept.outlines[path]
    and process.find(affected.kept.python) then
    local scratch <close> = files.scratch()
    files.write(scratch.path .. "/old.py", old_text)
    local old =
      add_fingerprints(path, read(affected.kept.python, scratch.path, { "old.py" })[1], {})
    for leaf,
      fingerprint in pairs(add_fingerprints(path, outlines.of(affected, { path })[path], {})) do
      changed[leaf] = old[leaf] ~= fingerprint or nil
    end
  end
  return changed
end

return outlines
