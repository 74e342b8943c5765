---A unified diff, or a series of them, as the files and lines that changed.
local changes = require "ordo.data".change
local diff_paths = require "ordo.read.diff_paths"
local lists = require "ordo.util".lists
local names = require "ordo.data".names

local OTHER = { old = "new", new = "old" }
local SIDE_OF = { ["-"] = "old", ["+"] = "new" }
local GRAPH_START = "^%*[ .-]* %l* ?%x%x%x%x%x%x%x"

---Lines that are taken out or put in together: on each side the first, and how many.
---@alias ordo.DiffBlock table<"old"|"new", { first: integer, count: integer }>

---What one commit does to one file.
---@class ordo.FilePatch
---@field old? string Its path, on a side where it exists.
---@field new? string
---@field blobs { old: string?, new: string? } Git's hashes of its contents.
---@field blocks ordo.DiffBlock[]
---@field copied? boolean
---@field awaits_paths? boolean It has git's header, and as yet no `---` and `+++`.

---@param input ordo.Source
---@param next_line fun(): string?, integer
---@param header string
---@param blocks ordo.DiffBlock[] Added to.
local function read_hunk(input, next_line, header, blocks)
  local line, left, block = {}, {}, nil
  for side, pattern in pairs { old = "^@@ %-(%d+),?(%d*)", new = " %+(%d+),?(%d*)" } do
    local start, count = header:match(pattern)
    left[side] = tonumber(count) or 1
    line[side] = (math.tointeger(tonumber(start)) or 0) + (left[side] == 0 and 1 or 0)
  end
  local function advance(side) line[side], left[side] = line[side] + 1, left[side] - 1 end
  while left.old > 0 or left.new > 0 do
    local text, number = next_line()
    local mark = text and text:sub(1, 1) or "end"
    local side = SIDE_OF[mark]
    if mark == " " or mark == "" then
      block = nil
      advance "old"
      advance "new"
    elseif side then
      if not block then
        block = { old = { first = line.old, count = 0 }, new = { first = line.new, count = 0 } }
        blocks[#blocks + 1] = block
      end
      block[side].count = block[side].count + 1
      advance(side)
    elseif mark ~= "\\" then
      input:fail(number, "the hunk '%s' ends early; is the diff cut short?",
        header:match "^@@[^@]*@?@?")
    end
  end
end

---Takes in a line of those that git writes between `diff --git` and `---`.
---@param patch ordo.FilePatch
---@param line string
local function read_git_header(patch, line)
  local verb, direction, path = line:match "^(%l+) (%l+) (.*)$"
  if (verb == "rename" or verb == "copy") and (direction == "from" or direction == "to") then
    patch[direction == "from" and "old" or "new"] = names.path(diff_paths.unquoted(path) or "")
    patch.copied = verb == "copy"
  elseif direction == "file" and (verb == "new" or verb == "deleted") then
    patch[verb == "new" and "old" or "new"] = nil
  elseif line:find "^index %x+%.%.%x+" then
    patch.blobs.old, patch.blobs.new = line:match "(%x+)%.%.(%x+)"
  end
end

---The lines without what `git log --graph` draws beside them. A commit's first line has a star in
---the drawing, and shows how wide that is for the others.
---@param input ordo.Source
---@return fun(): string?, integer
local function lines_without_graph(input)
  local next_line, width = input:lines(), 0
  if not input.head:find(GRAPH_START) then
    return next_line
  end
  return function()
    local line, number = next_line()
    local star, text = (line or ""):match "^[|\\/_ ]*()%*[|\\/_ .-]*()"
    -- A star further right belongs to a message or to code.
    width = star and star <= width + 1 and text - 1 or width
    return line and line:sub(width + 1), number
  end
end

---@param input ordo.Source
---@return ordo.FilePatch[]
local function read_patches(input)
  local next_line, patches, previous = lines_without_graph(input), {}, ""
  local function start(old, new)
    patches[#patches + 1] = { old = old, new = new, blobs = {}, blocks = {} }
    return patches[#patches]
  end
  for line, number in next_line do
    local patch = patches[#patches]
    if line:find "^diff %-%-git " then
      local path = diff_paths.of_git(line:sub(12))
      start(path, path).awaits_paths = true
    elseif line:find "^%+%+%+ " and previous:find "^%-%-%- " then
      local old, new = diff_paths.unquoted(previous:sub(5)), diff_paths.unquoted(line:sub(5))
      patch = patch and patch.awaits_paths and patch or start()
      if not (patch.old or patch.new) then
        patch.old, patch.new = diff_paths.of_plain(old, new)
      end
      patch.old, patch.new, patch.awaits_paths = old and patch.old, new and patch.new, false
    elseif line:find "^@@ %-%d+,?%d* %+%d" then
      if not patch then
        input:fail(number, "the hunk has no '---' and '+++' lines above it")
      end
      read_hunk(input, next_line, line, patch.blocks)
    elseif line:find "^@@@+ %-%d" then
      input:fail(number, "this is a combined diff; use 'git diff A B' for two revisions")
    elseif patch and patch.awaits_paths then
      read_git_header(patch, line)
      -- A commit's message may follow, after an empty line.
      patch.awaits_paths = line ~= ""
    end
    previous = line
  end
  return patches
end

---`git log` starts with the newest commit, and mailed patches with the oldest. The hashes of a file
---that changes twice show if the order was reversed.
---@param input ordo.Source
---@param patches ordo.FilePatch[]
---@return "old"|"new" side The version that the first patch is next to.
local function first_side(input, patches)
  local last = {}
  for _, patch in ipairs(patches) do
    local path = patch.new or patch.old or ""
    local before, blobs = last[path] or {}, patch.blobs
    if blobs.old and (before.new == blobs.old) ~= (before.old == blobs.new) then
      return before.new == blobs.old and "old" or "new"
    end
    last[path] = blobs
  end
  local head = input.head
  local is_log = head:find "^commit %x" or head:find "^%x%x%x%x%x%x%x+ " or head:find(GRAPH_START)
  return is_log and "new" or "old"
end

---Where a line of a patch's other side is on this side. A line that the patch brought stands for
---what it replaced, or for the two lines between which it came.
---@param blocks ordo.DiffBlock[]
---@param side "old"|"new"
---@param line integer
---@return integer first
---@return integer last
local function traced(blocks, side, line)
  -- A binary search finds the last block that starts at the line or before it.
  local low, high = 0, #blocks
  while low < high do
    local middle = (low + high + 1) // 2
    if blocks[middle][OTHER[side]].first <= line then low = middle else high = middle - 1 end
  end
  if low == 0 then
    return line, line
  end
  local own, other = blocks[low][side], blocks[low][OTHER[side]]
  local past = line - (other.first + other.count)
  if past >= 0 then
    return own.first + own.count + past, own.first + own.count + past
  elseif own.count == 0 then
    return math.max(own.first - 1, 1), own.first
  end
  return own.first, own.first + own.count - 1
end

---A file of the chosen version, followed through the commits that lead away from it.
---@class ordo.ChangedFile
---@field path string
---@field exists boolean
---@field steps ordo.DiffBlock[][] Of the patches so far.
---@field spans integer[][] First and last lines.

---Lines that exist only on the other side are charged to the two between which they stand.
---@param file ordo.ChangedFile
---@param blocks ordo.DiffBlock[]
---@param side "old"|"new"
local function add_spans(file, blocks, side)
  for _, block in ipairs(blocks) do
    local own = block[side]
    local first = own.count == 0 and math.max(own.first - 1, 1) or own.first
    local last = own.first + math.max(own.count - 1, 0)
    for step = #file.steps, 1, -1 do
      first = traced(file.steps[step], side, first)
      local _, traced_last = traced(file.steps[step], side, last)
      last = traced_last
    end
    table.insert(file.spans, { first, last })
  end
  table.insert(file.steps, blocks)
end

---@param patches ordo.FilePatch[] From the chosen version outwards.
---@param side "old"|"new"
---@return table<ordo.FilePatch, ordo.ChangedFile>
local function follow(patches, side)
  local by_path, file_of = {}, {}
  for _, patch in ipairs(patches) do
    local near, far = patch[side], patch[OTHER[side]]
    if patch.copied and side == "old" then
      near = nil
    end
    local file = by_path[near]
      or { path = near or far, exists = near ~= nil, steps = {}, spans = {} }
    add_spans(file, patch.blocks, side)
    by_path[near or false], file_of[patch] = nil, file
    if far and not (patch.copied and side == "new") then
      by_path[far] = file
    end
  end
  return file_of
end

---@param places ordo.Place[] Added to.
---@param file ordo.ChangedFile
local function add_places(places, file)
  table.sort(file.spans, function(a, b) return a[1] < b[1] end)
  local place
  for _, span in ipairs(file.spans) do
    if place and span[1] <= place.last_line + 1 then
      place.last_line = math.max(place.last_line, span[2])
    else
      place = { path = file.path, line = span[1], last_line = span[2] }
      places[#places + 1] = place
    end
  end
end

---@type ordo.Format
local format = {
  holds = "change",

  recognises = function(input)
    local head = "\n" .. input.head
    return head:find "\n%+%+%+ [^\n]*\n@@ %-%d" ~= nil or head:find "\ndiff %-%-git " ~= nil
      or input.head:find(GRAPH_START) ~= nil and head:find "\n[| ]+diff %-%-git " ~= nil
  end,

  read = function(input, options)
    local side = options.side or "new"
    local patches = lists.filter(read_patches(input), function(patch)
      return patch.old or patch.new
    end)
    if not patches[1] and input.head:find "%S" then
      input:fail(nil, "expected a unified diff, as from 'git diff' or 'diff -u'")
    end
    local outwards, in_order = {}, first_side(input, patches) == side
    for i = 1, #patches do
      outwards[i] = patches[in_order and i or #patches + 1 - i]
    end
    local file_of = follow(outwards, side)

    local change, seen = changes.new { classes = {}, methods = {}, places = {} }, {}
    for _, file in ipairs(lists.pick(file_of, patches)) do
      if not seen[file.path] then
        table.insert(change.classes, file.path)
      end
      if file.exists and not seen[file] then
        add_places(change.places, file)
      end
      seen[file], seen[file.path] = true, true
    end
    return change, { files = #change.classes, places = #change.places }
  end,
}

return format
