-- The report: the paper's tables in its order, then our controls, then the claims.
local explanations = require "qtep.report.explanations"
local findings = require "qtep.findings"
local inspection_claims = require "qtep.report.inspection_claims"
local order_claims = require "qtep.report.order_claims"
local write = require "replication.report"

local SECTIONS = {
  require "qtep.report.setup", require "qtep.report.effectiveness",
  require "qtep.report.inspections", require "qtep.report.combinations",
  require "qtep.report.overhead", require "qtep.report.means", require "qtep.report.own_pairs",
  explanations.sections, (require "qtep.report.controls"),
}

---A claim with `bug_finder = true` needs the warnings of a real bug finder.
---@param found qtep.Findings
---@return replication.Claim[]
local function claims_of(found)
  local claims = {}
  local function add(claim)
    if #found.held_out.scores == 0 and not claim.ours then
      claim.needs = "a project with a second pair, since the first is for tuning"
    elseif claim.bug_finder and claim.ours and found.other_warnings then
      claim.untestable = "These warnings are not a bug finder's."
    end
    claim.bug_finder = nil
    table.insert(claims, claim)
  end
  order_claims(add, found)
  inspection_claims(add, found)
  return claims
end

---@param measured qtep.Measured
return function(measured)
  local found = findings.new(measured)
  write {
    title = "QTEP replicated on " .. found.plan.corpus.name,
    options = found.options,
    corpora = found.corpora,
    subjects = found.origins:where(found.is_held_out),
    sections = function(report)
      for _, section in ipairs(SECTIONS) do
        section(report, found)
      end
    end,
    judge = function(corpus)
      local own = corpus and found:within(corpus) or found
      return claims_of(own), explanations.summary(own)
    end,
    judging = ([[Verdicts leave out the pairs that the weights were tuned on. A pair's scenarios and
      variants are averaged first, and every project counts equally. The 95%% intervals come from %d
      resamples of the projects, and of the pairs within each. Figures are differences in APFD
      unless the claim names another measure.]]):format(found.options.resamples),
    summary = ([[Differences in APFD with 95%% intervals, without each project's first pair, which
      tunes the weights (%d of %d). BF is a bug finder, DP defect prediction, and JMT the order by
      total static method coverage. M-R orders old test methods, and M-RN new ones too.]])
      :format(#found.plan.first_pairs, #found.plan.pairs),
  }
  found.scores:save(found.options.out .. "/scores.csv")
end
