-- The report, in the paper's order. Each section is a function of the report and the findings.
local ordo = require "ordo"
local claims_of = require "real_faults.report.claims"
local corpora = require "replication.corpora"
local findings = require "real_faults.findings"
local over_random = require "real_faults.report.over_random"
local write = require "replication.report"

local SECTIONS = {
  require "real_faults.report.subjects", require "real_faults.report.single",
  require "real_faults.report.several", (require "real_faults.report.budgets"),
}

local JUDGING = [[Claims use the paper's four techniques, so additional has no reset. A version's
  repeats are averaged first, A12 is taken within each version, and projects count equally. The
  intervals are 99%%, to match the paper's level of 0.01, from %d resamples of the projects and of
  the versions within each. Figures are differences in APFD unless a claim names another measure.]]
local SUMMARY = [[Intervals are 99%. A12 is the chance that a technique's order beats a random one,
  so 0.5 means no effect. Negligible means within 0.06 of that, or within 0.02 of APFD.]]

---@param measured real_faults.Measured
---@return replication.Chapter
local function chapter_of(measured)
  local found, body = findings.new(measured), measured.plan.body
  return {
    name = body.name, suffix = body.suffix, subjects = found.origins,
    shares = corpora.shares(body, found.origins),
    sections = function(report)
      for _, section in ipairs(SECTIONS) do
        section(report, found)
      end
    end,
    judge = function(share)
      local own = share and findings.within(found, share) or found
      return claims_of(own), over_random(own)
    end,
  }
end

---@param bodies real_faults.Measured[]
---@param options table<string, any>
return function(bodies, options)
  local chapters = ordo.lists.map(bodies, chapter_of)
  local names = ordo.lists.map(chapters, function(chapter) return chapter.name end)
  write {
    title = "Real faults and mutants on " .. table.concat(names, ", "),
    options = options, bodies = chapters, axis = "difference in APFD or A12, or A12 less 0.5",
    summary = SUMMARY, judging = JUDGING:format(options.resamples),
  }
end
