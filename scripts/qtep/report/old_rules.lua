-- Our control for the bug finder's age: the gain with only the rules that FindBugs had in 2017.
local ordo = require "ordo"
local show = require "replication.show"

---@param report ordo.Report
---@param found qtep.Findings
return function(report, found)
  local scores = found.scopes[#found.scopes].scores
  -- Other tools' warnings have no counterpart among the old rules.
  scores = scores:join(scores:where { inspection = "BF2017" }:group({ "project", "version" }, {}))
  if #scores == 0 then
    return
  end
  local share = found.sizes:where(function(row) return row.old_warnings end)
    :group({}, { warnings = "sum", old_warnings = "sum" })[1]
  report:section "Our control: the FindBugs of 2017"
  report:text([[The paper ran FindBugs, and this corpus has the warnings of its successor. Of those
    that name a line, %.0f%% come from rules that FindBugs 3.0.1 lacks. The -BF2017 variants leave
    such rules out, and get their weights like the others. A rule that was only widened since then
    still counts.]],
    100 * (1 - share.old_warnings / math.max(1, share.warnings)))
  local rows = {}
  for _, baseline in ipairs(scores:where { inspection = "BF2017" }:distinct "baseline") do
    for _, scenario in ipairs { "M-R", "all" } do
      local own = scenario == "all" and scores or scores:where { scenario = scenario }
      for _, inspection in ipairs { "BF", "BF2017" } do
        table.insert(rows, {
          baseline = baseline, scenario = scenario == "all" and "all scenarios" or scenario,
          inspection = inspection,
          gain = show.interval(found:gain(own, { variant = baseline .. "-" .. inspection })),
        })
      end
    end
  end
  report:table("findbugs-2017", ordo.results(rows)
    :pivot { rows = "baseline", columns = { "scenario", "inspection" }, value = "gain" },
    { caption = "The gain over each baseline with today's rules and with the old ones, and its 95% "
      .. "interval (" .. found.scopes[#found.scopes].words .. ")." })
end
