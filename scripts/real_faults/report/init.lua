-- The report, in the paper's order. Each section is a function of the report and the findings.
local claims_of = require "real_faults.report.claims"
local corpora = require "replication.corpora"
local findings = require "real_faults.findings"
local over_random = require "real_faults.report.over_random"
local write = require "replication.report"

local SECTIONS = {
  require "real_faults.report.subjects", require "real_faults.report.single",
  require "real_faults.report.several", (require "real_faults.report.budgets"),
}

---@param measured real_faults.Measured
return function(measured)
  local found = findings.new(measured)
  write {
    title = "Real faults and mutants on " .. found.plan.corpus.name,
    options = found.options,
    corpora = corpora.names(found.plan.corpus, found.origins),
    subjects = found.origins,
    sections = function(report)
      for _, section in ipairs(SECTIONS) do
        section(report, found)
      end
    end,
    judge = function(corpus)
      local own = corpus and findings.within(found, corpus) or found
      return claims_of(own), over_random(own)
    end,
    judging = ([[Claims use the paper's four techniques, so additional has no reset. A version's
      repeats are averaged first, A12 is taken within each version, and projects count equally. The
      intervals are 99%%, to match the paper's level of 0.01, from %d resamples of the projects and
      of the versions within each. Figures are differences in APFD unless the claim names another
      measure.]]):format(found.options.resamples),
    summary = [[Differences in APFD with 99% intervals; the paper gives gains as the effect size
      A12. A fault that more tests detect is found sooner in any order, so our control sets each
      technique against a random one.]],
  }
end
