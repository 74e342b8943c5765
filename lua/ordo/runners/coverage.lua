---The recorded coverage of the tests that are about to run, with its lines where they stand now.
local builder = require "ordo.core.matrix".builder
local changes = require "ordo.runners.changes"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix

local coverage = {}

-- The share of the tests that may lack coverage, or have it stale, without it mattering.
local STRAGGLERS = 0.1
-- Coverage is stale once this many lines have changed since, not counting the present change.
local STALE_LINES = 300
-- How far to look for a covered line when a changed one is new, or is no statement.
local NEARBY_LINES = 6

---A recording, as far as it is the newest of some tests.
---@class ordo.RecordingInUse
---@field recording ordo.Recording
---@field test_of table<integer, integer> For a row of the recording, the test that it stands for.
---@field count integer How many such rows there are.

---@param suite ordo.StoredSuite
---@param tests string[]
---@return ordo.RecordingInUse[]
function coverage.newest(suite, tests)
  local recordings, in_use = suite:recordings(), {}
  local unmeasured = recordings[1] and lists.positions(tests) or {}
  for _, recording in ipairs(recordings) do
    local test_of, count = {}, 0
    for row, name in ipairs(recording.tests) do
      if unmeasured[name] then
        test_of[row], unmeasured[name], count = unmeasured[name], nil, count + 1
      end
    end
    if count > 0 then
      in_use[#in_use + 1] = { recording = recording, test_of = test_of, count = count }
    end
  end
  return in_use
end

---@param path string
---@return string
local function extension(path)
  return path:match "%.[^./]*$" or ""
end

---How the files of a recording have changed since it was made.
---@param recording ordo.Recording
---@param now ordo.Snapshot
---@return ordo.FileChange[]
local function changes_since(recording, now)
  if not recording.changed_since then
    local old, new, gone_kinds = {}, {}, {}
    for _, file in pairs(recording.files) do
      if file.fingerprint and not now.problem then
        old[file.path], new[file.path] = file.fingerprint, now.files[file.path]
        gone_kinds[extension(file.path)] = gone_kinds[extension(file.path)] or not new[file.path]
      end
    end
    -- A file that is gone may have been renamed, to any other of its kind.
    for path, fingerprint in pairs(now.files) do
      new[path] = gone_kinds[extension(path)] and fingerprint or new[path]
    end
    recording.changed_since = lists.filter(changes.between(old, new), function(file)
      return old[file.old_path]
    end)
  end
  return recording.changed_since
end

---Whether so much coverage is missing or stale that the run should record it.
---@param in_use ordo.RecordingInUse[]
---@param tests integer How many should have coverage.
---@param now ordo.Snapshot
---@param changed ordo.FileChange[]
---@return boolean
function coverage.is_wanted(in_use, tests, now, changed)
  local fresh = 0
  for _, part in ipairs(in_use) do
    local lines = changes.count_lines(changes_since(part.recording, now))
    if lines - changes.count_lines(changed) < STALE_LINES then
      fresh = fresh + part.count
    end
  end
  return tests - fresh > tests * STRAGGLERS
end

---The files of a recording by the paths that they have now, each with its lines followed.
---@param recording ordo.Recording
---@param now ordo.Snapshot
---@return table<string, { first: integer, lines: integer[] }>
local function followed_files(recording, now)
  local change_of, followed = {}, {}
  for _, change in ipairs(changes_since(recording, now)) do
    change_of[change.old_path] = change
  end
  for name, file in pairs(recording.files) do
    local change = change_of[file.path]
    local lines = change and changes.follow(change.hunks, file.lines) or file.lines
    followed[change and change.path or file.path or name] = { first = file.first, lines = lines }
  end
  return followed
end

---For each hunk the units on its lines, or else the nearest on each side. Then the whole file.
---@param file { first: integer, lines: integer[] }
---@param hunks ordo.Hunk[]
---@param groups integer[][] Gets them.
local function add_units_of_hunks(file, hunks, groups)
  local lines, at = file.lines, 1
  for _, hunk in ipairs(hunks) do
    local first, last = changes.new_lines(hunk)
    while lines[at] and lines[at] < first do
      at = at + 1
    end
    local units, after = {}, at
    while lines[after] and lines[after] <= last do
      units[#units + 1], after = file.first + after - 1, after + 1
    end
    if not units[1] then
      for _, beside in ipairs { at - 1, at } do
        local line = lines[beside]
        if line and line >= first - NEARBY_LINES and line <= last + NEARBY_LINES then
          units[#units + 1] = file.first + beside - 1
        end
      end
    end
    groups[#groups + 1] = units
  end
  groups[#groups + 1] = lists.map(lists.range(#lines), function(i) return file.first + i - 1 end)
end

---Puts the rows of several recordings into one matrix.
---@param suite ordo.StoredSuite
---@param in_use ordo.RecordingInUse[]
---@param tests string[]
---@param units string[] May still grow while `groups_of` runs.
---@param groups_of fun(recording: ordo.Recording): integer[][] For each of `units`, the units of
---the recording that it stands for.
---@return ordo.Matrix
local function joined(suite, in_use, tests, units, groups_of)
  local cells = builder()
  for _, part in ipairs(in_use) do
    local recorded = suite:cells(part.recording)
    if recorded then
      local grouped = matrix.group_units(recorded, groups_of(part.recording))
      for row, count in ipairs(grouped:row_counts()) do
        local test = part.test_of[row]
        if test and count > 0 then
          for _, unit in ipairs(grouped:row(row)) do
            cells:add(test, unit)
          end
        end
      end
    end
  end
  return matrix.label(cells:finish(#tests, #units),
    { tests = tests, units = units, unit = "statement" })
end

---A unit for each changed hunk, and one for the rest of its file. A last unit stands for all
---other code, and so tells a test that misses the change from one that was never measured.
---@param changed ordo.FileChange[]
---@return string[]
local function units_of_change(changed)
  local units = {}
  for _, file in ipairs(changed) do
    local last = 0
    for _, hunk in ipairs(file.hunks) do
      local _, last_of_hunk = changes.new_lines(hunk)
      units[#units + 1], last = file.path .. ":" .. hunk.new, last_of_hunk
    end
    units[#units + 1] = file.path .. ":" .. last + 1
  end
  units[#units + 1] = "(unchanged):1"
  return units
end

---Which tests reach which part of a change. It is far smaller than the whole coverage.
---@param known ordo.Known
---@param in_use ordo.RecordingInUse[]
---@param tests string[]
---@param changed ordo.FileChange[]
---@return ordo.Matrix
function coverage.of_change(known, in_use, tests, changed)
  return joined(known.suite, in_use, tests, units_of_change(changed), function(recording)
    local followed, groups, all = followed_files(recording, known.now), {}, 0
    for _, file in ipairs(changed) do
      add_units_of_hunks(followed[file.path] or { first = 1, lines = {} }, file.hunks, groups)
    end
    for _, file in pairs(followed) do
      all = all + #file.lines
    end
    groups[#groups + 1] = lists.range(all)
    return groups
  end)
end

---The same, for a runner that knows which tests depend on which files.
---@param listing ordo.Listing
---@param changed ordo.FileChange[]
---@return ordo.Matrix
function coverage.of_dependencies(listing, changed)
  local units, cells, unit = units_of_change(changed), builder(), 0
  for _, file in ipairs(changed) do
    local dependents = listing.reached_by(file.path)
    for _ = 0, #file.hunks do
      unit = unit + 1
      for _, test in ipairs(dependents) do
        cells:add(test, unit)
      end
    end
  end
  for test = 1, #listing.tests do
    cells:add(test, #units)
  end
  return matrix.label(cells:finish(#listing.tests, #units),
    { tests = listing.tests, units = units, unit = "statement" })
end

---Each test's newest coverage of every line.
---@param suite ordo.StoredSuite
---@param in_use ordo.RecordingInUse[]
---@param tests string[]
---@param now? ordo.Snapshot Without it, files and lines are named as when they were recorded.
---@return ordo.Matrix
function coverage.whole(suite, in_use, tests, now)
  local units, number_of = {}, {}
  return joined(suite, in_use, tests, units, function(recording)
    local by_path = now and followed_files(recording, now) or recording.files
    local groups = lists.map(units, function() return {} end)
    for _, path in ipairs(lists.sorted_keys(by_path)) do
      for i, line in ipairs(by_path[path].lines) do
        local unit = path .. ":" .. line
        if not number_of[unit] then
          units[#units + 1], groups[#units + 1], number_of[unit] = unit, {}, #units + 1
        end
        table.insert(groups[number_of[unit]], by_path[path].first + i - 1)
      end
    end
    return groups
  end)
end

return coverage
