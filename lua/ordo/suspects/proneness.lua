---How likely each unit is to hold a fault, from 0 to 1.
local fail = require "ordo.util".fail
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local options = require "ordo.util".options
local subjects = require "ordo.subject".subject
local unit_count = require "ordo.data".matrix.unit_count
local vector = require "ordo.data".vector

---@param values number[]
---@return number? median Of those that are not missing.
local function median(values)
  local known = lists.filter(values, function(value) return value == value end)
  return vector.new(known):sort()[(#known + 1) // 2]
end

---CLA's measure: how many of a class's metrics are above their median.
---@param metrics ordo.Metrics
---@return table<string, number>
local function high_metrics(metrics)
  local counts = {}
  if not metrics.names then
    return counts
  end
  for _, column in ipairs(metrics:numeric_columns()) do
    local values = metrics.values[column]
    local middle = median(values) or math.huge
    for row, class in ipairs(metrics.names) do
      counts[class] = (counts[class] or 0) + (values[row] > middle and 1 or 0)
    end
  end
  return counts
end

---@param warnings ordo.Warnings
---@return table<string, number>
local function warning_counts(warnings)
  local counts = {}
  for _, warning in ipairs(warnings) do
    local owner = warning.class or warning.path or names.split_unit(warning.method or "")
    counts[owner] = (counts[owner] or 0) + (warning.count or 1)
  end
  return counts
end

---Replaces each count by its standing: the share of the distinct positive counts that it reaches.
---@param counts number[]
---@return number[]
local function standings(counts)
  local levels = lists.set(counts)
  levels[0] = true
  local rising = lists.sorted_keys(levels)
  local position = lists.positions(rising)
  return lists.map(counts, function(count)
    return (position[count] - 1) / math.max(#rising - 1, 1)
  end)
end

---@param subject ordo.Subject
---@param coverage ordo.Matrix
---@return number[][] signals Each has a value for every unit.
local function signals_of(subject, coverage)
  local by_class = {}
  if subject:has "earlier_faults" then
    by_class[#by_class + 1] = subject:earlier_faults()
  end
  if subject:has "warnings" then
    by_class[#by_class + 1] = warning_counts(subject:warnings())
  end
  if subject:has("metrics", "class") then
    by_class[#by_class + 1] = high_metrics(subject:metrics "class")
  end
  local signals = lists.map(by_class, function(counts)
    return standings((join.class_values(coverage, counts, 0)))
  end)
  if subject:has("metrics", "method") then
    local counts = high_metrics(subject:metrics "method")
    signals[#signals + 1] = standings((join.method_values(coverage, counts, 0)))
  end
  return signals
end

---@param subject ordo.Subject
---@param coverage ordo.Matrix
---@return number[]
local function estimate(subject, coverage)
  local signals, means = signals_of(subject, coverage), {}
  for unit = 1, unit_count(coverage) do
    local sum = 0
    for _, signal in ipairs(signals) do
      sum = sum + signal[unit]
    end
    means[unit] = sum / math.max(#signals, 1)
  end
  return means
end

---@param scores table<string, number>
---@param coverage ordo.Matrix
---@return number[]
local function given_scores(scores, coverage)
  local classes, methods, largest = {}, {}, 0
  for _, name in ipairs(lists.sorted_keys(scores)) do
    local score = scores[name]
    if type(name) ~= "string" or not (math.type(score) and score >= 0 and score < math.huge) then
      fail("`scores` has %s for %s (expected a finite number, 0 or more, by class or method name)",
        score, name)
    end
    (name:find "#" and methods or classes)[name], largest = score, math.max(largest, score)
  end
  local values, class_count = join.class_values(coverage, classes, 0)
  local of_method, method_count = join.method_values(coverage, methods)
  if class_count.matched + method_count.matched == 0 and next(scores) then
    fail("no name in `scores` matches: it has '%s', and the coverage has units like '%s'",
      lists.sorted_keys(scores)[1], coverage:units()[1])
  end
  for unit, value in ipairs(values) do
    values[unit] = largest > 0 and (of_method[unit] or value) / largest or 0
  end
  return values
end

---@class ordo.Subject
local Subject = subjects.methods

---How fault-prone each unit is, from 0 to 1: the mean standing of its class in earlier faults,
---warnings and high metrics, whichever the subject has. With none of them, all are 0.
---@param coverage ordo.Matrix
---@param given? { scores: table<string, number>?, base: number? } `scores`, by class or method,
---take the place of the estimate. Every unit gets `base`, and the rest in proportion.
---@return number[] proneness
function Subject:proneness(coverage, given)
  given = options.check(given, { scores = "table", base = "number" })
  options.expect(coverage, "matrix", "the coverage")
  local base = given.base or 0
  if not (base >= 0 and base <= 1) then
    fail("base must be from 0 to 1, found %s", base)
  end
  local values = given.scores and given_scores(given.scores, coverage)
    or self:remember(estimate, coverage)
  return lists.map(values, function(value) return base + (1 - base) * value end)
end
