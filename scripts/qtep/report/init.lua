-- The report: the paper's tables in its order, then our controls, then the claims.
local ordo = require "ordo"
local controls_in_brief = require "qtep.report.controls_in_brief"
local findings = require "qtep.findings"
local inspection_claims = require "qtep.report.inspection_claims"
local margins = require "replication.margins"
local order_claims = require "qtep.report.order_claims"
local write = require "replication.report"

local SECTIONS = {
  require "qtep.report.setup", require "qtep.report.effectiveness",
  require "qtep.report.inspections", require "qtep.report.combinations",
  require "qtep.report.overhead", require "qtep.report.means", require "qtep.report.own_pairs",
  require "qtep.report.old_rules", require "qtep.report.ceiling", require "qtep.report.placebo",
  (require "qtep.report.controls"),
}

local JUDGING = [[A subject's scenarios and variants are averaged first, and every project counts
  equally. The 95%% intervals come from %d resamples of the projects, and of the subjects within
  each. Figures are differences in APFD unless the claim names another measure. Where weights are
  tuned, verdicts leave out the pairs that they were tuned on. "No worse" and "performs like" are
  taken to allow a difference of %g.]]
local SUMMARY = [[Differences in APFD with 95% intervals. BF is a bug finder, DP defect prediction,
  and JMT the order by total static method coverage. M-R orders old test methods, and M-RN new ones
  too. Negligible means within 0.02 of zero.]]
local TUNED = "In %s, each project's first pair tunes the weights and is left out."
local UNTUNED = "In %s, the weights are the paper's means, since one bug cannot tune them."

---@class qtep.Claim: replication.Claim
---@field bug_finder? boolean It needs the warnings of a real bug finder.

---@param found qtep.Findings
---@return replication.Claim[]
local function claims_of(found)
  local claims = {}
  local function add(claim)
    if #found.judged.scores == 0 and not claim.ours then
      claim.needs = "a project with a second pair, since the first is for tuning"
    elseif claim.bug_finder and claim.ours and found.other_warnings then
      claim.untestable = "These warnings are not a bug finder's."
    end
    claim.bug_finder, claim.margin = nil, claim.margin or margins.apfd
    table.insert(claims, claim)
  end
  order_claims(add, found)
  inspection_claims(add, found)
  return claims
end

---@param found qtep.Findings
---@return replication.Chapter
local function chapter_of(found)
  return {
    name = found.plan.body.name, suffix = found.plan.body.suffix, shares = found.shares,
    subjects = found.origins:where(found.is_judged),
    sections = function(report)
      for _, section in ipairs(SECTIONS) do
        section(report, found)
      end
      report:attach("scores.csv", found.scores)
    end,
    judge = function(share)
      local own = share and found:within(share) or found
      return claims_of(own), controls_in_brief(own)
    end,
  }
end

---@param all qtep.Findings[]
---@return string
local function summary_of(all)
  local sentences = { SUMMARY }
  local groups, are_tuned = ordo.lists.groups(all, function(found) return found.is_tuned end)
  for i, group in ipairs(groups) do
    local names = ordo.lists.map(group, function(body) return all[body].plan.body.name end)
    local sentence = are_tuned[i] and TUNED or UNTUNED
    table.insert(sentences, sentence:format(table.concat(names, " and ")))
  end
  return table.concat(sentences, " ")
end

---@param bodies qtep.Measured[]
---@param options table<string, any>
return function(bodies, options)
  local all = ordo.lists.map(bodies, findings.new)
  local chapters = ordo.lists.map(all, chapter_of)
  local names = ordo.lists.map(chapters, function(chapter) return chapter.name end)
  write {
    title = "QTEP replicated on " .. table.concat(names, ", "),
    options = options, bodies = chapters, axis = "difference in APFD",
    summary = summary_of(all), judging = JUDGING:format(options.resamples, margins.apfd),
  }
end
