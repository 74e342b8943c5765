---Tells whether an input of the tests has changed. Fingerprints are short, so that the store holds
---no secret: a change goes unnoticed once in four billion times, or for a variable in 65,536.
local bytes = require "ordo.core.bytes"
local file_state = require "ordo.core.file_state"
local files = require "ordo.util".files
local lfs = require "lfs"
local lists = require "ordo.util".lists

local fingerprints = {}

local ABSENT, CHUNK_BYTES = "", 1 << 20
-- Tools make these in any folder, and no test asks for them.
local CACHES = lists.set { "__pycache__", ".pytest_cache", ".ordo", ".git", ".coverage" }

---@class ordo.InputReader
---@field root string
---@field outputs table<string, true> The files that the tests write.
---@field known table<string, { stamp: integer, fingerprint: string }> Spares reading a file again.
---@field seen table<string, { stamp: integer, fingerprint: string }> Those of them still in use.

---@param reader ordo.InputReader
---@param path string From the root, or absolute.
---@return string
local function absolute(reader, path)
  return path:find "^/" and path or reader.root .. "/" .. path
end
fingerprints.absolute = absolute

---@param reader ordo.InputReader
---@param path string
---@return string
function fingerprints.file(reader, path)
  local stamp, entry = file_state.stamp(absolute(reader, path)), reader.known[path]
  if not stamp then
    return lfs.attributes(absolute(reader, path), "mode") or ABSENT
  elseif not entry or entry.stamp ~= stamp then
    local file <close> = io.open(absolute(reader, path), "rb")
    if not file then
      return "unreadable"
    end
    local checksum = ""
    for chunk in file:lines(CHUNK_BYTES) do
      checksum = bytes.checksum(checksum .. bytes.checksum(chunk))
    end
    entry = { stamp = stamp, fingerprint = "file " .. checksum:sub(1, 8) }
  end
  reader.known[path], reader.seen[path] = entry, entry
  return entry.fingerprint
end

---@param reader ordo.InputReader
---@param path string
---@return string
local function folder(reader, path)
  local is_listed, names = pcall(files.list, absolute(reader, path))
  if not is_listed then
    return ABSENT
  end
  local prefix = path == "." and "" or path .. "/"
  names = lists.filter(names, function(name)
    return not CACHES[name] and not reader.outputs[prefix .. name]
  end)
  return bytes.checksum(table.concat(names, "/")):sub(1, 8)
end

-- The sections of pyproject.toml, setup.cfg and tox.ini that bear on no run of pytest. A plugin or
-- a test that opens one of these files depends on all of it.
local OTHER_SECTIONS = lists.set {
  "project", "build-system", "dependency-groups", "metadata", "options", "tox", "testenv",
  "gh-actions", "flake8", "hatch", "flit", "poetry", "pdm", "uv", "setuptools", "setuptools_scm",
  "ruff", "black", "isort", "mypy", "pyright", "pylint", "codespell", "towncrier", "cibuildwheel",
}

---@param reader ordo.InputReader
---@param path string
---@return string
local function settings(reader, path)
  local file <close> = io.open(absolute(reader, path), "rb")
  local text = file and file:read "a"
  if not text then
    return ABSENT
  end
  local kept, is_other = {}, false
  for line in text:gmatch "[^\r\n]+" do
    if line:find "^%s*%[" then
      is_other = OTHER_SECTIONS[line:match "^%[+tool%.([%w_-]+)" or line:match "^%[+([%w_-]+)"]
    end
    if not is_other then
      kept[#kept + 1] = line
    end
  end
  return bytes.checksum(table.concat(kept, "\n")):sub(1, 8)
end

---@class ordo.InputKind
---@field fingerprint? fun(reader: ordo.InputReader, value: string): string
---@field changed string Says that one has changed, with a place for its value.

---@type table<string, ordo.InputKind>
local KINDS = {
  file = { fingerprint = fingerprints.file, changed = "%s has changed" },
  folder = { fingerprint = folder, changed = "the folder %s has other files" },
  exists = {
    fingerprint = function(reader, path)
      return lfs.attributes(absolute(reader, path), "mode") or ABSENT
    end,
    changed = "%s has come or gone",
  },
  size = {
    fingerprint = function(reader, path)
      local found = lfs.attributes(absolute(reader, path)) or { mode = ABSENT }
      return found.mode == "file" and tostring(found.size) or found.mode
    end,
    changed = "%s has changed",
  },
  settings = { fingerprint = settings, changed = "the settings in %s have changed" },
  variable = {
    fingerprint = function(_, name)
      return os.getenv(name) and bytes.checksum(os.getenv(name) --[[@as string]]):sub(1, 4)
        or ABSENT
    end,
    changed = "the variable %s has changed",
  },
  unseen = { changed = "Ordo cannot see all that it depends on: %s" },
  -- A runner that follows code more finely than by its file checks these itself.
  code = { changed = "%s has changed" },
}

---@param reader ordo.InputReader
---@param leaf string
---@return string? fingerprint Nil if it cannot be checked here.
function fingerprints.of(reader, leaf)
  local kind, value = leaf:match "^(%a+)\t(.*)$"
  local check = KINDS[kind] and KINDS[kind].fingerprint
  return check and check(reader, value)
end

---@param node string One that is out of date.
---@return string
function fingerprints.describe(node)
  local kind, value = node:match "^(%a+)\t(.*)$"
  return KINDS[kind] and KINDS[kind].changed:format((value:gsub("^(.*)\t(.*)$", "%2 in %1")))
    or "what it depends on has not been recorded in full"
end

return fingerprints
