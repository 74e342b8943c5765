-- Intervals and comparisons that treat subjects as the samples. Repeats are averaged within a
-- subject first, since more of them say nothing more about other programs.
local bootstrap = require "ordo.stats".bootstrap.bootstrap
local check = require "ordo.util".options.check
local frame = require "ordo.results.frame"
local layout = require "ordo.results.layout"
local lists = require "ordo.util".lists
local samples = require "ordo.stats".samples
local stats = require "ordo.stats".public
local text = require "ordo.util".text
local units = require "ordo.results.units"

---@class ordo.Results
local Results = frame.Results

---@class ordo.IntervalOptions
---@field over? "projects"|"versions" The mean of the projects' means (default) or of all subjects.
---@field level? number The confidence level (default 0.95).
---@field resamples? integer Default 2000.
---@field seed? integer Default 1.

---@class ordo.CompareOptions: ordo.IntervalOptions
---@field alternative? "two-sided"|"less"|"greater"
---@field margin? number The smallest difference that would matter, for a test of equivalence.

---@class ordo.Mean: ordo.Interval
---@field over "projects"|"versions" What was averaged.

---@class ordo.Comparison: ordo.Mean
---@field a number The first side's mean.
---@field b number The second side's.
---@field p number Of Wilcoxon's signed-rank test over subjects.
---@field a12 number
---@field effect string The band of `a12`.
---@field equivalence? number With a `margin`, the p of two one-sided t tests on what was averaged.

local INTERVAL = {
  over = units.SUBJECTS_UP, level = "number", resamples = "integer", seed = "integer",
}
local COMPARE = {
  over = units.SUBJECTS_UP, level = "number", resamples = "integer", seed = "integer",
  alternative = samples.ALTERNATIVES, margin = "number",
}

---@param mean ordo.Comparison Or only an ordo.Mean.
---@return string
local function in_words(mean)
  local words = layout.number(mean.estimate, mean.a and "+" or nil)
  if mean.low then
    words = ("%s [%s, %s]"):format(words, layout.number(mean.low), layout.number(mean.high))
  end
  words = ("%s, the mean over %s (%s)"):format(words, mean.over, text.count(mean.n, "subject"))
  if mean.a then
    words = ("%s\n%s against %s; %s; A12 = %.2f (%s)"):format(words, layout.number(mean.a),
      layout.number(mean.b), layout.p_value(mean.p), mean.a12, mean.effect)
  end
  return mean.equivalence and words .. "; equivalence " .. layout.p_value(mean.equivalence) or words
end

---@param over? string
---@return fun(projects: number[][]): number
local function mean_over(over)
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
  local subjects, first_rows = frame.partition(results, units.subject_keys(results)), {}
  for position, indices in ipairs(subjects) do
    first_rows[position] = indices[1]
  end
  local projects = frame.partition(frame.take(results, first_rows), { "project" })
  return resampled(projects, function(drawn)
    local rows = samples.pooled(lists.pick(subjects, samples.pooled(drawn)))
    return statistic(frame.take(results, rows))
  end, options)
end

---@param subjects ordo.Results One row each.
---@param column string
---@param options ordo.IntervalOptions
---@return ordo.Mean?
local function interval_of_mean(subjects, column, options)
  local mean = resampled(units.by_project(subjects, column), mean_over(options.over), options)
  ---@cast mean ordo.Mean?
  if mean then
    local metatable = getmetatable(mean)
    metatable.__index.over, metatable.__tostring = options.over or "projects", in_words
  end
  return mean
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
  return interval_of_mean(units.means(self, what, "versions"), what, options)
end

---@param paired ordo.Results Each subject's `a` and `b`.
---@param options ordo.CompareOptions
---@return number? p Nil with one unit.
local function equivalence_p(paired, options)
  local over = options.over or "projects"
  local x, y = units.means(paired, "a", over):column "a", units.means(paired, "b", over):column "b"
  return #x > 1 and stats.equivalence(x, y, { margin = options.margin }).p or nil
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
  local first = units.means(self:where(a), column, "versions"):rename { [column] = "a" }
  local second = units.means(self:where(b), column, "versions"):rename { [column] = "b" }
  local paired = first:join(second):with {
    difference = function(row) return samples.difference(row.a, row.b) end,
  }
  local comparison = interval_of_mean(paired, "difference", options)
  ---@cast comparison ordo.Comparison?
  if comparison then
    local x, y, mean = paired:column "a", paired:column "b", mean_over(options.over)
    comparison.a = mean(units.by_project(paired, "a"))
    comparison.b = mean(units.by_project(paired, "b"))
    comparison.p = stats.wilcoxon(x, y, { alternative = options.alternative }).p
    comparison.a12, comparison.effect = stats.a12(x, y)
    comparison.equivalence = options.margin and equivalence_p(paired, options)
  end
  return comparison
end
