-- The frame of a replication's report: the verdicts, pooled and for each corpus, and the summary.
local ordo = require "ordo"
local add_power = require "replication.power"

local VERDICTS = { "held", "did not hold", "inconclusive", "not testable" }
local POOLED = "pooled"

-- Below this, resampling the projects gives intervals that are plainly too narrow.
local ENOUGH_PROJECTS = 5

---@class replication.Claim: ordo.Claim
---@field headline? string Short words for it, if it belongs in the summary.

---@class replication.Paper
---@field title string
---@field options table<string, any>
---@field corpora string[]
---@field subjects ordo.Results The `corpus`, `project` and `version` of those behind the verdicts.
---@field sections fun(report: ordo.Report)
---@field judge fun(corpus?: string): replication.Claim[], ordo.Results The same claims whatever
---the corpus, and the summary's table of our controls.
---@field judging string How they are judged, for the report.
---@field summary string What the summary's figures are.

---The claims as judged on one corpus, or on all.
---@class replication.Verdicts
---@field corpus string
---@field subjects ordo.Results
---@field claims replication.Claim[]
---@field headlines table<integer, string> By a claim's position.
---@field judged ordo.Results
---@field controls ordo.Results

---@param report ordo.Report
---@param paper replication.Paper
---@param corpus? string
---@return replication.Verdicts
local function judge(report, paper, corpus)
  local headlines, claims, controls = {}, paper.judge(corpus)
  for i, claim in ipairs(claims) do
    headlines[i], claim.headline = claim.headline, nil
    claim.digits = claim.digits or "+"
    report:claim(claim)
  end
  return {
    corpus = corpus or POOLED,
    subjects = corpus and paper.subjects:where { corpus = corpus } or paper.subjects,
    claims = claims, headlines = headlines, judged = report:claims(), controls = controls,
  }
end

---@param report ordo.Report
---@param all replication.Verdicts[] The pooled ones first.
local function add_each_corpus(report, all)
  local cells, intervals = {}, {}
  for _, verdicts in ipairs(all) do
    for i, row in ipairs(verdicts.judged) do
      for _, column in ipairs(verdicts.corpus ~= POOLED and { "Ours", "Verdict" } or {}) do
        table.insert(cells,
          { Claim = row.Claim, corpus = verdicts.corpus, column = column, cell = row[column] })
      end
      local ours = verdicts.headlines[i] and verdicts.claims[i].ours
      -- Two claims in a row may judge one interval.
      if type(ours) == "table" and ours ~= (verdicts.claims[i - 1] or {}).ours then
        table.insert(intervals, {
          claim = verdicts.headlines[i], corpus = verdicts.corpus,
          ours = ours.estimate, low = ours.low, high = ours.high,
        })
      end
    end
  end
  report:section "Each corpus apart"
  report:figure("headline-by-corpus", ordo.plot.intervals(
    ordo.results(intervals, { "claim", "corpus", "ours", "low", "high" }),
    { label = "corpus", value = "ours", panel = "claim", reference = 0, x_label = "APFD" }
  ), { caption = "The summary's differences in each corpus that can measure them." })
  local controls = ordo.results({}, { "corpus" })
  for i = 2, #all do
    controls = controls:append(all[i].controls:with { corpus = all[i].corpus })
  end
  report:table("controls-by-corpus", controls, { caption = "The summary's controls likewise." })
  report:table("claims-by-corpus",
    ordo.results(cells):pivot { rows = "Claim", columns = { "corpus", "column" }, value = "cell" },
    { caption = "Every claim, judged on each corpus's share of the same scores." })
end

---@param all replication.Verdicts[]
---@return ordo.Results
local function count_verdicts(all)
  local rows = {}
  for i, verdicts in ipairs(all) do
    rows[i] = {
      verdicts = #all > 1 and verdicts.corpus or "all", subjects = #verdicts.subjects,
      projects = #verdicts.subjects:distinct "project",
    }
    for _, verdict in ipairs(VERDICTS) do
      rows[i][verdict] = #verdicts.judged:where { Verdict = verdict }
    end
  end
  return ordo.results(rows, { "verdicts", table.unpack(VERDICTS) })
end

---@param pooled replication.Verdicts
---@return ordo.Results
local function headline_claims(pooled)
  local rows = {}
  for i, row in ipairs(pooled.judged) do
    if pooled.headlines[i] then
      table.insert(rows, {
        Claim = pooled.headlines[i], Published = row.Published, Ours = row.Ours,
        Verdict = row.Verdict,
      })
    end
  end
  return ordo.results(rows, { "Claim", "Published", "Ours", "Verdict" })
end

---@param report ordo.Report
---@param paper replication.Paper
---@param all replication.Verdicts[]
local function add_summary(report, paper, all)
  local counts = count_verdicts(all)
  report:summary()
  report:text(paper.summary)
  report:table("headline", headline_claims(all[1]))
  if #all[1].controls > 0 then
    report:table("headline-controls", all[1].controls)
  end
  report:table("verdicts", counts)
  local few = counts
    :where(function(row) return row.projects > 0 and row.projects < ENOUGH_PROJECTS end)
  if #few > 0 then
    report:text("Intervals from under %d projects are too narrow: %s.",
      ENOUGH_PROJECTS, table.concat(few:column "verdicts", ", "))
  end
end

---@param paper replication.Paper
return function(paper)
  local report = ordo.report { title = paper.title, brief = not paper.options.verbose }
  paper.sections(report)
  local all = { judge(report, paper) }
  for _, corpus in ipairs(paper.corpora[2] and paper.corpora or {}) do
    -- A report that is never written judges them, so that the claims table stays the pooled one.
    table.insert(all, judge(ordo.report { title = corpus }, paper, corpus))
  end
  add_power(report, all[1].claims)
  if #all > 1 then
    add_each_corpus(report, all)
  end
  report:section "How the claims are judged"
  report:text(paper.judging)
  add_summary(report, paper, all)
  report:write()
end
