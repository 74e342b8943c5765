-- RQ1, one real fault against one mutant: Figure 1, Tables 3 and 4, and the same by version.
local ordo = require "ordo"
local boxes = require "real_faults.report.boxes"
local effects = require "real_faults.report.effects"
local findings = require "real_faults.findings"
local published = require "real_faults.published"

---With one fault among n tests, APFD is 1 - position / n + 1 / 2n.
---@param found real_faults.Findings
---@return ordo.Results
local function tests_to_detect(found)
  local positions = found.paired:where { technique = findings.PRIORITIZERS }
    :join(found.sizes:select { "project", "version", "kind", "tests" })
    :with { position = function(row) return (1 - row.apfd) * row.tests + 0.5 end }
  local ours = positions:group("project", function(rows)
    local real = rows:where { kind = "real" }:mean "position"
    local mutant, tests = rows:where { kind = "mutant" }:mean "position", rows:mean "tests"
    return { real = real, mutant = mutant, tests = tests, difference = (real - mutant) / tests }
  end)
  return published.beside(ours, published.table3)
    :select { "project", "data", "real", "mutant", "tests", "difference" }
end

---@param found real_faults.Findings
---@return ordo.Results
local function gains_by_version(found)
  local scores = #found.paired > 0 and found.paired or found.overall
  return ordo.results(scores:group({ "kind", "technique" }, function(_, key)
    local gain = key.technique ~= "baseline"
      and scores:compare("apfd", key, { kind = key.kind, technique = "baseline" }, found.confidence)
    return gain and {
      versions = gain.n, APFD = gain.a, baseline = gain.b, gain = gain.estimate, low = gain.low,
      high = gain.high, p = gain.p,
    }
  end), { "kind", "technique", "versions", "APFD", "baseline", "gain", "low", "high", "p" })
end

---@param samples ordo.Results
---@return ordo.Results
local function means_and_medians(samples)
  local keys = { "project", "technique", "kind" }
  return samples:group(keys, { apfd = "mean" }):with { summary = "mean" }
    :append(samples:group(keys, { apfd = "median" }):with { summary = "median" })
    :sort "-kind"
    :pivot { rows = { "project", "technique" }, columns = { "kind", "summary" }, value = "apfd" }
end

---@param report ordo.Report
---@param found real_faults.Findings
return function(report, found)
  report:section "RQ1: one real fault against one mutant"
  boxes(report, "figure1", found.single, {
    projects_on_a_page = 6, series = "kind", published = published.mean_apfds,
    mark = function(rows)
      return findings.mark(rows:where { kind = "mutant" }, rows:where { kind = "real" })
    end,
    caption = "APFD for one fault, as in the paper's Figure 1. A tick means that the kinds differ "
      .. "by Mann-Whitney's test at 0.01, on pooled scores; the letter is the band of A12. The "
      .. "paper has a tick in 15 of its 16 places, and for additional always an L. The titles give "
      .. "its mean APFD over the four techniques, from its Table 3.",
  })
  report:table("single", means_and_medians(found.single),
    { caption = "The means beside the medians of that figure." })
  if #found.paired > 0 then
    report:table("table3", tests_to_detect(found), {
      digits = { real = 1, mutant = 1, tests = 1, difference = "%" },
      caption = "The mean number of tests to detect a fault under the four techniques, and the "
        .. "difference as a share of the suite, beside the paper's Table 3. Ours uses every fault.",
    })
  end
  local pooled = findings.effects_over_baseline(found.single, { "project" })
  report:table("table4", effects.table(pooled, { count = 1 }, "kind"),
    { caption = "Single faults, beside the paper's Table 4. " .. effects.LEGEND })
  report:table("gains", gains_by_version(found):sort "-kind", {
    digits = { gain = "+", low = "+", high = "+", p = "p" },
    caption = "The same without pooling: each version's mean over all its faults and the repeats. "
      .. "The gain over the baseline has a 99% interval and Wilcoxon's p. Projects count equally.",
  })
end
