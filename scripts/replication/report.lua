-- The frame of a replication's report: for each body of evidence the paper's tables, and then the
-- claims as each body judges them.
local ordo = require "ordo"
local add_power = require "replication.power"
local summary = require "replication.summary"

---@class replication.Claim: ordo.Claim
---@field headline? string Short words for it, if it is one of the main claims.
---@field no_effect? number The figure that means no effect, if that is not 0.

---@class replication.Judged
---@field claim ordo.Claim
---@field headline? string
---@field no_effect? number
---@field row ordo.Row As the report prints it.

---The claims as judged on one body, or on a share of one.
---@class replication.Verdicts
---@field name string
---@field subjects ordo.Results
---@field claims replication.Judged[]
---@field controls ordo.Results Our main controls, as figures.

---What a body of evidence contributes to the report.
---@class replication.Chapter
---@field name string
---@field suffix string
---@field subjects ordo.Results The `project`, `version` and `share` of those behind the verdicts.
---@field shares string[]
---@field sections fun(report: ordo.Report)
---@field judge fun(share?: string): replication.Claim[], ordo.Results The same claims whatever the
---data, and the table of our main controls.

---@class replication.Paper
---@field title string
---@field options table<string, any>
---@field bodies replication.Chapter[]
---@field axis string What the forest plot's figures are.
---@field summary string What the summary's tables show.
---@field judging string How the claims are judged.

---Stands in for the report while a body is written, so that its files do not take
---the place of another body's.
---@param report ordo.Report
---@param suffix string
---@return ordo.Report
local function with_suffix(report, suffix)
  local chapter = {}
  function chapter.section(_, title) report:section(title) end
  function chapter.text(_, ...) report:text(...) end
  function chapter.list(_, items) report:list(items) end
  function chapter.table(_, name, ...) report:table(name .. suffix, ...) end
  function chapter.figure(_, name, ...) report:figure(name .. suffix, ...) end
  function chapter.attach(_, file, results)
    report:attach((file:gsub("%.%w+$", suffix .. "%0")), results)
  end
  return chapter
end

---@param body replication.Chapter
---@param share? string
---@return replication.Verdicts
local function judge(body, share)
  -- This report is never written. It judges the claims, which the real one lists in its own order.
  local scratch, claims, controls = ordo.report {}, body.judge(share)
  return {
    name = share or body.name, controls = controls,
    subjects = share and body.subjects:where { share = share } or body.subjects,
    claims = ordo.lists.map(claims, function(claim)
      local judged = { claim = claim, headline = claim.headline, no_effect = claim.no_effect }
      claim.headline, claim.no_effect, claim.digits = nil, nil, claim.digits or "+"
      local _, row = scratch:claim(claim)
      judged.row = row
      return judged
    end),
  }
end

---@param report ordo.Report
---@param paper replication.Paper
---@param shares replication.Verdicts[]
local function add_shares(report, paper, shares)
  local cells, controls = {}, ordo.results({}, { "share" })
  for _, verdicts in ipairs(shares) do
    controls = controls:append(verdicts.controls:with { share = verdicts.name })
    for _, judged in ipairs(verdicts.claims) do
      for _, column in ipairs { "Ours", "Direction" } do
        table.insert(cells, {
          Claim = judged.row.Claim, share = verdicts.name, column = column,
          cell = judged.row[column],
        })
      end
    end
  end
  report:section "Each share apart"
  report:figure("headline-by-share", summary.forest_plot(shares, paper.axis),
    { caption = "The main claims in each share of the subjects that can measure them." })
  report:table("headline-by-share", summary.all_main_claims(shares)
    :select { "Evidence", "Subjects", "Claim", "Published", "Ours", "n", "Direction", "Size" })
  report:table("verdicts-by-share", summary.counts(shares))
  report:table("controls-by-share", controls, { caption = "Our main controls in each share." })
  report:table("claims-by-share",
    ordo.results(cells):pivot { rows = "Claim", columns = { "share", "column" }, value = "cell" },
    { caption = "Every claim, judged on each share of the same scores." })
end

---@param report ordo.Report
---@param paper replication.Paper
---@param body replication.Chapter
---@return replication.Verdicts
local function add_body(report, paper, body)
  local verdicts = judge(body)
  body.sections(report)
  if #verdicts.controls > 0 then
    report:section "Our controls in brief"
    report:table("headline-controls", verdicts.controls)
  end
  add_power(report, verdicts.claims)
  if #body.shares > 1 then
    local shares = ordo.lists.map(body.shares, function(share) return judge(body, share) end)
    add_shares(report, paper, shares)
  end
  return verdicts
end

---Writes the report, and main-claims.results for scripts/main_claims.lua.
---@param paper replication.Paper
return function(paper)
  local report = ordo.report { title = paper.title, brief = not paper.options.verbose }
  local all = ordo.lists.map(paper.bodies, function(body)
    if #paper.bodies > 1 then
      report:chapter(body.name)
    end
    return add_body(with_suffix(report, body.suffix), paper, body)
  end)
  if #all > 1 then
    report:chapter "All the evidence"
  end
  for position in ipairs(all[1].claims) do
    for _, verdicts in ipairs(all) do
      local claim = verdicts.claims[position].claim
      claim.evidence = #all > 1 and verdicts.name or nil
      report:claim(claim)
    end
  end
  report:section "How the claims are judged"
  report:text(paper.judging)
  summary.add(report, paper, all)
  report:attach("main-claims.results",
    summary.all_main_claims(all):with { quick = paper.options.quick })
  report:write()
end
