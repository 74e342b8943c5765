---What changed between two sets of files, of which only the lines' checksums are known.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local snapshot = require "ordo.runners.snapshot"

local changes = {}

---`old_count` lines from line `old` on, which `new_count` lines from line `new` on have replaced.
---Where a count is 0, its line is the first after the gap.
---@alias ordo.Hunk { old: integer, old_count: integer, new: integer, new_count: integer }

---@class ordo.FileChange
---@field path string
---@field old_path string
---@field hunks ordo.Hunk[] Empty if only the file is known to differ.

local MOST_FILES_BY_LINE = 2000

---@param checksum string
---@return string
local function as_line(checksum)
  return ("%02x%02x\n"):format(checksum:byte(1, 2))
end

---Reads one side of a hunk's header. Git leaves out a count of 1, and for a count of 0 it names the
---line before the gap.
---@param start string
---@param count string
---@return integer line
---@return integer count
local function range_of(start, count)
  local lines = math.tointeger(tonumber(count)) or 1
  return math.tointeger(tonumber(start)) + (lines == 0 and 1 or 0), lines
end

---@param diff string With no lines of context, so that the headers say all.
---@param paths string[] What the numbered copies stand for.
---@return ordo.FileChange[]
local function read_hunks(diff, paths)
  local found = {}
  -- Only the lines that start with "diff" or "@@" matter.
  for line in diff:gmatch "%f[^\n\0][d@][^\n]*" do
    local from, to = line:match "^diff %-%-git %S-(%d+) %S-(%d+)$"
    local old, old_count, new, new_count = line:match "^@@ %-(%d+),?(%d*) %+(%d+),?(%d*)"
    if from then
      table.insert(found,
        { old_path = paths[tonumber(from)], path = paths[tonumber(to)], hunks = {} })
    elseif old then
      local hunk = {}
      hunk.old, hunk.old_count = range_of(old, old_count)
      hunk.new, hunk.new_count = range_of(new, new_count)
      table.insert(found[#found].hunks, hunk)
    end
  end
  return found
end

---Writes the old and the new files into two folders, with a checksum in the place of each line, and
---has git compare them. Git also finds the files that were renamed. The copies are named by their
---numbers in `paths`, so that no name needs quoting.
---@param sides table<"old"|"new", table<string, ordo.Fingerprint>>
---@param paths string[]
---@return ordo.FileChange[]
local function line_changes(sides, paths)
  local scratch <close> = files.scratch()
  for side, fingerprints in pairs(sides) do
    files.make_folder(scratch.path .. "/" .. side)
    for number, path in ipairs(paths) do
      if fingerprints[path] then
        local file <close> = files.open(("%s/%s/%d"):format(scratch.path, side, number), "wb")
        assert(file:write((fingerprints[path]:sub(2):gsub("..", as_line))))
        assert(file:flush())
      end
    end
  end
  local diff = snapshot.git(scratch.path, { "diff", "--no-index", "--no-color", "--no-ext-diff",
    "--no-textconv", "--text", "-U0", "--inter-hunk-context=0", "-M", "--src-prefix=a/",
    "--dst-prefix=b/", "old", "new" })
  if diff.code > 1 then
    fail("git diff failed: %s", diff.errors)
  end
  return read_hunks(diff.output, paths)
end

---Whether a file can be compared line by line. A missing file can: it has no lines.
---@param fingerprint? ordo.Fingerprint
---@return boolean
local function has_lines(fingerprint)
  return not fingerprint or fingerprint:sub(1, 1) == snapshot.BY_LINE
end

---@param old table<string, ordo.Fingerprint>
---@param new table<string, ordo.Fingerprint>
---@return ordo.FileChange[]
function changes.between(old, new)
  local differing = {}
  for _, side in ipairs { old, new } do
    for path in pairs(side) do
      if old[path] ~= new[path] then
        differing[path] = true
      end
    end
  end
  local by_line, whole = {}, {}
  for _, path in ipairs(lists.sorted_keys(differing)) do
    if has_lines(old[path]) and has_lines(new[path]) and #by_line < MOST_FILES_BY_LINE then
      by_line[#by_line + 1] = path
    else
      whole[#whole + 1] = { path = path, old_path = path, hunks = {} }
    end
  end
  if #by_line == 0 then
    return whole
  end
  return lists.extend(line_changes({ old = old, new = new }, by_line), whole)
end

---Where old lines stand now. One that was replaced stands among the lines that replaced it.
---@param hunks ordo.Hunk[]
---@param lines integer[] In rising order.
---@return integer[]
function changes.follow(hunks, lines)
  local moved, next_hunk, shift = {}, 1, 0
  for i, line in ipairs(lines) do
    local hunk = hunks[next_hunk]
    while hunk and line >= hunk.old + hunk.old_count do
      shift, next_hunk = shift + hunk.new_count - hunk.old_count, next_hunk + 1
      hunk = hunks[next_hunk]
    end
    if hunk and line >= hunk.old then
      moved[i] = hunk.new + math.max(math.min(line - hunk.old, hunk.new_count - 1), 0)
    else
      moved[i] = line + shift
    end
  end
  return moved
end

---The lines that a hunk has in the new file. For a deletion, that is the line after the gap.
---@param hunk ordo.Hunk
---@return integer first
---@return integer last
function changes.new_lines(hunk)
  return hunk.new, hunk.new + math.max(hunk.new_count - 1, 0)
end

---@param changed ordo.FileChange[]
---@return integer
function changes.count_lines(changed)
  local count = 0
  for _, file in ipairs(changed) do
    for _, hunk in ipairs(file.hunks) do
      count = count + math.max(hunk.old_count, hunk.new_count)
    end
  end
  return count
end

---The change as a technique takes it.
---@param changed ordo.FileChange[]
---@return ordo.SubjectChange
function changes.for_subject(changed)
  local change = { classes = {}, methods = {}, places = {} }
  for i, file in ipairs(changed) do
    change.classes[i] = file.path
    for _, hunk in ipairs(file.hunks) do
      local first, last = changes.new_lines(hunk)
      table.insert(change.places, { path = file.path, line = first, last_line = last })
    end
  end
  return change
end

return changes
