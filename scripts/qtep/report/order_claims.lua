-- The paper's claims about the orders. Ours are differences in APFD.
local ordo = require "ordo"
local margins = require "replication.margins"
local published = require "qtep.published"
local show = require "replication.show"

local QTEP = { "DP", "BF" }
local REGRESSION, WITH_NEW = { "C-R", "M-R" }, { "C-RN", "M-RN" }

---@param rows ordo.Results Published.
---@param first table<string, any>
---@param second table<string, any>
---@return number
local function published_difference(rows, first, second)
  return rows:where(first):mean "apfd" - rows:where(second):mean "apfd"
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
local function best_variant(add, found)
  for _, scenario in ipairs { "M-R", "M-RN" } do
    add {
      claim = ("The best variant, JMT-BF, beats JMT in %s."):format(scenario),
      headline = "JMT-BF beats JMT in " .. scenario, published = published.gains[scenario],
      ours = found:gain(found.judged.scores:where { scenario = scenario }, { variant = "JMT-BF" }),
      above = 0, bug_finder = true, needs = "static coverage and warnings in that scenario",
    }
  end
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
local function over_baselines(add, found)
  local scores = found.judged.scores
  for _, inspection in ipairs(QTEP) do
    add {
      claim = ("Overall, the -%s variants beat their baselines."):format(inspection),
      published = published_difference(published.by_project, { inspection = inspection },
        { inspection = "none" }),
      note = "The paper prints the baselines of its static variants only.",
      headline = inspection .. " beats the baselines",
      ours = found:gain(scores, { inspection = inspection }), above = 0,
      bug_finder = inspection == "BF", needs = inspection == "BF" and "warnings" or "metrics",
    }
  end
  for _, variant in ipairs(published.significant) do
    local gain, parts = found:gain(scores, { variant = variant }), ordo.variant.parse(variant)
    local size = parts.source == "static" and published_difference(published.by_project,
      { variant = variant }, { variant = ordo.variant.baseline(variant) })
    add {
      claim = ("%s is significantly better than its baseline."):format(variant),
      published = size or "p < 0.05", ours = gain, above = 0,
      note = gain and "Wilcoxon " .. show.p(gain.p) .. ".",
      bug_finder = parts.inspection == "BF",
      needs = ("%s %s coverage and %s"):format(parts.source, parts.unit, parts.inspection),
    }
  end
  local is_significant = ordo.lists.set(published.significant)
  local others = ordo.lists.filter(ordo.variant.list { inspection = QTEP }, function(variant)
    return not is_significant[variant]
  end)
  add {
    claim = "The other eight variants are no worse than their baselines.", published = "0 or more",
    ours = found:gain(scores, { variant = others }), above = -margins.apfd, margin = 0,
    needs = "one of them",
  }
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
local function on_every_project(add, found)
  local static = found.judged.scores:where { source = "static" }
  local gains = static:group("project", function(rows)
    local flagged = rows:where { inspection = "BF" }:mean "apfd"
    return flagged and { gain = flagged - rows:where { inspection = "none" }:mean "apfd" }
  end)
  local improved = #gains:where(function(row) return row.gain > 0 end)
  local verdict = "inconclusive"
  if improved == #gains then
    verdict = "held"
  elseif gains:find(function(row) return row.gain < -margins.apfd end) then
    verdict = "did not hold"
  end
  add {
    claim = "The static -BF variants improve every project.", published = "7 of 7",
    ours = #gains > 0 and ("%d of %d"):format(improved, #gains) or nil, verdict = verdict,
    note = #gains > 0 and "A count. It is reversed if a project loses more than the margin." or nil,
    bug_finder = true, needs = "static coverage and warnings",
  }
end

---@param scores ordo.Results
---@return string[] variants From the lowest mean APFD over projects to the highest.
local function ranked(scores)
  return scores:group({ "variant", "project" }, { apfd = "mean" })
    :group("variant", { apfd = "mean" }):sort "apfd":column "variant"
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
local function static_against_dynamic(add, found)
  local static, dynamic = { source = "static" }, { source = "dynamic" }
  local scores = found.judged.scores:where { inspection = QTEP }
  local with_new_tests = scores:where { scenario = WITH_NEW }
  add {
    claim = "The static variants beat the dynamic ones, over all four scenarios.",
    headline = "Static beats dynamic, all scenarios",
    published = published_difference(published.means, static, dynamic),
    ours = #with_new_tests > 0 and found:compare(scores, static, dynamic) or nil, above = 0,
    note = "New tests have no dynamic coverage, so the dynamic variants run them last.",
    needs = "both kinds of coverage, new tests and mutants",
  }
  add {
    claim = "The static variants beat the dynamic ones on old tests alone (C-R and M-R).",
    headline = "Static beats dynamic, old tests",
    published =
      published_difference(published.means:where { scenario = REGRESSION }, static, dynamic),
    ours = found:compare(scores:where { scenario = REGRESSION }, static, dynamic), above = 0,
    needs = "both kinds of coverage",
  }
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
local function between_variants(add, found)
  local scores = found.judged.scores:where { inspection = QTEP }
  local bug_finder, prediction = { inspection = "BF" }, { inspection = "DP" }
  add {
    claim = "The BF variants beat the DP ones.",
    published = published_difference(published.means, bug_finder, prediction),
    ours = found:compare(scores, bug_finder, prediction), above = 0,
    bug_finder = true, needs = "warnings and metrics",
  }
  -- A rival is chosen on the pairs that JMT-BF can run on too.
  scores = scores:join(scores:where { variant = "JMT-BF" }:group({ "project", "version" }, {}))
  local others = ordo.lists.filter(ordo.variant.list { inspection = QTEP }, function(variant)
    return variant ~= "JMT-BF"
  end)
  for _, scenario in ipairs(ordo.variant.scenarios()) do
    local rivals = { scenario = scenario, variant = others }
    local rival = table.remove(ranked(scores:where(rivals)))
    local published_rival = table.remove(ranked(published.means:where(rivals)))
    local lead = found:compare(scores:where { scenario = scenario }, { variant = "JMT-BF" },
      { variant = { rival } })
    add {
      claim = ("JMT-BF is the best variant in %s."):format(scenario),
      published = published_difference(published.means:where { scenario = scenario },
        { variant = "JMT-BF" }, { variant = published_rival }),
      ours = lead, above = 0,
      note = lead and ("Against %s, the best other."):format(rival),
      bug_finder = true, needs = "static coverage and warnings in that scenario",
    }
  end
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
local function against_random_and_new_tests(add, found)
  local scores = found.judged.scores
  local weakest = ranked(scores:where { source = "static", inspection = QTEP })[1]
  add {
    claim = "Every static variant beats random order.", published = "+0.09 to +0.30",
    ours = weakest and found:compare(scores, { variant = weakest }, { variant = "RT" }), above = 0,
    note = weakest and ("For %s, the weakest."):format(weakest),
    needs = "static coverage and an inspection",
  }
  add {
    claim = "With new tests, the dynamic variants do worse than random order.",
    published = "-0.26 (DSA-DP in M-RN)", below = 0,
    ours = found:compare(scores:where { scenario = WITH_NEW },
      { source = "dynamic", inspection = QTEP }, { variant = "RT" }),
    needs = "new tests, mutants and dynamic coverage",
  }
  local function with_decline(source, claim)
    local first, second = { scenario = WITH_NEW }, { scenario = REGRESSION }
    claim.published = published_difference(published.means:where { source = source }, first, second)
    claim.ours = found:compare(scores:where { source = source, inspection = QTEP }, first, second)
    claim.needs = ("new tests, mutants and %s coverage"):format(source)
    return claim
  end
  add(with_decline("dynamic",
    { claim = "The dynamic variants decline when new tests are added.", below = 0 }))
  add(with_decline("static", {
    claim = "The static variants do no worse when new tests are added.",
    above = -margins.apfd, margin = 0,
  }))
end

---@param add fun(claim: qtep.Claim)
---@param found qtep.Findings
return function(add, found)
  best_variant(add, found)
  over_baselines(add, found)
  on_every_project(add, found)
  static_against_dynamic(add, found)
  between_variants(add, found)
  against_random_and_new_tests(add, found)
end
