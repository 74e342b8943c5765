-- The ReLink rows of the paper's Table II: CLA and CLAMI on each half of many two-fold splits.
local ordo = require "ordo"

local relink = {}

local LABEL = "isDefective"
local COLUMNS =
  { "CLA P", "CLA R", "CLA F1", "CLAMI P", "CLAMI R", "CLAMI F1", "CLAMI AUC", "by log-odds" }
local PUBLISHED = ordo.results {
  { project = "Apache", ["CLA F1"] = 0.705, ["CLAMI F1"] = 0.718, ["CLAMI AUC"] = 0.753 },
  { project = "Safe", ["CLA F1"] = 0.677, ["CLAMI F1"] = 0.685, ["CLAMI AUC"] = 0.770 },
  { project = "Zxing", ["CLA F1"] = 0.454, ["CLAMI F1"] = 0.494, ["CLAMI AUC"] = 0.643 },
}
-- The paper's splits cannot be had again, so its means are uncertain in the third decimal.
local TOLERANCE = 0.01

---A data set may lie in the folder, or in one of its own such as relink-apache.
---@param folder string
---@param name string
---@return string? path
local function file_of(folder, name)
  for _, place in ipairs { folder, folder .. "/relink-" .. name:lower() } do
    local path = ("%s/%s.arff"):format(place, name)
    local file <close> = io.open(path)
    if file then
      return path
    end
  end
end

---@param folder string
---@return boolean # Whether it has any of the data sets.
function relink.is_in(folder)
  return PUBLISHED:find(function(row) return file_of(folder, row.project) end) ~= nil
end

---@param folder string
---@return { project: string, version: string, metrics: ordo.Metrics }[]
local function read_data_sets(folder)
  local data_sets = {}
  for i, name in ipairs(PUBLISHED:column "project") do
    local path = file_of(folder, name) or ordo.fail("%s has no %s.arff (expected the ReLink data "
      .. "sets, which are in tl/datasets of github.com/lifove/lifove.github.io)", folder, name)
    data_sets[i] = { project = name, version = "ReLink", metrics = ordo.read(path) }
  end
  return data_sets
end

---The chance that a buggy row has the higher probability. Many probabilities round to 1 and tie.
---@param log_odds number[]
---@param labels string[]
---@return number?
local function auc_of_probabilities(log_odds, labels)
  local by_label = { TRUE = {}, FALSE = {} }
  for row, label in ipairs(labels) do
    table.insert(by_label[label:upper()], 1 / (1 + math.exp(-log_odds[row])))
  end
  return by_label.TRUE[1] and by_label.FALSE[1] and ordo.stats.a12(by_label.TRUE, by_label.FALSE)
end

---Both predictors see the metrics alone. The labels only score them.
---@param metrics ordo.Metrics
---@return ordo.Row
local function predict_and_score(metrics)
  local prediction = ordo.clami(metrics, { label = LABEL })
  local cla, clami = prediction.scores.cla, prediction.scores.clami or {}
  return {
    ["CLA P"] = cla.precision, ["CLA R"] = cla.recall, ["CLA F1"] = cla.f1,
    ["CLAMI P"] = clami.precision, ["CLAMI R"] = clami.recall, ["CLAMI F1"] = clami.f1,
    ["CLAMI AUC"] = clami.auc and auc_of_probabilities(prediction.log_odds, metrics.values[LABEL]),
    ["by log-odds"] = clami.auc, modelled = prediction.buggy ~= nil,
  }
end

---Deals the rows into two halves. A stratified deal gives both the same share of buggy rows.
---@param metrics ordo.Metrics
---@param stratified boolean
---@param rng ordo.Rng
---@return ordo.Metrics
---@return ordo.Metrics
local function split(metrics, stratified, rng)
  local rows, folds = {}, { {}, {} }
  for row, label in ipairs(metrics.values[LABEL]) do
    rows[row] = { row = row, stratum = stratified and label or "", luck = rng:float() }
  end
  for position, row in ipairs(ordo.results(rows):sort { "stratum", "luck" }:column "row") do
    table.insert(folds[position % 2 + 1], row)
  end
  return metrics:select { rows = folds[1] }, metrics:select { rows = folds[2] }
end

---@param halves ordo.Results
---@param wholes ordo.Results
---@param splits integer
local function write_report(halves, wholes, splits)
  local means = {}
  for _, column in ipairs(COLUMNS) do
    means[column] = "mean"
  end
  local report = ordo.report { title = "CLA and CLAMI replicated on the ReLink data sets" }
  local rows = PUBLISHED:with { data = "published" }
    :append(halves:group({ "project", "data" }, means))
    :append(wholes:with { data = "unsplit" })
  report:table("table2", rows:sort "project":select { "project", "data", table.unpack(COLUMNS) }, {
    caption = ("Mean precision, recall, F1 and AUC over both halves of %d random splits, beside "
      .. "the paper's Table II. A run on a whole data set is another quantity."):format(splits),
  })
  report:text([[Whether the paper's splits were stratified is not known here, so both kinds are run
    and judged. Our logistic fit runs to convergence, where the authors' program often stops early.
    That drives more probabilities to exactly 1, where they tie, so the AUC is also given by
    log-odds. CLAMI had no model for %d of the %d halves, which its means leave out. The intervals
    below are 95%%, over the splits, so they measure only the luck of those.]],
    #halves:where { modelled = false }, #halves)
  for key, scores in halves:groups { "project", "data" } do
    local paper = assert(PUBLISHED:find { project = key.project })
    local by_split = scores:group("split", means)
    for _, measure in ipairs { "CLA F1", "CLAMI F1", "CLAMI AUC" } do
      report:claim {
        claim = ("%s on %s, with %s"):format(measure, key.project, key.data),
        published = ("%.3f"):format(paper[measure]),
        ours = ordo.stats.bootstrap(by_split:column(measure), { resamples = 1000 }),
        within = { paper[measure] - TOLERANCE, paper[measure] + TOLERANCE },
      }
    end
  end
  report:write()
end

---@param folder string
---@param splits integer
function relink.replicate(folder, splits)
  local data_sets = read_data_sets(folder)
  local halves = ordo.study {
    name = "halves",
    subjects = data_sets,
    grid = { data = { "plain splits", "stratified splits" }, split = splits },
    run = function(subject, cell, rng)
      local first, second = split(subject.metrics, cell.data == "stratified splits", rng)
      return { predict_and_score(first), predict_and_score(second) }
    end,
  }
  local wholes = ordo.study {
    name = "wholes",
    subjects = data_sets,
    run = function(subject) return predict_and_score(subject.metrics) end,
  }
  write_report(halves, wholes, splits)
end

return relink
