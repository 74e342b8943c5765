-- The measurements, and the comparisons that both the tables and the claims draw from them.
local ordo = require "ordo"
local accuracy = require "qtep.accuracy"
local corpora = require "replication.corpora"
local costs = require "qtep.costs"

---What the studies measured on one body of evidence.
---@class qtep.Measured
---@field options table<string, any>
---@field plan qtep.Plan
---@field tuning ordo.Results The best `class` and `method` weights on each tuned pair.
---@field pairs ordo.Results Everything else, told apart by the column `part`.
---@field costs ordo.Results

---Some of the pairs, under the plan's weights.
---@class qtep.Scope
---@field suffix string Of its files' names.
---@field words string
---@field scores ordo.Results

---@class qtep.Findings: qtep.Measured
---@field scores ordo.Results `apfd` by pair, scenario, variant and weighting.
---@field accuracy ordo.Results RQ4's counts and rates by pair, inspection and level.
---@field ceiling ordo.Results The `gain` of suspects of known precision.
---@field sizes ordo.Results
---@field inspection_costs ordo.Results
---@field origins ordo.Results Each pair's `corpus` and `share`.
---@field shares string[]
---@field labelled ordo.Results The rows of `accuracy` in which a trace shows some code to be buggy.
---@field is_tuned boolean Whether the tables and verdicts use tuned weights.
---@field all qtep.Scope
---@field judged qtep.Scope The pairs behind the verdicts: all but those that tuned their weights.
---@field scopes qtep.Scope[] `all`, and then `judged` if it has other pairs.
---@field other_warnings? string What the warnings are, where they are not a bug finder's.
---@field is_held_out fun(row: ordo.Row): boolean It is not its project's first pair.
---@field is_judged fun(row: ordo.Row): boolean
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
  local scores = found.scores:where { weighting = found.plan.weighting }
  found.all = { suffix = "", words = "all pairs", scores = scores }
  found.judged, found.scopes = found.all, { found.all }
  if found.is_tuned then
    found.judged = {
      suffix = "-held-out", words = "without the tuning pairs",
      scores = scores:where { held_out = true },
    }
    if #found.judged.scores > 0 then
      table.insert(found.scopes, found.judged)
    end
  end
  found.labelled = found.accuracy:where(function(row) return row.buggy > 0 end)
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
  self.is_tuned = self.plan.weighting == "tuned"
  function self.is_held_out(row) return row.version ~= tuned_on[row.project] end
  function self.is_judged(row) return not self.is_tuned or self.is_held_out(row) end

  self.origins = corpora.origins(self.plan.pairs):with { held_out = self.is_held_out }
  self.shares = corpora.shares(self.plan.body, self.origins)
  self.sizes = self.pairs:where { part = "sizes" }
  self.accuracy = accuracy.rates(self.pairs:where { part = "inspections" })
  self.inspection_costs = costs.of_inspections(self.plan.pairs)
  self.ceiling = self.pairs:where { part = "ceiling" }

  -- The placebo's rows name their scenario; for the others it is the part of the study.
  local columns = { "project", "version", "scenario", "variant", "weighting", "apfd" }
  local scores = self.pairs:select { "project", "version", "part", "variant", "weighting", "apfd" }
    :where { part = self.plan.scenarios }:rename { part = "scenario" }
    :append(self.pairs:where { part = "placebo" }:select(columns))
  self.scores = scores:join(variants_described(scores)):join(self.origins)
  return with_scopes(self)
end

---The findings of one share of the pairs. Their weights stay those of the whole body.
---@param share string
---@return qtep.Findings
function Findings:within(share)
  local origins = self.origins:where { share = share }
  return with_scopes(setmetatable({
    origins = origins, scores = self.scores:where { share = share },
    accuracy = self.accuracy:join(origins), ceiling = self.ceiling:join(origins),
  }, { __index = self }))
end

---The difference in mean APFD between two sets of rows, paired by subject, with its interval.
---@param scores ordo.Results
---@param first ordo.Condition
---@param second ordo.Condition
---@return ordo.Comparison?
function Findings:compare(scores, first, second)
  return (scores:compare("apfd", first, second, { resamples = self.options.resamples }))
end

---What some variants gain over their own baselines.
---@param scores ordo.Results
---@param variants ordo.Condition
---@return ordo.Comparison?
function Findings:gain(scores, variants)
  local baselines = scores:where(variants):distinct "baseline"
  return self:compare(scores, variants, { variant = baselines })
end

---JMT's gain in M-R on the judged pairs, or on the first pairs if there are no others. Weights from
---a project's first pair are not scored on that pair.
---@param variant string
---@param weighting string
---@return ordo.Comparison?
function Findings:gain_over_jmt(variant, weighting)
  local scores = self.scores:where { scenario = "M-R", variant = { variant, "JMT" } }
  if (self.is_tuned or weighting == "tuned") and scores:find { held_out = true } then
    scores = scores:where { held_out = true }
  end
  return self:compare(scores, { variant = variant, weighting = weighting },
    { variant = "JMT", weighting = "default" })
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
---@param scope qtep.Scope
---@return ordo.Comparison?
function Findings:over_control(inspection, control, scope)
  local scores = self.scores:where {
    inspection = inspection, weighting = { "default", control },
    held_out = scope.scores:distinct "held_out",
  }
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

---DP's rate less BF's on the judged pairs, each a mean weighted as in Table 7.
---@param level qtep.Level
---@param rate string
---@return ordo.Interval?
function Findings:rate_difference(level, rate)
  local rows = self.labelled:where { level = level }:where(self.is_judged)
    :where(function(row) return row[rate] end)
  -- Each pair's sums are worked out once, so that a resample only has to add them up.
  local sums, projects = {}, {}
  for _, project in rows:groups "project" do
    table.insert(projects, {})
    for _, pair in project:groups "version" do
      local own = { DP = 0, BF = 0, DP_units = 0, BF_units = 0 }
      for _, row in ipairs(pair) do
        own[row.inspection], own[row.inspection .. "_units"] = row[rate] * row.units, row.units
      end
      table.insert(sums, own)
      table.insert(projects[#projects], #sums)
    end
  end
  local function difference(drawn)
    local predicted, predicted_units, found, found_units = 0, 0, 0, 0
    for _, project in ipairs(drawn) do
      for _, pair in ipairs(project) do
        local own = sums[pair]
        predicted, predicted_units = predicted + own.DP, predicted_units + own.DP_units
        found, found_units = found + own.BF, found_units + own.BF_units
      end
    end
    if predicted_units > 0 and found_units > 0 then
      return predicted / predicted_units - found / found_units
    end
  end
  return (ordo.stats.bootstrap(projects,
    { statistic = difference, resamples = self.options.resamples }))
end

return findings
