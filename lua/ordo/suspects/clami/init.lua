---CLA and CLAMI (Nam and Kim, ASE 2015): defect prediction from metrics alone.
---A missing value is NaN, which compares as neither high nor low.
local fail = require "ordo.util".fail
local host = require "ordo.core.host"
local labels = require "ordo.data".labels
local lists = require "ordo.util".lists
local logistic = require "ordo.suspects.clami.logistic"
local options = require "ordo.util".options
local text = require "ordo.util".text
local vector = require "ordo.data".vector

---Hyndman and Fan's type 6, as in the authors' program. Labels depend on the exact rounding, so
---the division by 100 must come first.
---@param column number[]
---@param percent number
---@return number cutoff NaN if the column has no values.
local function percentile(column, percent)
  local sorted, count = {}, 0
  for row = 1, #column do
    if column[row] == column[row] then
      count = count + 1
      sorted[count] = column[row]
    end
  end
  sorted = vector.new(sorted):sort()
  local position = (percent / 100) * (#sorted + 1)
  local below = math.floor(position)
  if below < 1 or below >= #sorted then
    return sorted[below < 1 and 1 or #sorted] or (0 / 0)
  end
  return sorted[below] + (position - below) * (sorted[below + 1] - sorted[below])
end

---@class ordo.ClamiMetric
---@field name string
---@field values number[]
---@field cutoff number

---CLA: a row is buggy if its count of high metrics is above the median of the distinct counts.
---@param metrics ordo.ClamiMetric[]
---@param rows integer
---@return boolean[] buggy
---@return integer[] counts
local function cluster_and_label(metrics, rows)
  local counts = lists.map(lists.range(rows), function() return 0 end)
  for _, metric in ipairs(metrics) do
    local values, cutoff = metric.values, metric.cutoff
    for row = 1, rows do
      if values[row] > cutoff then
        counts[row] = counts[row] + 1
      end
    end
  end
  local threshold = percentile(lists.sorted_keys(lists.set(counts)), 50)
  return lists.map(counts, function(count) return count > threshold end), counts
end

---The rows whose value contradicts their label.
---@param metric ordo.ClamiMetric
---@param buggy boolean[]
---@return integer[]
local function violations(metric, buggy)
  local values, cutoff, rows = metric.values, metric.cutoff, {}
  for row = 1, #buggy do
    if buggy[row] and values[row] <= cutoff or not buggy[row] and values[row] > cutoff then
      rows[#rows + 1] = row
    end
  end
  return rows
end

---Selects the metrics with the fewest violations, and the rows with none in them. If no row is
---left, the metrics with the next fewest take their place.
---@param metrics ordo.ClamiMetric[]
---@param buggy boolean[]
---@return ordo.ClamiMetric[] selected
---@return integer[] kept
local function select_metrics_and_instances(metrics, buggy)
  local violating = lists.map(metrics, function(metric) return violations(metric, buggy) end)
  local tiers, scores = lists.groups(violating, function(rows) return #rows end)
  local tier_of = lists.positions(scores)
  for _, score in ipairs(lists.sorted_keys(tier_of)) do
    local tier, dropped = tiers[tier_of[score]], {}
    for _, rows in ipairs(lists.pick(violating, tier)) do
      for _, row in ipairs(rows) do
        dropped[row] = true
      end
    end
    local kept = lists.filter(lists.range(#buggy), function(row) return not dropped[row] end)
    if #kept > 0 then
      return lists.pick(metrics, tier), kept
    end
  end
  return {}, {}
end

---@class ordo.ClamiOptions
---@field cutoff? number The percentile above which a value is high; 50 by default.
---@field label? string The column of true labels. It is left out, and scores the predictions.
---@field positive? string|number The label of buggy rows, if not a usual one such as "true" or 1.

---@class ordo.ClamiResult
---@field cla boolean[] CLA's label for each row: true if buggy.
---@field buggy boolean[]? CLAMI's label. Nil if the kept rows are all of one class.
---@field log_odds number[]? The model's log-odds that each row is buggy, for ranking.
---@field selected string[] The metrics that CLAMI selected.
---@field kept integer[] The rows that it trained on.
---@field scores { cla: ordo.PredictionScores, clami: ordo.PredictionScores? }? Given true labels.
local Result = { __name = "ordo.ClamiResult" }

---@param self ordo.ClamiResult
---@return string
function Result.__tostring(self)
  local function flagged(predicted) return #lists.filter(predicted, function(is) return is end) end
  local verdict = self.buggy
    and ("%d, by %s"):format(flagged(self.buggy), text.list(self.selected, "and"))
  return ("of %s, CLA flags %d and CLAMI %s"):format(
    text.count(#self.cla, "row"), flagged(self.cla), verdict or "has no model")
end

---@param table_of_metrics ordo.Metrics
---@param label? string
---@param cutoff number
---@return ordo.ClamiMetric[]
local function metrics_of(table_of_metrics, label, cutoff)
  local metrics = {}
  for _, name in ipairs(table_of_metrics:numeric_columns()) do
    local values = table_of_metrics.values[name]
    if name ~= label then
      table.insert(metrics, { name = name, values = values, cutoff = percentile(values, cutoff) })
    end
  end
  return metrics[1] and metrics or fail("the metrics have no column of numbers to predict from")
end

---Predicts which rows of a table of metrics are fault-prone, by CLA and by CLAMI.
---@param metrics ordo.Metrics Every column of numbers but the label counts as a metric.
---@param given? ordo.ClamiOptions
---@return ordo.ClamiResult
local function clami(metrics, given)
  given = options.check(given, { cutoff = "number", label = "string", positive = "string|number" })
  local cutoff = given.cutoff or 50
  if type(metrics) ~= "table" or not metrics.numeric_columns then
    fail("expected metrics from ordo.read or ordo.metrics, found %s", host.describe(metrics))
  elseif not (cutoff > 0 and cutoff <= 100) then
    fail("the cutoff is %s (expected a percentile above 0 and at most 100)", host.describe(cutoff))
  end
  local label = given.label and labels.find_column(metrics, given.label)
  local candidates = metrics_of(metrics, label, cutoff)

  local cla, counts = cluster_and_label(candidates, metrics.rows)
  local selected, kept = select_metrics_and_instances(candidates, cla)
  local result = { cla = cla, kept = kept }
  result.selected = lists.map(selected, function(metric) return metric.name end)
  local classes = lists.set(lists.pick(cla, kept))
  if classes[true] and classes[false] then
    local columns = lists.map(selected, function(metric) return metric.values end)
    result.log_odds = logistic.predict(columns, cla, kept)
    result.buggy = lists.map(result.log_odds, function(log_odds) return log_odds > 0 end)
  end

  local truth = label and labels.truth(metrics.values[label], given.positive)
  result.scores = truth and {
    cla = labels.score(truth, cla, counts),
    clami = result.buggy and labels.score(truth, result.buggy, result.log_odds),
  }
  return setmetatable(result, Result)
end

return clami
