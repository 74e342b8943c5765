-- The paper's claims about the inspections themselves, and the verdicts on our controls.
local findings = require "qtep.findings"
local margins = require "replication.margins"
local published = require "qtep.published"
local show = require "replication.show"

local LEVELS = { "class", "method" }
local BOTH_INSPECTIONS = "warnings and metrics"

local SIMILAR = { -margins.apfd, margins.apfd }
local LONGEST_SECONDS = 120

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
local function correlations(add, found)
  local by_pair = found:alarms_and_scores(found.judged)
  for _, inspection in ipairs { "DP", "BF", "both" } do
    local score = inspection == "both" and "apfd" or "gain"
    local rows = inspection == "both" and by_pair or by_pair:where { inspection = inspection }
    add {
      claim = inspection == "both" and "APFD falls as the false positive rate rises (Spearman)."
        or ("The gain from %s falls as its false positives rise (Spearman)."):format(inspection),
      published = published.correlations[inspection], digits = 2,
      below = 0, margin = margins.correlation,
      ours = rows:select { "project", "version", "false_alarms", score }:interval(function(resample)
        return (findings.spearman(resample, score) or {}).statistic
      end, { resamples = found.options.resamples }),
      bug_finder = inspection ~= "DP", needs = "failure traces that pass through flagged code",
    }
  end
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
local function precision_and_recall(add, found)
  for _, level in ipairs(LEVELS) do
    local needs = "traces with production frames, and both inspections at " .. level .. " level"
    add {
      claim = ("DP has the higher recall at %s level."):format(level), published = "higher",
      ours = found:rate_difference(level, "recall"), above = 0, margin = margins.share,
      bug_finder = true, needs = needs,
    }
    add {
      claim = ("DP is less precise at %s level, so has more false positives."):format(level),
      published = 0.03, ours = found:rate_difference(level, "false_alarms"),
      above = 0, margin = margins.share, bug_finder = true, needs = needs,
    }
  end
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
local function combinations(add, found)
  local scores = found.judged.scores
  ---@param first string
  ---@param second string
  ---@param claim table
  local function compare(first, second, claim)
    claim.ours = found:compare(scores, { inspection = first }, { inspection = second })
    claim.note = claim.ours and "ANOVA " .. show.p(findings.anova(scores, first, second)) .. "."
    claim.bug_finder, claim.needs = true, BOTH_INSPECTIONS
    add(claim)
  end
  compare("union", "DP",
    { claim = "The union performs like DP.", published = "p = 0.978", within = SIMILAR })
  compare("intersection", "BF",
    { claim = "The intersection performs like BF.", published = "p > 0.05", within = SIMILAR })
  compare("intersection", "union",
    { claim = "The intersection beats the union.", published = "better", above = 0 })
  for _, combination in ipairs { "union", "intersection" } do
    local claim = ("The %s does not beat BF."):format(combination)
    compare(combination, "BF",
      { claim = claim, published = "no better", below = margins.apfd, margin = 0 })
  end
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
local function overlap(add, found)
  for _, level in ipairs(LEVELS) do
    for _, inspection in ipairs { "BF", "DP" } do
      local rows = found.accuracy:where { level = level, inspection = inspection }
        :where(found.is_judged)
      add {
        claim = (inspection == "BF" and "Most of BF's %s suspects are DP's too."
          or "Few of DP's %s suspects are BF's too."):format(level),
        published = published.overlap[level][inspection], digits = "%",
        ours = rows:interval("share_shared", { resamples = found.options.resamples }),
        above = inspection == "BF" and 0.5 or nil, below = inspection == "DP" and 0.5 or nil,
        margin = margins.share, bug_finder = true,
        needs = ("both inspections at %s level"):format(level),
      }
    end
  end
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
local function overhead(add, found)
  local timed = found.inspection_costs:join(found.origins:select { "project", "version" })
    :where(function(row) return row.seconds end)
  local quick = #timed:where(function(row) return row.seconds < LONGEST_SECONDS end)
  add {
    claim = "Inspecting a version takes under two minutes.", published = "every project",
    ours = #timed > 0 and ("%d of %d pairs"):format(quick, #timed) or nil,
    verdict = quick == #timed and "held" or "did not hold",
    note = #timed > 0 and "See Time and memory." or nil,
    needs = "the times that ordo collect records",
  }
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
local function controls(add, found)
  for _, inspection in ipairs { "DP", "BF" } do
    for _, control in ipairs { "random", "largest" } do
      add {
        claim = ("%s beats as many %s."):format(inspection,
          control == "random" and "suspects drawn at random" or "of the largest units"),
        ours = found:over_control(inspection, control, found.judged), above = 0, control = true,
        bug_finder = inspection == "BF", needs = inspection == "BF" and "warnings" or "metrics",
      }
    end
  end
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
return function(add, found)
  correlations(add, found)
  precision_and_recall(add, found)
  combinations(add, found)
  overlap(add, found)
  overhead(add, found)
  controls(add, found)
end
