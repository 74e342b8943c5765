-- Table 8, the only place where measured times stand.

---@param report ordo.Report
---@param found qtep.Findings
return function(report, found)
  if #found.costs == 0 then
    return
  end
  report:section "Time and memory"
  local weighting = found.costs:group("project", { ["weighting s"] = { "mean", "seconds" } })
  local projects = found.inspection_costs:group("project", {
    ["DP s"] = "mean", ["DP MB"] = "max", ["BF s"] = "mean", ["BF MB"] = "max", seconds = "mean",
  }):join(weighting, { keep = true }):with {
    ["total s"] = function(row) return row.seconds and row.seconds + (row["weighting s"] or 0) end,
  }
  report:table("table8",
    projects:select { "project", "DP s", "DP MB", "BF s", "BF MB", "weighting s", "total s" }, {
      digits = { ["DP s"] = 2, ["DP MB"] = 0, ["BF s"] = 1, ["BF MB"] = 0, ["total s"] = 1 },
      caption = "Each inspection's mean seconds and peak megabytes, recorded when the corpus was "
        .. "collected, and the seconds to weight the first pair's units for both, measured now. "
        .. "The totals in the paper's Table 8 run from 7.0 to 75.2 s, with 96.5 MB for its largest "
        .. "program.",
    })
end
