-- The measurements, narrowed so that whatever is compared comes from the same versions.
local ordo = require "ordo"
local corpora = require "replication.corpora"
local published = require "real_faults.published"

---@class real_faults.Measured
---@field options table<string, any>
---@field plan real_faults.Plan
---@field scores ordo.Results `apfd` by version, technique, run, kind, count and draw.
---@field budgets ordo.Results
---@field sizes ordo.Results
---@field origins? ordo.Results

---@class real_faults.Findings: real_faults.Measured
---@field origins ordo.Results Each version's `corpus` and `share`.
---@field gains ordo.Results `overall`, with each technique's `gain` over the baseline.
---@field single ordo.Results RQ1: the samples of one fault.
---@field several ordo.Results RQ2: the samples of each size, where there is more than one size.
---@field overall ordo.Results Each version's mean APFD on all its faults of a kind.
---@field paired ordo.Results Those of the versions that have both kinds.
---@field confidence ordo.CompareOptions

local findings = {}

findings.SIGNIFICANCE = 0.01

---The paper's four. Its additional has no reset.
findings.PRIORITIZERS = { "total", "additional", "GA", "random search" }

---Keeps, of each project, the versions that have both kinds of fault, or all if none has.
---@param scores ordo.Results
---@return ordo.Results
local function fullest_versions(scores)
  local version = { "project", "version" }
  local versions = scores:group({ "project", "version", "kind" }, {})
    :group(version, { kinds = "count" })
  local fullest = versions:join(versions:group("project", { most = { "max", "kinds" } }))
    :where(function(row) return row.kinds == row.most end)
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

---In defects4j, the paper's own five projects are a share of their own.
---@param plan real_faults.Plan
---@return ordo.Results
local function origins_of(plan)
  local origins = corpora.origins(plan.versions)
  if plan.body.name ~= "defects4j" then
    return origins
  end
  local is_papers = ordo.lists.set(published.table2:column "project")
  return origins:with {
    share = function(row)
      return is_papers[row.project] and "AST'18's projects" or "other projects"
    end,
  }
end

---@param measured real_faults.Measured
---@return real_faults.Findings
function findings.new(measured)
  local found = measured --[[@as real_faults.Findings]]
  local scores = found.scores
  found.single = fullest_versions(scores:where { count = 1 })
  found.several = varying(scores:where { count = { 1, 5, 10 } }, { "project", "kind" }, "count")
  found.overall = scores:where { count = "all" }
    :group({ "project", "version", "technique", "kind" }, { apfd = "mean" })
  found.paired = varying(found.overall, { "project", "version" }, "kind")
  local baselines = found.overall:where { technique = "baseline" }
    :group({ "project", "version", "kind" }, { plain = { "mean", "apfd" } })
  found.gains = found.overall:join(baselines)
    :with { gain = function(row) return row.apfd - row.plain end }
  found.origins = found.origins or origins_of(found.plan)
  found.confidence = { level = 1 - findings.SIGNIFICANCE, resamples = found.options.resamples }
  return found
end

---The findings of one share of the versions.
---@param found real_faults.Findings
---@param share string
---@return real_faults.Findings
function findings.within(found, share)
  local origins = found.origins:where { share = share }
  local versions = origins:select { "project", "version" }
  return findings.new {
    options = found.options, plan = found.plan, origins = origins,
    scores = found.scores:join(versions), budgets = found.budgets:join(versions),
    sizes = found.sizes:join(versions),
  }
end

---Keeps each kind of fault in the versions that have enough of it for a sample of `count`, so that
---the sizes are compared on the same versions.
---@param samples ordo.Results
---@param count integer
---@return ordo.Results
function findings.reaching(samples, count)
  return samples:join(samples:where { count = count }:group({ "project", "version", "kind" }, {}))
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
  local rows = {}
  for key, group in samples:select { "technique", "apfd", table.unpack(keys) }:groups(keys) do
    local baseline = group:where { technique = "baseline" }
    for own, scores in group:select { "technique", "apfd" }:groups "technique" do
      ---@type ordo.Row|false|nil
      local row = own.technique ~= "baseline" and findings.effect(scores, baseline)
      if row then
        row.technique = own.technique
        for _, name in ipairs(keys) do
          row[name] = key[name]
        end
        table.insert(rows, row)
      end
    end
  end
  return ordo.results(rows, { "technique", table.unpack(keys) })
end

return findings
