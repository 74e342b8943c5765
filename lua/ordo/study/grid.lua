-- A study's cells, numbered subject by subject. A cell is computed from its number, so that a large
-- grid takes no memory.
local csv = require "ordo.util".csv
local fail = require "ordo.util".fail
local frame = require "ordo.results".frame
local lists = require "ordo.util".lists

---@class ordo.Grid
---@field subjects table[] One placeholder when the study has none.
---@field has_subjects boolean
---@field axes { name: string, values: any[], labels: ordo.Value[] }[] Sorted by name. From one
---cell to the next, it is the last axis that changes.
---@field per_subject integer
---@field count integer
local Grid = {}
Grid.__index = Grid

local grid = {}

local MOST_CELLS = 100 * 1000 * 1000
-- With fewer subjects than this for each shard, subjects are split to even out the work.
local SUBJECTS_PER_SHARD = 4

---@param label ordo.Value
---@return string
local function spelling(label)
  return type(label) == "number" and csv.numeral(label) or tostring(label)
end

---@param name string
---@param declared any
---@return any[]
local function axis_values(name, declared)
  if math.type(declared) == "integer" and declared >= 1 and declared <= MOST_CELLS then
    return lists.range(declared)
  elseif getmetatable(declared) == "ordo.Vector" then
    return declared:tolist()
  elseif type(declared) ~= "table" or #declared == 0 and next(declared) then
    fail("axis '%s' must be a list of values or a count of repeats, not %s", name,
      type(declared) == "table" and "a table with named fields" or tostring(declared))
  end
  return declared
end

---@param name string
---@param declared any
---@return table axis
local function new_axis(name, declared)
  local values, labels, seen = axis_values(name, declared), {}, {}
  for index, value in ipairs(values) do
    local label = value
    if type(value) == "table" then
      label = value.name
    end
    if label ~= label or not frame.STORABLE[type(label)] then
      fail("value %d of axis '%s' must be text, a number, a boolean or a table with a name",
        index, name)
    elseif seen[spelling(label)] then
      fail("axis '%s' has %s twice", name, spelling(label))
    end
    labels[index], seen[spelling(label)] = label, true
  end
  return { name = name, values = values, labels = labels }
end

---@param subjects table[]
local function check_subjects(subjects)
  if #subjects == 0 and next(subjects) then
    fail("`subjects` must be a list; for one subject, write { subject }")
  end
  local seen = {}
  for index, subject in ipairs(subjects) do
    local named = type(subject) == "table" and type(subject.project) == "string"
    if not named or type(subject.version) ~= "string" then
      fail("subject %d needs `project` and `version` as text, as those of ordo.corpus have", index)
    end
    local key = subject.project .. "\0" .. subject.version
    if seen[key] then
      fail("subjects %d and %d are both %s %s", seen[key], index, subject.project, subject.version)
    end
    seen[key] = index
  end
end

---@param subjects? table[]
---@param declared table<string, any>
---@return ordo.Grid
function grid.new(subjects, declared)
  check_subjects(subjects or {})
  local self = {
    subjects = subjects or { {} }, has_subjects = subjects ~= nil, axes = {}, per_subject = 1,
  }
  for position, name in ipairs(frame.sorted_names(declared)) do
    self.axes[position] = new_axis(name, declared[name])
    self.per_subject = self.per_subject * #self.axes[position].values
    if self.per_subject * #self.subjects > MOST_CELLS then
      fail("the grid has over %d cells; let each cell return several rows instead", MOST_CELLS)
    end
  end
  self.count = self.per_subject * #self.subjects
  return setmetatable(self, Grid)
end

---@param index integer A cell's number.
---@return integer position Of its subject.
function Grid:subject_of(index)
  return (index - 1) // self.per_subject + 1
end

---@param index integer
---@param field "values"|"labels"
---@return table<string, any>
function Grid:coordinates(index, field)
  local cell, rest = {}, index - 1
  for position = #self.axes, 1, -1 do
    local choices = self.axes[position][field]
    cell[self.axes[position].name] = choices[rest % #choices + 1]
    rest = rest // #choices
  end
  return cell
end

---@param index integer
---@return string key
function Grid:subject_key(index)
  local subject = self.subjects[self:subject_of(index)]
  return self.has_subjects and subject.project .. " " .. subject.version or ""
end

---Names a cell by its content, so that its generator survives changes to the rest of the grid.
---@param index integer
---@return string key Such as "Lang 3.1 strategy=total unit=method".
function Grid:key(index)
  local labels = self:coordinates(index, "labels")
  local parts = { self.has_subjects and self:subject_key(index) or nil }
  for _, axis in ipairs(self.axes) do
    parts[#parts + 1] = axis.name .. "=" .. spelling(labels[axis.name])
  end
  return table.concat(parts, " ")
end

---The shard that runs a cell. Shards take whole subjects in turn, so that each loads few matrices.
---If there are too few subjects for that, each subject's cells are cut into pieces to take in turn.
---@param index integer
---@param shards integer
---@return integer shard
function Grid:shard_of(index, shards)
  local enough = #self.subjects >= SUBJECTS_PER_SHARD * shards
  local pieces = enough and 1 or math.min(shards, self.per_subject)
  local piece = (index - 1) % self.per_subject * pieces // self.per_subject
  -- When every shard gets a piece, the next subject starts one shard on, to spread the remainders.
  local stride = pieces == shards and 1 or pieces
  return ((self:subject_of(index) - 1) * stride + piece) % shards + 1
end

return grid
