-- Intervals and comparisons that treat subjects as the samples. Repeats are averaged within a
-- subject first, since more of them say nothing more about other programs.
local bootstrap = require "ordo.stats".bootstrap.bootstrap
local check = require "ordo.util".options.check
local fail = require "ordo.util".fail
local frame = require "ordo.results.frame"
local lists = require "ordo.util".lists
local samples = require "ordo.stats".samples
local two_samples = require "ordo.stats".two_samples

---@class ordo.Results
local Results = frame.Results

---@class ordo.IntervalOptions
---@field over? "projects"|"versions" The mean of the projects' means (default) or of all subjects.
---@field level? number The confidence level (default 0.95).
---@field resamples? integer Default 2000.
---@field seed? integer Default 1.

---@class ordo.CompareOptions: ordo.IntervalOptions
---@field alternative? "two-sided"|"less"|"greater"

---@class ordo.Comparison: ordo.Interval
---@field a number The first side's mean.
---@field b number The second side's.
---@field p number Of Wilcoxon's signed-rank test over subjects.
---@field a12 number
---@field effect string The band of `a12`.

local INTERVAL = { over = "string", level = "number", resamples = "integer", seed = "integer" }
local COMPARE = {
  over = "string", level = "number", resamples = "integer", seed = "integer",
  alternative = "string",
}

---@param results ordo.Results
---@return string[]
local function subject_keys(results)
  return results._data.version and { "project", "version" } or { "project" }
end

---@param results ordo.Results
---@param column string
---@return ordo.Results means One row for each subject that has a value, in the column "value".
local function subject_means(results, column)
  local means = results:group(subject_keys(results), { value = { "mean", column } })
  return means:where(function(row) return row.value end)
end

---@param subjects ordo.Results
---@param column string
---@return number[][]
local function by_project(subjects, column)
  local projects = frame.partition(subjects, { "project" })
  for position, indices in ipairs(projects) do
    projects[position] = frame.present(subjects._data[column], indices)
  end
  return projects
end

---@param over? string
---@return fun(projects: number[][]): number
local function mean_over(over)
  if over ~= nil and over ~= "projects" and over ~= "versions" then
    fail("`over` is \"projects\" or \"versions\", not '%s'", over)
  end
  return function(projects)
    local sum, count = 0, 0
    for _, values in ipairs(projects) do
      local share = over == "versions" and 1 or #values
      sum, count = sum + lists.sum(values) / share, count + #values / share
    end
    return sum / count
  end
end

---@param projects number[][]
---@param statistic fun(projects: number[][]): number?
---@param options ordo.IntervalOptions
---@return ordo.Interval?
local function resampled(projects, statistic, options)
  return bootstrap(projects, {
    statistic = statistic, level = options.level, resamples = options.resamples,
    seed = options.seed,
  })
end

---@param results ordo.Results
---@param statistic fun(resample: ordo.Results): number?
---@param options ordo.IntervalOptions
---@return ordo.Interval?
local function interval_of_function(results, statistic, options)
  local subjects, first_rows = frame.partition(results, subject_keys(results)), {}
  for position, indices in ipairs(subjects) do
    first_rows[position] = indices[1]
  end
  local projects = frame.partition(frame.take(results, first_rows), { "project" })
  return resampled(projects, function(drawn)
    local rows = samples.pooled(lists.pick(subjects, samples.pooled(drawn)))
    return statistic(frame.take(results, rows))
  end, options)
end

---A mean, or any statistic, with a bootstrap interval that resamples projects and then versions.
---@param what string|fun(resample: ordo.Results): number? A column, whose repeats are averaged
---within each subject; or a function of a resample, in which a subject may occur several times.
---@param options? ordo.IntervalOptions
---@return ordo.Interval? interval `estimate`, `low`, `high` and `n` subjects; nil with no values.
function Results:interval(what, options)
  options = check(options, INTERVAL)
  if type(what) == "function" then
    return interval_of_function(self, what, options)
  end
  return resampled(by_project(subject_means(self, what), "value"), mean_over(options.over), options)
end

---Compares two sets of rows on the subjects that both have, averaging repeats within a subject.
---@param column string Such as "apfd".
---@param a ordo.Condition Chooses one side, as in `{ variant = "JMT-BF" }`.
---@param b ordo.Condition Chooses the other.
---@param options? ordo.CompareOptions
---@return ordo.Comparison? comparison The `estimate` of a - b with `low`, `high` and `n`; the means
---`a` and `b`; Wilcoxon's `p`; `a12` and its `effect`. Nil when no subject has both.
function Results:compare(column, a, b, options)
  options = check(options, COMPARE)
  local needed = subject_keys(self)
  needed[#needed + 1] = column
  local first = subject_means(self:where(a):select(needed), column):rename { value = "a" }
  local second = subject_means(self:where(b):select(needed), column):rename { value = "b" }
  local paired = first:join(second):with {
    difference = function(row) return samples.difference(row.a, row.b) end,
  }
  local mean = mean_over(options.over)
  local comparison = resampled(by_project(paired, "difference"), mean, options)
  if comparison then
    ---@cast comparison ordo.Comparison
    local x, y = paired:column "a", paired:column "b"
    comparison.a, comparison.b = mean(by_project(paired, "a")), mean(by_project(paired, "b"))
    comparison.p = two_samples.wilcoxon(x, y, { alternative = options.alternative }).p
    comparison.a12, comparison.effect = two_samples.a12(x, y)
  end
  return comparison --[[@as ordo.Comparison?]]
end
