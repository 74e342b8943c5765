---The state of a work tree, and what changed between two states. Nothing is written to `.git`.
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lfs = require "lfs"
local lists = require "ordo.util".lists
local process = require "ordo.util".process

local snapshot = {}

---@class ordo.Snapshot
---@field id string
---@field revision string The commit; empty outside git.
---@field files table<string, string> Those that differ from the commit: the text of source code,
---"" for a file that is gone, and for any other a NUL and a fingerprint, since it may be secret.

---Lines that give way to others. With a count of 0, the line is the one after the gap.
---@alias ordo.Hunk { old: integer, old_count: integer, new: integer, new_count: integer }

---@class ordo.FileChange
---@field path string
---@field old_path string
---@field blocks ordo.Hunk[] Empty if only the file is known to differ.

local SOURCE = lists.set {
  "py", "java", "kt", "scala", "groovy", "go", "c", "h", "cc", "cpp", "cxx", "hpp", "hh",
}
local MOST_FILES, LARGEST_FILE, MOST_TEXT = 2000, 1 << 20, 8 << 20

---@param path string
---@return boolean
local function is_source(path)
  return SOURCE[path:match "%.(%w+)$"] == true
end

---@param root string
---@param arguments string[]
---@param input? string
---@return ordo.ProcessOutcome
local function git(root, arguments, input)
  return process.run({ "git", "--no-optional-locks", table.unpack(arguments) },
    { folder = root, input = input })
end

---@param path string
---@param keeps_text boolean
---@return string
local function contents(path, keeps_text)
  local about = lfs.attributes(path)
  local file <close> = about and about.mode == "file" and io.open(path, "rb") or nil
  if not file then
    return ""
  elseif about.size > LARGEST_FILE then
    return ("\0%d %d"):format(about.size, about.modification)
  end
  local text = file:read "a"
  return keeps_text and text or "\0" .. bytes.checksum(text)
end

---@param root string
---@param prefix string The root's path within the repository.
---@return table<string, string>
local function uncommitted(root, prefix)
  local status = git(root, { "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames",
    "--ignore-submodules", "--", ".", ":!*/site-packages/*" })
  local found, count, size = {}, 0, 0
  for state, path in status.output:gmatch "(..) ([^\0]+)\0" do
    path = path:sub(#prefix + 1)
    -- Other files that git does not track are mostly what the tests leave behind.
    if (state ~= "??" or is_source(path)) and count < MOST_FILES then
      found[path] = contents(root .. "/" .. path, is_source(path) and size < MOST_TEXT)
      count, size = count + 1, size + #found[path]
    end
  end
  return found
end

---@param root string
---@return ordo.Snapshot
function snapshot.take(root)
  local head = process.find "git" and git(root, { "rev-parse", "HEAD", "--show-prefix" })
  if not head or not head.ok then
    return { id = "", revision = "", files = {} }
  end
  local revision, prefix = head.output:match "^(%x+)\n(.-)\n?$"
  local differing, parts = uncommitted(root, prefix), { revision }
  for _, path in ipairs(lists.sorted_keys(differing)) do
    parts[#parts + 1] = path .. "\0" .. bytes.checksum(differing[path])
  end
  return { id = bytes.checksum(table.concat(parts, "\0")), revision = revision, files = differing }
end

---@param root string
---@param state ordo.Snapshot
---@param paths string[]
---@return string[] texts Empty for a file that is not there.
local function texts_in(root, state, paths)
  local wanted = lists.map(paths, function(path) return state.revision .. ":./" .. path .. "\n" end)
  local output = git(root, { "cat-file", "--batch" }, table.concat(wanted)).output
  local texts, at = {}, 1
  for i, path in ipairs(paths) do
    local header, after = output:match("^([^\n]*)\n()", at)
    local size = tonumber((header or fail("git cannot show %s", path)):match "^%x+ %a+ (%d+)$")
    texts[i] = state.files[path] or size and output:sub(after, after + size - 1) or ""
    at = size and after + size + 1 or after
  end
  return texts
end

---@param start string
---@param count string
---@return integer line
---@return integer count
local function range_of(start, count)
  local lines = math.tointeger(tonumber(count)) or 1
  return math.tointeger(tonumber(start)) + (lines == 0 and 1 or 0), lines
end

---With no lines of context, each header of a hunk is a block.
---@param diff string The file.
---@param paths string[] What the numbered copies stand for.
---@return ordo.FileChange[]
local function read_blocks(diff, paths)
  local changes = {}
  for line in io.lines(diff) do
    local from, to = line:match "^diff %-%-git %S-(%d+) %S-(%d+)$"
    local old, old_count, new, new_count = line:match "^@@ %-(%d+),?(%d*) %+(%d+),?(%d*)"
    if from then
      table.insert(changes,
        { old_path = paths[tonumber(from)], path = paths[tonumber(to)], blocks = {} })
    elseif old then
      local block = {}
      block.old, block.old_count = range_of(old, old_count)
      block.new, block.new_count = range_of(new, new_count)
      table.insert(changes[#changes].blocks, block)
    end
  end
  return changes
end

---Git compares two folders of copies, which are numbered so that no name needs quoting.
---@param root string
---@param states { old: ordo.Snapshot, new: ordo.Snapshot }
---@param paths string[]
---@param scratch string
---@return ordo.FileChange[]
local function line_changes(root, states, paths, scratch)
  local folder = scratch .. "/diff"
  files.remove(folder)
  for side, state in pairs(states) do
    files.make_folder(folder .. "/" .. side)
    for number, text in ipairs(texts_in(root, state, paths)) do
      if text ~= "" then
        local file <close> = files.open(("%s/%s/%d"):format(folder, side, number), "wb")
        file:write(text:find "^\0" and text:sub(2) or text)
      end
    end
  end
  local diff = git(folder, { "diff", "--no-index", "--no-color", "--no-ext-diff", "--no-textconv",
    "--text", "--ignore-cr-at-eol", "-U0", "--inter-hunk-context=0", "-M",
    "--src-prefix=a/", "--dst-prefix=b/",
    "--output=changes.diff", "old", "new" })
  if diff.code > 1 then
    fail("git diff failed: %s", diff.errors)
  end
  return read_blocks(folder .. "/changes.diff", paths)
end

---What changed from one snapshot to another.
---@param root string
---@param old ordo.Snapshot
---@param new ordo.Snapshot
---@param scratch string A folder to work in.
---@return ordo.FileChange[]? changes Nil if git lacks the old commit, as a shallow clone may.
function snapshot.compare(root, old, new, scratch)
  if old.id == new.id or old.revision == "" or new.revision == "" then
    return {}
  end
  local differing = {}
  if old.revision ~= new.revision then
    local committed = old.revision:find "^%x+$" and git(root,
      { "diff-tree", "-r", "-z", "--name-only", "--relative", old.revision, new.revision })
    if not committed or not committed.ok then
      return nil
    end
    for path in committed.output:gmatch "[^\0]+" do
      differing[path] = true
    end
  end
  for _, state in ipairs { old, new } do
    for path in pairs(state.files) do
      differing[path] = old.files[path] ~= new.files[path] or nil
    end
  end

  local sources, others = {}, {}
  for _, path in ipairs(lists.sorted_keys(differing)) do
    if is_source(path) and #sources < MOST_FILES and not path:find "\n" then
      sources[#sources + 1] = path
    else
      others[#others + 1] = { path = path, old_path = path, blocks = {} }
    end
  end
  local changes = sources[1] and line_changes(root, { old = old, new = new }, sources, scratch)
    or {}
  return table.move(others, 1, #others, #changes + 1, changes)
end

---Where an old line stands now. One that was replaced stands among the lines that replaced it.
---@param blocks ordo.Hunk[]
---@param line integer
---@return integer
function snapshot.follow(blocks, line)
  local shift = 0
  for _, block in ipairs(blocks) do
    if line < block.old then
      break
    elseif line < block.old + block.old_count then
      return block.new + math.max(math.min(line - block.old, block.new_count - 1), 0)
    end
    shift = shift + block.new_count - block.old_count
  end
  return line + shift
end

return snapshot
