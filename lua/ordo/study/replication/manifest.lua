-- A replication package's manifest.json.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local json = require "ordo.util".json
local lists = require "ordo.util".lists
local options = require "ordo.util".options

---@class ordo.Manifest
---@field format integer
---@field ordo string The version that made the results.
---@field folder string The working folder, within the package.
---@field script string From that folder.
---@field arguments string[]
---@field options table<string, any> What the script made of them, for a reader.
---@field seeds table<string, string> By study, as text since JSON would round a long one.
---@field corpora table<string, string> Each one's checksum, by the name that the script opens.
---@field files table<string, string> By path, the checksum of each input: from the package's root,
---or absolute for one that was not copied.
---@field ignore string[] Columns and files that may differ, such as measured times.

local manifest = { NAME = "manifest.json", VERSION = 1 }

local FIELDS = {
  format = "integer", ordo = "string", folder = "string", script = "string", arguments = "table",
  options = "table", seeds = "table", corpora = "table", files = "table", ignore = "table",
}

---@param package string
---@param contents ordo.Manifest
function manifest.write(package, contents)
  for _, name in ipairs { "options", "seeds", "corpora", "files" } do
    json.object(contents[name])
  end
  files.write(package .. "/" .. manifest.NAME, json.encode(contents, { indent = "  " }) .. "\n")
end

---@param package string
---@return ordo.Manifest
function manifest.read(package)
  local path = package .. "/" .. manifest.NAME
  if not files.is_file(path) then
    fail("%s has no %s (expected a folder that `ordo pack` wrote)", package, manifest.NAME)
  end
  local contents, problem = json.decode_object(files.read(path))
  if not contents then
    return fail("%s: expected a JSON object (%s)", path, problem)
  elseif contents.format ~= manifest.VERSION then
    fail("%s: the package's format is %s (expected %d; a later one needs a later Ordo)", path,
      math.tointeger(contents.format) or "not given", manifest.VERSION)
  end
  for _, name in ipairs(lists.sorted_keys(FIELDS)) do
    options.expect(contents[name], FIELDS[name], ("%s: `%s`"):format(path, name))
  end
  return contents
end

return manifest
