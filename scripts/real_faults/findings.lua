-- The measurements, narrowed so that whatever is compared comes from the same versions.
local ordo = require "ordo"
local corpora = require "replication.corpora"

---@class real_faults.Measured
---@field options table<string, any>
---@field plan real_faults.Plan
---@field scores ordo.Results `apfd` by version, technique, run, kind, count and draw.
---@field budgets ordo.Results
---@field sizes ordo.Results

---@class real_faults.Findings: real_faults.Measured
---@field origins ordo.Results Each version's `corpus`.
---@field gains ordo.Results `overall`, with each technique's `gain` over the baseline.
---@field single ordo.Results RQ1: the samples of one fault.
---@field several ordo.Results RQ2: the samples of each size.
---@field overall ordo.Results Each version's mean APFD on all its faults of a kind.
---@field paired ordo.Results Those of the versions that have both kinds.
---@field confidence ordo.CompareOptions

local findings = {}

findings.SIGNIFICANCE = 0.01

---The paper's four. Its additional has no reset.
findings.PRIORITIZERS = { "total", "additional", "GA", "random search" }

---Keeps, of each project, the versions that have the most kinds and sizes of sample.
---@param scores ordo.Results
---@return ordo.Results
local function fullest_versions(scores)
  local version = { "project", "version" }
  local versions = scores:group({ "project", "version", "kind", "count" }, {})
    :group(version, { sets = "count" })
  local fullest = versions:join(versions:group("project", { most = { "max", "sets" } }))
    :where(function(row) return row.sets == row.most end)
  return scores:join(fullest:select(version))
end

---Keeps the groups of rows in which a column has more than one value.
---@param scores ordo.Results
---@param keys string[]
---@param column string
---@return ordo.Results
local function varying(scores, keys, column)
  local kept = scores:group(keys, function(rows) return rows:distinct(column)[2] and {} end)
  return scores:join(kept, { on = keys })
end

---@param measured real_faults.Measured
---@return real_faults.Findings
function findings.new(measured)
  local found = measured --[[@as real_faults.Findings]]
  local scores = found.scores
  found.single = fullest_versions(scores:where { count = 1 })
  local sampled = fullest_versions(scores:where { count = { 1, 5, 10 } })
  found.several = varying(sampled, { "project", "kind" }, "count")
  found.overall = scores:where { count = "all" }
    :group({ "project", "version", "technique", "kind" }, { apfd = "mean" })
  found.paired = varying(found.overall, { "project", "version" }, "kind")
  local baselines = found.overall:where { technique = "baseline" }
    :group({ "project", "version", "kind" }, { plain = { "mean", "apfd" } })
  found.gains = found.overall:join(baselines)
    :with { gain = function(row) return row.apfd - row.plain end }
  found.origins = corpora.origins(found.plan.versions)
  found.confidence = { level = 1 - findings.SIGNIFICANCE, resamples = found.options.resamples }
  return found
end

---The findings of one corpus's versions.
---@param found real_faults.Findings
---@param corpus string
---@return real_faults.Findings
function findings.within(found, corpus)
  local versions = found.origins:where { corpus = corpus }:select { "project", "version" }
  return findings.new {
    options = found.options, plan = found.plan, scores = found.scores:join(versions),
    budgets = found.budgets:join(versions), sizes = found.sizes:join(versions),
  }
end

---Keeps each kind of fault in the projects where it reaches ten.
---@param samples ordo.Results
---@return ordo.Results
function findings.up_to_ten(samples)
  return samples:join(samples:where { count = 10 }:group({ "project", "kind" }, {}))
end

---The paper's procedure: Mann-Whitney's test and A12, on scores pooled over versions and repeats.
---@param first ordo.Results
---@param second ordo.Results
---@return { a12: number, band: string, significant: boolean }?
function findings.effect(first, second)
  local x, y = first:column "apfd", second:column "apfd"
  if #x == 0 or #y == 0 then
    return nil
  end
  local a12, band = ordo.stats.a12(x, y)
  local significant = ordo.stats.mann_whitney(x, y).p < findings.SIGNIFICANCE
  return { a12 = a12, band = band:sub(1, 1):upper(), significant = significant }
end

---What stands above a box: a tick or a cross for the test, and the effect's band.
---@param first ordo.Results
---@param second ordo.Results
---@return string?
function findings.mark(first, second)
  local effect = findings.effect(first, second)
  return effect and (effect.significant and "✓" or "✗") .. effect.band
end

---Each technique's effect against the baseline, within groups of the same kind and count of faults.
---@param samples ordo.Results
---@param within string[] The other columns that make a group.
---@return ordo.Results
function findings.effects_over_baseline(samples, within)
  local keys = { "kind", "count", table.unpack(within) }
  local effects = ordo.results {}
  for _, group in samples:groups(keys) do
    local baseline = group:where { technique = "baseline" }
    effects = effects:append(group:group({ "technique", table.unpack(keys) }, function(scores, key)
      return key.technique ~= "baseline" and findings.effect(scores, baseline)
    end))
  end
  return effects
end

return findings
