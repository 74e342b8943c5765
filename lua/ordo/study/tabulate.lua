-- Turns the outcomes of a study's cells into its results table.
local cell = require "ordo.study.cell"
local frame = require "ordo.results".frame
local say = require "ordo.util".say

---@param data table<string, ordo.Value[]>
---@param shared table<string, ordo.Value> What all of the cell's rows start from.
---@param outcome ordo.Outcome
---@param offset integer
local function add_rows(data, shared, outcome, offset)
  for name, label in pairs(shared) do
    local values = data[name]
    for row = offset + 1, offset + outcome.rows do
      values[row] = label
    end
  end
  for name, own in pairs(outcome.columns) do
    local values = data[name] or {}
    data[name] = values
    for row = 1, outcome.rows do
      if own[row] ~= nil then
        values[offset + row] = own[row]
      end
    end
  end
end

---@param outcome ordo.Outcome
---@param subject table
---@return string? name "project" or "version", if some row has another one than the subject.
local function replaced_name(outcome, subject)
  for _, name in ipairs { "project", "version" } do
    for _, own in pairs(outcome.columns[name] or {}) do
      if own ~= subject[name] then
        return name
      end
    end
  end
end

---@param grid ordo.Grid
---@return string[] names
---@return table<string, ordo.Value[]> data
local function leading_columns(grid)
  local names, data = grid.has_subjects and { "project", "version" } or {}, {}
  for _, axis in ipairs(grid.axes) do
    names[#names + 1] = axis.name
  end
  for _, name in ipairs(names) do
    data[name] = {}
  end
  return names, data
end

---@param grid ordo.Grid
---@param outcomes string[] By cell.
---@param about table Gets `skipped` and `failures`.
---@return ordo.Results
return function(grid, outcomes, about)
  local names, data = leading_columns(grid)
  local count, tallies, replaced = 0, {}, nil
  about.skipped, about.failures = {}, {}
  for index = 1, grid.count do
    local outcome, subject = cell.unpack(outcomes[index]), grid.subjects[grid:subject_of(index)]
    if outcome.rows then
      local shared = grid:coordinates(index, "labels")
      if grid.has_subjects then
        shared.project, shared.version = subject.project, subject.version
      end
      replaced = replaced or grid.has_subjects and replaced_name(outcome, subject)
      add_rows(data, shared, outcome, count)
      count = count + outcome.rows
    elseif outcome.message then
      table.insert(about.failures,
        { cell = grid:key(index), message = outcome.message, traceback = outcome.traceback })
    elseif outcome.skipped then
      local key = grid:subject_of(index) .. " " .. outcome.skipped
      if not tallies[key] then
        tallies[key] =
          { project = subject.project, version = subject.version, reason = outcome.skipped }
        table.insert(about.skipped, tallies[key])
      end
      tallies[key].cells = (tallies[key].cells or 0) + 1
    end
  end
  if replaced then
    say.warning("%s: rows have a `%s` of their own, which replaces their subject's", about.study,
      replaced)
  end
  return frame.arrange(data, count, names, about)
end
