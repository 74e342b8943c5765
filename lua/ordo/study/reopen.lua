-- The way back from a row of results to the subject and the cell that made it.
local cell = require "ordo.study.cell"
local corpus = require "ordo.subject".corpus
local fail = require "ordo.util".fail
local frame = require "ordo.results".frame
local grids = require "ordo.study.grid"
local lists = require "ordo.util".lists
local lookup = require "ordo.data".lookup
local origins = require "ordo.subject".origins
local tabulate = require "ordo.study.tabulate"

local reopen = {}

---@class ordo.Results
local Results = frame.Results

---@class ordo.FinishedStudy
---@field about table What its results record.
---@field study ordo.StudyOptions
---@field grid ordo.Grid

---The studies of this process, whose functions and subjects are still at hand. The latest is first.
---@type ordo.FinishedStudy[]
local finished = {}

---@param results ordo.Results
---@param study ordo.StudyOptions
---@param grid ordo.Grid
function reopen.remember(results, study, grid)
  table.insert(finished, 1, { about = results._about, study = study, grid = grid })
end

---The study that made some results. Those loaded from a file find it if it has run here too.
---@param results ordo.Results
---@return ordo.FinishedStudy?
local function study_behind(results)
  local about = results._about or {}
  local function is_same(each)
    return about.script and each.about.script == about.script and each.about.study == about.study
      and each.about.corpus == about.corpus and each.about.seed == about.seed
  end
  return lists.find(finished, function(each) return each.about == about end)
    or lists.find(finished, is_same)
end

---@param results ordo.Results
---@param row integer|ordo.Row
---@return ordo.Row
local function row_of(results, row)
  frame.check(results, "what is opened")
  if type(row) == "table" then
    return row
  elseif #results == 0 then
    fail("there is no row to open: %s", frame.why_empty(results))
  end
  return results[lookup.position(#results, row, "row")]
end

---@param list table[] Subjects, or their origins.
---@param row ordo.Row
---@return table?
local function named_by(list, row)
  if not (row.project and row.version) then
    fail "the row names no subject, since it has no project and version (is it a mean of several?)"
  end
  return lists.find(list, function(each)
    return each.project == row.project and each.version == tostring(row.version)
  end)
end

---@param about table
---@param row ordo.Row
---@param given? string|string[]|ordo.Corpus
---@return ordo.Subject
local function stored_subject(about, row, given)
  local origin = named_by(about.origins or {}, row)
    or { project = row.project, version = tostring(row.version) }
  local place = given or origin.corpus or (about.options or {}).corpus
  if not place then
    fail("these results do not say which corpus %s %s is from; give it, as in open(1, \"%s\")",
      origin.project, origin.version, corpus.bundled()[1] or "FOLDER")
  end
  if type(place) == "table" and type(place[1]) == "table" then
    return origins.reopen(origin, place --[[@as ordo.Corpus]])
  end
  return origins.reopen(origin, corpus.open(place --[[@as string]]))
end

---The part of a study's grid that agrees with a row: one cell, or several if the row lacks an axis.
---@param grid ordo.Grid
---@param row ordo.Row
---@return ordo.Grid
local function cells_of(grid, row)
  local subjects, axes = nil, {}
  if grid.has_subjects then
    subjects = { named_by(grid.subjects, row)
      or fail("the study has no subject %s %s", row.project, row.version) }
  end
  for _, axis in ipairs(grid.axes) do
    axes[axis.name] = axis.values
    if row[axis.name] ~= nil then
      local position = lists.positions(axis.labels)[row[axis.name]]
        or fail("the study's axis '%s' has no value %s", axis.name, tostring(row[axis.name]))
      axes[axis.name] = { axis.values[position] }
    end
  end
  return grids.new(subjects, axes)
end

---The one cell's values, or those that several cells share.
---@param grid ordo.Grid
---@return table<string, any>
local function shared_values(grid)
  local values = {}
  for _, axis in ipairs(grid.axes) do
    if #axis.values == 1 then
      values[axis.name] = axis.values[1]
    end
  end
  return values
end

---The subject and the cell behind a row, to work on them by hand:
---`subject, cell, rng = results:open(3)`.
---@param row integer|ordo.Row Its number, or the row itself.
---@param from? string|string[]|ordo.Corpus The corpus, if it has moved or no study made the table.
---@return ordo.Subject? subject As the study was given it. Nil if the study had none.
---@return table<string, any> cell The values of the axes that the row has. In results from a file,
---a value that was a table is its name.
---@return ordo.Rng? rng The cell's generator, if the row has every axis.
function Results:open(row, from)
  row = row_of(self, row)
  local about, behind = self._about or {}, not from and study_behind(self)
  if behind then
    local grid = cells_of(behind.grid, row)
    return grid.has_subjects and grid.subjects[1] or nil, shared_values(grid),
      grid.count == 1 and cell.generator(about.seed, grid:key(1)) or nil
  end
  local subject = stored_subject(about, row, from)
  if not about.axes then
    return subject, row
  end
  local known, axes = lists.filter(about.axes, function(axis) return row[axis] ~= nil end), {}
  for _, axis in ipairs(known) do
    axes[axis] = { row[axis] }
  end
  local grid = grids.new({ subject }, axes)
  return subject, shared_values(grid),
    #known == #about.axes and cell.generator(about.seed, grid:key(1)) or nil
end

---Runs the cell behind a row again, here and with the same generator. A row that lacks an axis, as
---those of `differences` do, stands for all the cells that agree with it.
---@param row integer|ordo.Row Its number, or the row itself.
---@return ordo.Results rows What the cells give now. No journal is read or written.
function Results:rerun(row)
  row = row_of(self, row)
  local behind = study_behind(self)
  if not behind then
    return fail("the study behind these results has not run in this process, so its code is not "
      .. "at hand (run it with ordo -i %s, or use :open)", self:about().script or "SCRIPT")
  end
  local grid = cells_of(behind.grid, row)
  local run_cell, outcomes = cell.runner(behind.study, grid, behind.about.seed), {}
  for index = 1, grid.count do
    outcomes[index] = run_cell(index)
    if cell.failed(outcomes[index]) then
      local failure = cell.unpack(outcomes[index])
      fail("%s failed: %s\n%s", grid:key(index), failure.message, failure.traceback or "")
    end
  end
  return tabulate(grid, outcomes, { study = behind.about.study, seed = behind.about.seed })
end

return reopen
