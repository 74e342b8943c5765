-- What counts as one observation: a row, a subject (a version) or a project. A subject's value is
-- the mean of its rows, and a project's the mean of its subjects.
local frame = require "ordo.results.frame"
local lists = require "ordo.util".lists
local samples = require "ordo.stats".samples

local observations = {}

---What `over` may be. Inference allows only the first list, since repeats are not samples.
observations.WITHOUT_REPEATS = { "projects", "versions" }
observations.ANY = { "projects", "versions", "rows" }

---@param results ordo.Results
---@return string[] keys The columns that name a subject.
function observations.subject_keys(results)
  return results._data.version and { "project", "version" } or { "project" }
end

---@param results ordo.Results
---@param column string
---@param keys string[]
---@return ordo.Results means Of each group of rows that has a value, under the same name.
local function means_by(results, column, keys)
  local values = frame.column(results, column)
  local first_rows, means = {}, {}
  for _, indices in ipairs((frame.partition(results, keys))) do
    local present = frame.present(values, indices)
    samples.check(present, ("to take its mean, column '%s'"):format(column), 0)
    if present[1] then
      first_rows[#means + 1], means[#means + 1] = indices[1], samples.mean(present)
    end
  end
  local data, names = { [column] = means }, lists.copy(keys)
  for _, key in ipairs(keys) do
    data[key] = lists.pick(frame.column(results, key), first_rows)
  end
  names[#names + 1] = column
  return frame.new(names, data, #means)
end

---One row for each subject or project that has a value.
---@param results ordo.Results
---@param column string
---@param over "projects"|"versions"
---@return ordo.Results means The columns that name it, and `column`.
function observations.means(results, column, over)
  local subjects = means_by(results, column, observations.subject_keys(results))
  return over == "projects" and means_by(subjects, column, { "project" }) or subjects
end

---@param subjects ordo.Results
---@param column string
---@return number[][] values A list for each project.
function observations.by_project(subjects, column)
  return lists.map(frame.partition(subjects, { "project" }), function(indices)
    return frame.present(subjects._data[column], indices)
  end)
end

return observations
