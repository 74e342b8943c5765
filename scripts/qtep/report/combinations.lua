-- Section 6.1: the union and the intersection of the two inspections, and Figure 6.
local ordo = require "ordo"
local findings = require "qtep.findings"
local published = require "qtep.published"

local COMPARISONS = {
  { "union", "DP", "0.978" }, { "intersection", "BF", "over 0.05" }, { "union", "BF" },
  { "intersection", "union" },
}
local COLUMNS =
  { "data", "first", "second", "first's APFD", "second's APFD", "ANOVA p", "published p" }

---@param found qtep.Findings
---@return ordo.Results
local function anovas(found)
  local rows = {}
  for _, scope in ipairs(found.scopes) do
    for _, comparison in ipairs(COMPARISONS) do
      local first, second, published_p = table.unpack(comparison)
      rows[#rows + 1] = {
        data = scope.words, first = first, second = second,
        ["first's APFD"] = scope.scores:where { inspection = first }:mean "apfd",
        ["second's APFD"] = scope.scores:where { inspection = second }:mean "apfd",
        ["ANOVA p"] = findings.anova(scope.scores, first, second), ["published p"] = published_p,
      }
    end
  end
  return ordo.results(rows, COLUMNS)
end

---The three regions of the paper's Venn diagrams, for each pair and level.
---@param counts ordo.Results
---@return ordo.Results
local function regions(counts)
  local function alone(inspection)
    return counts:where { inspection = inspection }:with {
      region = inspection .. " alone", count = function(row) return row.flagged - row.shared end,
    }
  end
  local both = counts:where { inspection = "DP" }
    :with { region = "both", count = function(row) return row.shared end }
  return alone "BF":append(both):append(alone "DP")
end

---@param report ordo.Report
---@param found qtep.Findings
return function(report, found)
  if not found.all.scores:find { inspection = "union" } then
    return
  end
  report:section "Combining the inspections"
  report:table("combinations", anovas(found), {
    digits = { ["ANOVA p"] = "p" },
    caption = "Union and intersection, each tuned like the others. As in the paper, the one-way "
      .. "ANOVA counts every pair, scenario and variant as a sample, and does not pair them.",
  })
  local counts = found.accuracy:where(function(row) return row.shared end)
  report:figure("figure6", ordo.plot.bars(regions(counts), {
    x = "region", value = "count", panel = "level", y_label = "suspects in a pair (mean)",
  }), { caption = "The overlap between the bug finder and defect prediction. The paper's Figure 6 "
    .. "is a Venn diagram; these are its three regions, as bars so that they are to scale." })
  report:table("overlap", counts:group({ "level", "inspection" }, {
    ours = { "mean", "share_shared" },
    published = function(_, key) return published.overlap[key.level][key.inspection] end,
  }), {
    digits = { ours = "%" },
    caption = "The mean share of an inspection's suspects that the other flags too.",
  })
end
