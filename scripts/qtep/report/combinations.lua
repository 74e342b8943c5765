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
  local sets = counts:group({ "level", "inspection" }, { flagged = "mean", shared = "mean" })
  -- An inspection may flag nothing at one level.
  sets = sets:join(sets:group("level", function(rows) return #rows == 2 and {} or nil end))
  report:figure("figure6", ordo.plot.venn(sets:sort "inspection", {
    label = "inspection", value = "flagged", shared = "shared", panel = "level",
  }), { caption = "The overlap between the bug finder and defect prediction, as in the paper's "
    .. "Figure 6: the mean number of suspects in a pair, drawn to scale." })
  report:table("overlap", counts:group({ "level", "inspection" }, {
    ours = { "mean", "share_shared" },
    published = function(_, key) return published.overlap[key.level][key.inspection] end,
  }), {
    digits = { ours = "%" },
    caption = "The mean share of an inspection's suspects that the other flags too.",
  })
end
