---What is known before a run, as a technique takes it: history, the change, and who reaches it.
local builder = require "ordo.core.matrix".builder
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local say = require "ordo.util".say
local snapshot = require "ordo.runners.snapshot"

local evidence = {}

-- The share of the tests that may lack coverage, or lag behind the last run, without it mattering.
local STRAGGLERS = 0.1
-- Coverage is stale once this many lines have changed since, not counting the present change.
local STALE_LINES = 300
-- How far to look for a covered line when a changed one is new, or is no statement.
local NEARBY_LINES = 6

---@class ordo.Evidence
---@field history ordo.History
---@field runs ordo.StoredRun[]
---@field recordings ordo.Recording[]
---@field pins string[]
---@field now ordo.Snapshot
---@field private suite ordo.StoredSuite
---@field private root string
---@field private scratch string
---@field private compared table<string, ordo.FileChange[]>
---@field private lacks_commit? boolean
local Evidence = {}
Evidence.__index = Evidence

---@param suite ordo.StoredSuite
---@param root string
---@param scratch string
---@return ordo.Evidence
function evidence.load(suite, root, scratch)
  local history, runs = suite:history(true)
  return setmetatable({
    suite = suite, root = root, scratch = scratch, history = history, runs = runs, compared = {},
    recordings = suite:recordings(), pins = suite:pins(), now = snapshot.take(root),
  }, Evidence)
end

---@param id string A stored snapshot.
---@return ordo.FileChange[]
function Evidence:changes_since(id)
  if not self.compared[id] then
    local old = self.suite.store:snapshot(id)
    local changes = snapshot.compare(self.root, old, self.now, self.scratch)
    if not changes and not self.lacks_commit then
      self.lacks_commit = true
      say.warning("git lacks the recorded commit %s, so the change is unknown; in CI, fetch the "
        .. "whole history", old.revision:sub(1, 12))
    end
    self.compared[id] = changes or {}
  end
  return self.compared[id]
end

---The change that the tests have not yet been run on. A run that stopped early does not count.
---@param past ordo.History Selected for the tests.
---@return ordo.FileChange[]
function Evidence:untested_changes(past)
  local tests_last_in, known = {}, 0
  for _, build in ipairs(past:latest "ran") do
    if build > 0 then
      tests_last_in[build], known = (tests_last_in[build] or 0) + 1, known + 1
    end
  end
  local behind = 0
  for build, run in ipairs(self.runs) do
    behind = behind + (tests_last_in[build] or 0)
    if behind > known * STRAGGLERS then
      return self:changes_since(run.snapshot)
    end
  end
  return {}
end

---@param block ordo.Hunk
---@return integer first
---@return integer last
local function lines_of(block)
  return block.new, block.new + math.max(block.new_count - 1, 0)
end

---@param changes ordo.FileChange[]
---@return ordo.SubjectChange
function evidence.change(changes)
  local change = { classes = {}, places = {} }
  for i, file in ipairs(changes) do
    change.classes[i] = file.path
    for _, block in ipairs(file.blocks) do
      local first, last = lines_of(block)
      table.insert(change.places, { path = file.path, line = first, last_line = last })
    end
  end
  return change
end

---The recordings that are the newest of some of the tests, each with those tests.
---@param tests string[]
---@return { recording: ordo.Recording, test_of: table<integer, integer>, count: integer }[]
function Evidence:newest_coverage(tests)
  local unmeasured, found = self.recordings[1] and lists.positions(tests), {}
  for _, recording in ipairs(self.recordings) do
    local test_of, count = {}, 0
    for row, name in ipairs(recording.tests) do
      if unmeasured[name] then
        test_of[row], unmeasured[name], count = unmeasured[name], nil, count + 1
      end
    end
    found[#found + 1] = count > 0 and { recording = recording, test_of = test_of, count = count }
      or nil
  end
  return found
end

---@param changes ordo.FileChange[]
---@return integer
local function count_lines(changes)
  local count = 0
  for _, file in ipairs(changes) do
    for _, block in ipairs(file.blocks) do
      count = count + math.max(block.old_count, block.new_count)
    end
  end
  return count
end

---Whether so much coverage is missing or stale that the run should record it.
---@param measured table[] From `newest_coverage`.
---@param tests integer
---@param changes ordo.FileChange[]
---@return boolean
function Evidence:wants_coverage(measured, tests, changes)
  local fresh = 0
  for _, part in ipairs(measured) do
    local drift = count_lines(self:changes_since(part.recording.snapshot)) - count_lines(changes)
    if drift < STALE_LINES then
      fresh = fresh + part.count
    end
  end
  return tests - fresh > tests * STRAGGLERS
end

---A file's entry in a recording. The JVM knows only the end of its path, from the package on.
---@param index table<string, table>
---@param path? string
---@return table?
local function entry_of(index, path)
  while path and not index[path] do
    path = not path:find "%.py$" and path:match "/(.*)" or nil
  end
  return index[path]
end

---The units on a block's lines, or else the nearest on each side.
---@param first_unit integer
---@param lines integer[] Where each unit of the file stands now, in rising order.
---@param block ordo.Hunk
---@return integer[]
local function units_at(first_unit, lines, block)
  local first, last = lines_of(block)
  local inside, beside = {}, {}
  for i, line in ipairs(lines) do
    if line > last then
      beside[#beside + 1] = line <= last + NEARBY_LINES and first_unit + i - 1 or nil
      break
    elseif line >= first then
      inside[#inside + 1] = first_unit + i - 1
    elseif line >= first - NEARBY_LINES then
      beside[1] = first_unit + i - 1
    end
  end
  return inside[1] and inside or beside
end

---For each unit that `reach` makes, the units of one recording that it stands for.
---@param index table<string, table>
---@param since ordo.FileChange[] The change since the recording.
---@param changes ordo.FileChange[]
---@return integer[][]
local function unit_groups(index, since, changes)
  local moved, groups = {}, {}
  for _, file in ipairs(since) do
    moved[file.path] = file
  end
  for _, file in ipairs(changes) do
    local move = moved[file.path] or { old_path = file.path, blocks = {} }
    local entry = entry_of(index, move.old_path) or { first = 1, lines = {} }
    local lines =
      lists.map(entry.lines, function(line) return snapshot.follow(move.blocks, line) end)
    for _, block in ipairs(file.blocks) do
      groups[#groups + 1] = units_at(entry.first, lines, block)
    end
    groups[#groups + 1] = lists.map(lists.range(#lines), function(i) return entry.first + i - 1 end)
  end
  return groups
end

---Which tests reach the change: a unit for each changed block, and one for the rest of its file.
---A last unit stands for all other code, and so marks the tests that have been measured.
---@param measured table[] From `newest_coverage`.
---@param tests string[]
---@param changes ordo.FileChange[]
---@return ordo.Matrix
function Evidence:reach(measured, tests, changes)
  local units, cells = {}, builder()
  for _, file in ipairs(changes) do
    local last = 0
    for _, block in ipairs(file.blocks) do
      units[#units + 1], last = file.path .. ":" .. block.new, select(2, lines_of(block))
    end
    units[#units + 1] = file.path .. ":" .. last + 1
  end
  units[#units + 1] = "(unchanged):1"
  for _, part in ipairs(measured) do
    local recorded, index = self.suite:coverage(part.recording)
    if recorded and index then
      local since = self:changes_since(part.recording.snapshot)
      local grouped = matrix.group_units(recorded, unit_groups(index, since, changes))
      for row = 1, #part.recording.tests do
        if part.test_of[row] then
          cells:add(part.test_of[row], #units)
        end
      end
      for unit = 1, #units - 1 do
        for _, row in ipairs(grouped:column(unit)) do
          if part.test_of[row] then
            cells:add(part.test_of[row], unit)
          end
        end
      end
    end
  end
  return matrix.label(cells:finish(#tests, #units),
    { tests = tests, units = units, unit = "statement" })
end

return evidence
