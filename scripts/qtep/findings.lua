-- The measurements, and the comparisons that both the tables and the claims draw from them.
local ordo = require "ordo"
local accuracy = require "qtep.accuracy"
local corpora = require "replication.corpora"

---@class qtep.Measured
---@field options table<string, any>
---@field plan qtep.Plan
---@field tuning ordo.Results The best `class` and `method` weights on each tuned pair.
---@field scores ordo.Results `apfd` by pair, scenario, variant and weighting.
---@field accuracy ordo.Results RQ4's counts and rates by pair, inspection and level.
---@field ceiling ordo.Results The `gain` of suspects of known precision.
---@field sizes ordo.Results
---@field costs ordo.Results

---Some of the pairs, under the tuned weights.
---@class qtep.Scope
---@field suffix string Of its files' names.
---@field words string
---@field scores ordo.Results

---@class qtep.Findings: qtep.Measured
---@field origins ordo.Results Each pair's `corpus`.
---@field corpora string[]
---@field labelled ordo.Results The rows of `accuracy` in which a trace shows some code to be buggy.
---@field all qtep.Scope
---@field held_out qtep.Scope Without the pairs that the weights were tuned on.
---@field scopes qtep.Scope[] Those of the two that have any pair.
---@field other_warnings? string What the warnings are, where they are not a bug finder's.
---@field is_held_out fun(row: ordo.Row): boolean
local Findings = {}
Findings.__index = Findings

local findings = {}

---@param scores ordo.Results
---@return ordo.Results
local function variants_described(scores)
  return scores:group("variant", function(_, key)
    local variant = ordo.variant.parse(key.variant)
    return {
      source = variant.source or "none",
      inspection = key.variant == "RT" and "random" or variant.inspection,
      baseline = ordo.variant.baseline(key.variant),
    }
  end)
end

---@param found qtep.Findings
---@return qtep.Findings
local function with_scopes(found)
  local tuned = found.scores:where { weighting = "tuned" }
  found.all = { suffix = "", words = "all pairs", scores = tuned }
  found.held_out = {
    suffix = "-held-out", words = "without the tuning pairs",
    scores = tuned:where { held_out = true },
  }
  found.labelled = found.accuracy:where(function(row) return row.buggy > 0 end)
  found.scopes = { found.all, #found.held_out.scores > 0 and found.held_out or nil }
  return found
end

---@param measured qtep.Measured
---@return qtep.Findings
function findings.new(measured)
  local self = setmetatable(measured, Findings) --[[@as qtep.Findings]]
  local tuned_on = {}
  for _, subject in ipairs(self.plan.first_pairs) do
    tuned_on[subject.project] = subject.version
    self.other_warnings = self.other_warnings or subject:facts().warnings
  end
  function self.is_held_out(row) return row.version ~= tuned_on[row.project] end

  self.origins = corpora.origins(self.plan.pairs)
  self.corpora = corpora.names(self.plan.corpus, self.origins)
  -- The placebo's rows name their scenario; for the others it is the part of the study.
  local scores = self.scores:with { scenario = function(row) return row.scenario or row.part end }
    :select { "project", "version", "scenario", "variant", "weighting", "apfd" }
  self.scores = scores:join(variants_described(scores)):with { held_out = self.is_held_out }
    :join(self.origins)
  return with_scopes(self)
end

---The findings of one corpus's pairs. Their weights stay those of the pooled run.
---@param corpus string
---@return qtep.Findings
function Findings:within(corpus)
  local origins = self.origins:where { corpus = corpus }
  return with_scopes(setmetatable({
    origins = origins, scores = self.scores:where { corpus = corpus },
    accuracy = self.accuracy:join(origins), ceiling = self.ceiling:join(origins),
  }, { __index = self }))
end

---The difference in mean APFD between two sets of rows, paired by subject, with its interval.
---@param scores ordo.Results
---@param first ordo.Condition
---@param second ordo.Condition
---@return ordo.Comparison?
function Findings:compare(scores, first, second)
  return scores:compare("apfd", first, second, { resamples = self.options.resamples })
end

---What some variants gain over their own baselines.
---@param scores ordo.Results
---@param variants ordo.Condition
---@return ordo.Comparison?
function Findings:gain(scores, variants)
  local baselines = scores:where(variants):distinct "baseline"
  return self:compare(scores, variants, { variant = baselines })
end

---One-way ANOVA of two inspections' variants. As in the paper, every score counts as a sample.
---@param scores ordo.Results
---@param first string
---@param second string
---@return number? p
function findings.anova(scores, first, second)
  local left = scores:where { inspection = first }:column "apfd"
  local right = scores:where { inspection = second }:column "apfd"
  return #left > 1 and #right > 1 and ordo.stats.anova { left, right }.p or nil
end

---The gain of an inspection over one of its controls, all under the paper's mean weights.
---@param inspection string
---@param control "random"|"largest"
---@param only? table<string, any> Narrows the rows.
---@return ordo.Comparison?
function Findings:over_control(inspection, control, only)
  local scores = self.scores:where { inspection = inspection }:where(only or {})
  return self:compare(scores, { weighting = "default" }, { weighting = control })
end

---For each pair and inspection: its `false_alarms`, and the mean `apfd` and `gain` of its variants.
---@param scope qtep.Scope
---@return ordo.Results
function Findings:alarms_and_scores(scope)
  local pair = { "project", "version" }
  local baselines = scope.scores:where { inspection = "none" }
    :group(pair, { plain = { "mean", "apfd" } })
  local keys = { "project", "version", "inspection" }
  return self.labelled:group(keys, { false_alarms = "mean" })
    :where(function(row) return row.false_alarms end)
    :join(scope.scores:group(keys, { apfd = "mean" }), { on = keys })
    :join(baselines, { on = pair })
    :with { gain = function(row) return row.apfd - row.plain end }
end

---@param rows ordo.Results From `alarms_and_scores`.
---@param score string "gain" or "apfd".
---@return ordo.Test? test Spearman's, of the false positive rate with the score.
function findings.spearman(rows, score)
  return #rows > 2 and ordo.stats.spearman(rows:column "false_alarms", rows:column(score)) or nil
end

---DP's rate less BF's on the held-out pairs, each a mean weighted as in Table 7.
---@param level qtep.Level
---@param rate string
---@return ordo.Interval?
function Findings:rate_difference(level, rate)
  local rows = self.labelled:where { level = level }:where(self.is_held_out)
    :where(function(row) return row[rate] end)
    :select { "project", "version", "inspection", "units", rate }
  return rows:interval(function(resample)
    local predicted = accuracy.weighted(resample:where { inspection = "DP" }, rate)
    local found = accuracy.weighted(resample:where { inspection = "BF" }, rate)
    return predicted and found and predicted - found
  end, { resamples = self.options.resamples })
end

return findings
