local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local text = require "ordo.util".text

---Columns that say which code is really faulty, and how well predictions agree with them.
local labels = {}

---What public data sets call their labels, and two columns of Defects4J+M that count the fix.
local LABEL_COLUMNS = lists.set {
  "bug", "bugs", "buggy", "isbuggy", "afterbugs", "defect", "defects", "defective", "isdefective",
  "faulty", "isfaulty", "label", "problems", "commits", "commiters",
}
local BUGGY_WORDS = lists.set { "true", "t", "yes", "y", "buggy", "bug", "defective", "faulty" }
local CLEAN_WORDS = lists.set { "false", "f", "no", "n", "clean" }

---@param column string
---@return boolean
function labels.is_label(column)
  return LABEL_COLUMNS[column:lower():gsub("[^%a]", "")] == true
end

---The metrics without any column that gives the answer away.
---@param metrics ordo.Metrics
---@return ordo.Metrics
function labels.hidden(metrics)
  local kept = lists.filter(metrics.columns, function(name) return not labels.is_label(name) end)
  return #kept == #metrics.columns and metrics or metrics:select { columns = kept }
end

---The column that `name` means, in any letter case.
---@param metrics ordo.Metrics
---@param name string
---@return string
function labels.find_column(metrics, name)
  return metrics.values[name] and name
    or lists.find(metrics.columns, function(column) return column:lower() == name:lower() end)
    or fail(text.unknown("column", name, metrics.columns))
end

---@param label string|number
---@param positive? string|number The label of buggy rows.
---@return boolean? buggy Nil without `positive`, if the label is not one of the usual ones.
local function means_buggy(label, positive)
  local number, word = tonumber(label), tostring(label):lower()
  if positive then
    return label == tonumber(positive) or word == tostring(positive):lower()
  elseif number then
    return number > 0
  elseif BUGGY_WORDS[word] then
    return true
  elseif CLEAN_WORDS[word] then
    return false
  end
  return nil
end

---Whether each row is truly buggy; rows with no label have no entry.
---@param column (string|number|false)[]
---@param positive? string|number The label of buggy rows.
---@return table<integer, boolean>? truth Nil if the labels' meaning is unclear.
function labels.truth(column, positive)
  local truth = {}
  for row, label in ipairs(column) do
    -- A missing label is false or NaN, and only NaN differs from itself.
    if label and label == label then
      truth[row] = means_buggy(label, positive)
      if truth[row] == nil then
        return nil
      end
    end
  end
  return truth
end

---The chance that a buggy row ranks above a clean one, ties counting half.
---@param truth table<integer, boolean>
---@param ranking number[]
---@return number?
local function area_under_curve(truth, ranking)
  local tally = {}
  for row, buggy in pairs(truth) do
    tally[ranking[row]] = tally[ranking[row]] or { [true] = 0, [false] = 0 }
    tally[ranking[row]][buggy] = tally[ranking[row]][buggy] + 1
  end
  local wins, buggy, clean = 0, 0, 0
  for _, rank in ipairs(lists.sorted_keys(tally)) do
    local tied = tally[rank]
    wins = wins + tied[true] * (clean + tied[false] / 2)
    buggy, clean = buggy + tied[true], clean + tied[false]
  end
  return buggy * clean > 0 and wins / (buggy * clean) or nil
end

---Each is nil where it would divide by zero.
---@class ordo.PredictionScores
---@field precision number?
---@field recall number?
---@field f1 number?
---@field auc number? From the log-odds for CLAMI, and from the count of high metrics for CLA.

---@param truth table<integer, boolean>
---@param predicted boolean[]
---@param ranking number[]
---@return ordo.PredictionScores
function labels.score(truth, predicted, ranking)
  local right, flagged, buggy = 0, 0, 0
  for row, is_buggy in pairs(truth) do
    right = right + (is_buggy and predicted[row] and 1 or 0)
    flagged = flagged + (predicted[row] and 1 or 0)
    buggy = buggy + (is_buggy and 1 or 0)
  end
  return {
    precision = flagged > 0 and right / flagged or nil,
    recall = buggy > 0 and right / buggy or nil,
    f1 = flagged > 0 and buggy > 0 and 2 * right / (flagged + buggy) or nil,
    auc = area_under_curve(truth, ranking),
  }
end

return labels
