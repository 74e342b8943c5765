-- Intervals and comparisons that treat subjects as the samples. Repeats are averaged within a
-- subject first, since more of them say nothing more about other programs.
local bootstrap = require "ordo.stats".bootstrap.bootstrap
local check = require "ordo.util".options.check
local conditions = require "ordo.results.conditions"
local frame = require "ordo.results.frame"
local layout = require "ordo.results.layout"
local lists = require "ordo.util".lists
local samples = require "ordo.stats".samples
local stats = require "ordo.stats".public
local text = require "ordo.util".text
local observations = require "ordo.results.observations"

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
  over = observations.WITHOUT_REPEATS, level = "number", resamples = "integer", seed = "integer",
}
local COMPARE = {
  over = observations.WITHOUT_REPEATS, level = "number", resamples = "integer", seed = "integer",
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
  if mean.equivalence then
    words = words .. "; equivalence " .. layout.p_value(mean.equivalence)
  end
  return words
end

---The mean of the projects' means, or with `over = "versions"` the mean of all their subjects.
---@param over? string
---@return fun(projects: number[][]): number
local function mean_over(over)
  return function(projects)
    local sum, count = 0.0, 0
    for _, values in ipairs(projects) do
      if over == "versions" then
        sum, count = sum + lists.sum(values), count + #values
      else
        sum, count = sum + lists.sum(values) / #values, count + 1
      end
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
  local subjects, first_rows = frame.partition(results, observations.subject_keys(results)), {}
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
  local projects = observations.by_project(subjects, column)
  local mean = resampled(projects, mean_over(options.over), options)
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
---@return string? reason Why there are none.
function Results:interval(what, options)
  options = check(options, INTERVAL)
  if self._count == 0 then
    return nil, frame.why_empty(self)
  elseif type(what) == "function" then
    local interval = interval_of_function(self, what, options)
    if not interval then
      return nil, "the function gives no number for these rows"
    end
    return interval
  end
  local mean = interval_of_mean(observations.means(self, what, "versions"), what, options)
  if not mean then
    return nil, frame.why_no_values(self, what)
  end
  return mean
end

---Each subject's mean on the two sides, for the subjects that have both.
---@param results ordo.Results
---@param column string
---@param sides { a: ordo.Condition, b: ordo.Condition }
---@return ordo.Results paired The subject, `a`, `b` and their `difference`.
local function paired_means(results, column, sides)
  local means, reason = {}, nil
  for _, side in ipairs { "a", "b" } do
    local rows = results:where(sides[side])
    means[side] = observations.means(rows, column, "versions"):rename { [column] = side }
    if #means[side] == 0 then
      reason = reason or frame.why_no_values(rows, column)
    end
  end
  local paired = means.a:join(means.b, { on = observations.subject_keys(results) }):with {
    difference = function(row) return samples.difference(row.a, row.b) end,
  }
  if #paired == 0 then
    paired._why_empty = reason or ("no subject has both a row with %s and a row with %s")
      :format(conditions.in_words(sides.a), conditions.in_words(sides.b))
  end
  return paired
end

---@param paired ordo.Results Each subject's `a` and `b`.
---@param options ordo.CompareOptions
---@return number? p Nil with only one observation.
local function equivalence_p(paired, options)
  local over = options.over or "projects"
  local x = observations.means(paired, "a", over):column "a"
  local y = observations.means(paired, "b", over):column "b"
  return #x > 1 and stats.equivalence(x, y, { margin = options.margin }).p or nil
end

---Compares two sets of rows on the subjects that both have, averaging repeats within a subject.
---@param column string Such as "apfd".
---@param a ordo.Condition Chooses one side, as in `{ variant = "JMT-BF" }`.
---@param b ordo.Condition Chooses the other.
---@param options? ordo.CompareOptions
---@return ordo.Comparison? comparison The `estimate` of a - b with `low`, `high` and `n`; the means
---`a` and `b`; Wilcoxon's `p`; `a12` and its `effect`. Nil when no subject has both.
---@return string? reason Why none has.
function Results:compare(column, a, b, options)
  options = check(options, COMPARE)
  local paired = paired_means(self, column, { a = a, b = b })
  local comparison = interval_of_mean(paired, "difference", options)
  ---@cast comparison ordo.Comparison?
  if not comparison then
    return nil, frame.why_empty(paired)
  end
  local x, y, mean = paired:column "a", paired:column "b", mean_over(options.over)
  comparison.a = mean(observations.by_project(paired, "a"))
  comparison.b = mean(observations.by_project(paired, "b"))
  comparison.p = stats.wilcoxon(x, y, { alternative = options.alternative }).p
  comparison.a12, comparison.effect = stats.a12(x, y)
  comparison.equivalence = options.margin and equivalence_p(paired, options)
  return comparison
end

---The subjects on which two sets of rows differ most, with repeats averaged within a subject.
---@param column string Such as "apfd".
---@param a ordo.Condition Chooses one side, as in `{ technique = "qtep" }`.
---@param b ordo.Condition Chooses the other.
---@return ordo.Results subjects A row for each subject that has both: the means `a` and `b`, and
---the `difference` a - b. The largest comes first, whichever its sign.
function Results:differences(column, a, b)
  local subjects = paired_means(self, column, { a = a, b = b })
    :with { size = function(row) return math.abs(row.difference) end }
    :sort "-size"
  subjects = subjects:select(lists.filter(subjects:columns(), function(name)
    return name ~= "size"
  end))
  subjects._about = self._about
  subjects._note = ("Each subject's mean %s. a has %s, and b has %s."):format(column,
    conditions.in_words(a), conditions.in_words(b))
  return subjects
end
