---The state of a work tree, as a checksum for each line of each file. That is enough to follow a
---change, so Ordo keeps no text and needs no old commit. Git only says which files count.
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util".fail
local file_state = require "ordo.core.file_state"
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local process = require "ordo.util".process

local snapshot = {}

---What Ordo keeps of a file. Its first byte is BY_LINE or WHOLE, and checksums follow.
---@alias ordo.Fingerprint string

---@class ordo.Snapshot
---@field id string The same for the same files, whatever the commit. Empty if they are not known.
---@field revision string The commit, or empty.
---@field files table<string, ordo.Fingerprint> By path from the root.
---@field stamps table<string, integer> By path, a number that changes when the file is written to.
---A file whose stamp is the same as before need not be read again.
---@field is_fresh? boolean Whether it differs from the snapshot that it started from.
---@field untracked? string[] The paths that git neither tracks nor ignores.
---@field problem? string Why the files are not known.

snapshot.BY_LINE, snapshot.WHOLE = "L", "W"
snapshot.OUTSIDE_GIT = "this is not a git repository"

-- Larger files are generated or data, and are not followed line by line.
local LARGEST_BY_LINE, LARGEST_READ = 1 << 20, 32 << 20
local MOST_CHECKSUM_BYTES, MOST_UNTRACKED = 8 << 20, 2000
-- Git takes a file with a NUL this near its start to be binary.
local BINARY_PROBE = 8000
local SUBMODULE_MODE = "160000"
local INSTALLED_PACKAGES = { ":!*site-packages/*", ":!*node_modules/*" }

---@param folder string
---@param arguments string[]
---@param input? string
---@return ordo.ProcessOutcome
function snapshot.git(folder, arguments, input)
  return process.run({ "git", "--no-optional-locks", table.unpack(arguments) },
    { folder = folder, input = input })
end

---A fingerprint of the whole text. Its four bytes are too few to give the text away.
---@param text string
---@return ordo.Fingerprint
local function as_whole(text)
  return snapshot.WHOLE .. string.pack("<I4", bytes.crc32(text))
end

---@param text string
---@return ordo.Fingerprint
function snapshot.fingerprint(text)
  if #text > LARGEST_BY_LINE or text:sub(1, BINARY_PROBE):find("\0", 1, true) then
    return as_whole(text)
  end
  return snapshot.BY_LINE .. file_state.line_checksums(text)
end

---@param path string
---@param size integer
---@return ordo.Fingerprint?
local function read_fingerprint(path, size)
  if size > LARGEST_READ then
    return as_whole(tostring(size))
  end
  local file <close> = io.open(path, "rb")
  local text = file and file:read "a"
  return text and snapshot.fingerprint(text)
end

---@param path string
---@return boolean
function snapshot.is_source(path)
  return names.is_path(path:match "[^/]*$")
end

---@param folder string
---@return string[]
local function list_untracked(folder)
  local listed = snapshot.git(folder,
    { "ls-files", "-z", "--others", "--exclude-standard", "--", table.unpack(INSTALLED_PACKAGES) })
  local paths = {}
  for path in listed.output:gmatch "[^\0]+" do
    paths[#paths + 1] = path
  end
  return paths
end

---Adds the paths of a repository's files, and those of its submodules.
---@param root string
---@param prefix string Empty, or a submodule's path and a slash.
---@param tracked string[]
---@param submodules table<string, string> Gets the commit of each.
---@return string? problem
local function list_tracked(root, prefix, tracked, submodules)
  local listed = snapshot.git(root .. "/" .. prefix, { "ls-files", "-z", "--stage" })
  if not listed.ok then
    return listed.errors:find "not a git repository" and snapshot.OUTSIDE_GIT
      or "git refuses the repository: " .. listed.errors:match "[^\n]*"
  end
  for mode, object, path in listed.output:gmatch "(%d+) (%x+) %d\t([^\0]+)\0" do
    path = prefix .. path
    if mode ~= SUBMODULE_MODE then
      table.insert(tracked, path)
    else
      submodules[path] = object
      -- A submodule that has not been checked out has no `.git`, and no files to list.
      local link = ("%s/%s/.git"):format(root, path)
      if files.is_file(link) or files.is_folder(link) then
        list_tracked(root, path .. "/", tracked, submodules)
      end
    end
  end
end

---The untracked files to follow. Their number is limited, so source files come first, where a heap
---of logs cannot crowd them out.
---@param untracked string[]
---@param outputs table<string, true>
---@return string[]
local function worth_following(untracked, outputs)
  local chosen = lists.filter(untracked, snapshot.is_source)
  for _, path in ipairs(untracked) do
    if not snapshot.is_source(path) and not outputs[path] then
      chosen[#chosen + 1] = path
    end
  end
  return lists.first(chosen, MOST_UNTRACKED)
end

---@param fingerprints table<string, ordo.Fingerprint>
---@return string
function snapshot.id_of(fingerprints)
  local parts = {}
  for i, path in ipairs(lists.sorted_keys(fingerprints)) do
    parts[i] = ("%s\0%d\0"):format(path, #fingerprints[path]) .. fingerprints[path]
  end
  return bytes.checksum(table.concat(parts))
end

---Takes a snapshot of the work tree as it is now.
---@param root string
---@param earlier? ordo.Snapshot Spares reading the files that have not been written to since.
---@param outputs? table<string, true> Untracked files that tests write, which are no change.
---@return ordo.Snapshot
function snapshot.take(root, earlier, outputs)
  local taken = { id = "", revision = "", files = {}, stamps = {}, untracked = {} }
  local tracked, submodules = {}, {}
  taken.problem = not process.find "git" and "git is not installed"
    or list_tracked(root, "", tracked, submodules)
  if taken.problem then
    return taken
  end
  taken.revision = snapshot.git(root, { "rev-parse", "-q", "--verify", "HEAD" }).output:match "%x*"
  taken.untracked = list_untracked(root)

  local old_files, old_stamps = earlier and earlier.files or {}, earlier and earlier.stamps or {}
  -- Once the checksums have filled this room, each further file is followed only as a whole.
  local room = MOST_CHECKSUM_BYTES
  local function add(path, is_tracked)
    local stamp, size = file_state.stamp(root .. "/" .. path)
    if not stamp then
      return
    end
    local fingerprint = old_stamps[path] == stamp and old_files[path]
      or read_fingerprint(root .. "/" .. path, size --[[@as integer]])
    if not fingerprint then
      return
    end
    -- Most untracked files are built or logged. Only source, and text that is not empty, counts.
    local is_text = fingerprint:sub(1, 1) == snapshot.BY_LINE
    if is_tracked or is_text and (size > 0 or snapshot.is_source(path)) then
      room = room - #fingerprint
      taken.files[path] = room < 0 and is_text and as_whole(fingerprint) or fingerprint
      taken.stamps[path] = stamp
      taken.is_fresh = taken.is_fresh or old_stamps[path] ~= stamp
    end
  end
  for _, path in ipairs(tracked) do
    add(path, true)
  end
  for _, path in ipairs(worth_following(taken.untracked, outputs or {})) do
    add(path, false)
  end
  for path, commit in pairs(submodules) do
    taken.files[path] = as_whole(commit)
  end
  taken.id = snapshot.id_of(taken.files)
  taken.is_fresh = taken.is_fresh or not earlier or earlier.id ~= taken.id
  return taken
end

---@param root string
---@param revision string
---@param paths string[]
---@return table<string, string> texts Of the paths that the commit has.
local function committed_texts(root, revision, paths)
  local wanted = lists.map(paths, function(path) return revision .. ":./" .. path .. "\n" end)
  local output = snapshot.git(root, { "cat-file", "--batch" }, table.concat(wanted)).output
  -- For each path git writes a header line. Unless that says "missing", so many bytes follow as it
  -- gives, and then a line break.
  local texts, at = {}, 1
  for _, path in ipairs(paths) do
    local header, after = output:match("^([^\n]*)\n()", at)
    local size = header and tonumber(header:match "^%x+ %a+ (%d+)$")
    if size and header:find " blob " then
      texts[path] = output:sub(after, after + size - 1)
    end
    at = size and after + size + 1 or after or at
  end
  return texts
end

---The files in which the work tree differs from a commit.
---@param root string
---@param now ordo.Snapshot
---@param revision string
---@return table<string, string|false>? texts As the commit has them, or false for one that it
---lacks. Nil if git lacks the commit.
function snapshot.differing_from(root, now, revision)
  local differing =
    snapshot.git(root, { "diff", "-z", "--name-only", "--no-renames", "--relative", revision })
  if not differing.ok then
    return nil
  end
  local paths = lists.filter(now.untracked, snapshot.is_source)
  for path in differing.output:gmatch "[^\0]+" do
    -- Git is asked for the texts with a path on each line, so a path cannot have a line break.
    if not path:find "\n" then
      table.insert(paths, path)
    end
  end
  local texts = committed_texts(root, revision, paths)
  for _, path in ipairs(paths) do
    texts[path] = texts[path] or false
  end
  return texts
end

---The fingerprints that a snapshot would have if some of its files had other texts.
---@param state ordo.Snapshot
---@param texts table<string, string|false> By path. False for a file that is not there.
---@return table<string, ordo.Fingerprint>
function snapshot.with_texts(state, texts)
  local fingerprints = {}
  for path, fingerprint in pairs(state.files) do
    fingerprints[path] = fingerprint
  end
  for path, text in pairs(texts) do
    fingerprints[path] = text and snapshot.fingerprint(text) or nil
  end
  return fingerprints
end

---The commit at which the work tree's branch left another.
---@param root string
---@param reference string
---@return string
function snapshot.branch_point(root, reference)
  local found = snapshot.git(root, { "merge-base", "--end-of-options", reference, "HEAD" })
  return found.ok and found.output:match "%x+" or fail("--base %s: git finds no commit that it has "
    .. "in common with HEAD; in CI, fetch that branch with its history", reference)
end

---The untracked files that tests write, such as reports and logs: those that were known already,
---and those that the run has just written to.
---@param root string
---@param before ordo.Snapshot From before the run.
---@param outputs table<string, true> Those that were known already.
---@return string[]
function snapshot.outputs_since(root, before, outputs)
  if before.problem then
    return lists.sorted_keys(outputs)
  end
  local written = lists.filter(list_untracked(root), function(path)
    return not snapshot.is_source(path)
      and (outputs[path] or before.stamps[path] ~= file_state.stamp(root .. "/" .. path))
  end)
  return lists.first(written, MOST_UNTRACKED)
end

return snapshot
