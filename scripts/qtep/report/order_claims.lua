-- The paper's claims about the orders. Ours are differences in APFD, without the tuning pairs.
local ordo = require "ordo"
local published = require "qtep.published"
local show = require "replication.show"

local QTEP = { "DP", "BF" }
local REGRESSION, WITH_NEW = { "C-R", "M-R" }, { "C-RN", "M-RN" }

-- The paper prints two decimals, so a smaller loss would have read as "equal".
local UNSEEN_LOSS = -0.005
-- What "similarly good" is taken to allow.
local SLIGHT_LOSS = -0.05

---@param rows ordo.Results Published.
---@param first table<string, any>
---@param second table<string, any>
---@return string
local function published_difference(rows, first, second)
  return ("%+.3f"):format(rows:where(first):mean "apfd" - rows:where(second):mean "apfd")
end

---@param add fun(claim: table)
---@param found qtep.Findings
local function headline(add, found)
  for _, scenario in ipairs { "M-R", "M-RN" } do
    local size = published.gains[scenario]
    local scores = found.held_out.scores:where { scenario = scenario }
    local gain = found:gain(scores, { variant = "JMT-BF" })
    for _, least in ipairs { 0, size } do
      add {
        claim = least == 0 and ("The best variant, JMT-BF, beats JMT in %s."):format(scenario)
          or ("That gain in %s is at least the published one."):format(scenario),
        published = ("%+.3f"):format(size), ours = gain, above = least, bug_finder = true,
        headline = least == 0 and "JMT-BF beats JMT in " .. scenario
          or scenario == "M-R" and "It does so by as much" or nil,
        needs = "static coverage and warnings in that scenario",
      }
    end
  end
end

---@param add fun(claim: table)
---@param found qtep.Findings
local function over_baselines(add, found)
  local scores = found.held_out.scores
  for _, inspection in ipairs(QTEP) do
    add {
      claim = ("Overall, the -%s variants beat their baselines."):format(inspection),
      published = published_difference(published.by_project, { inspection = inspection },
        { inspection = "none" }) .. " (static)",
      headline = inspection .. " beats the baselines",
      ours = found:gain(scores, { inspection = inspection }), above = 0,
      bug_finder = inspection == "BF", needs = inspection == "BF" and "warnings" or "metrics",
    }
  end
  for _, variant in ipairs(published.significant) do
    local gain, parts = found:gain(scores, { variant = variant }), ordo.variant.parse(variant)
    add {
      claim = ("%s is significantly better than its baseline."):format(variant),
      published = "p < 0.05", ours = gain, above = 0,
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
    ours = found:gain(scores, { variant = others }), above = UNSEEN_LOSS, needs = "one of them",
  }
end

---@param add fun(claim: table)
---@param found qtep.Findings
local function on_every_project(add, found)
  local static = found.held_out.scores:where { source = "static" }
  local gains = static:group("project", function(rows)
    local flagged = rows:where { inspection = "BF" }:mean "apfd"
    return flagged and { gain = flagged - rows:where { inspection = "none" }:mean "apfd" }
  end)
  local unimproved = #gains:where(function(row) return row.gain <= 0 end)
  add {
    claim = "The static -BF variants improve every project.", published = "7 of 7",
    ours = #gains > 0 and ("%d of %d"):format(#gains - unimproved, #gains) or nil,
    verdict = unimproved == 0 and "held" or "did not hold",
    note = #gains > 0 and "A count, with no interval." or nil,
    bug_finder = true, needs = "static coverage and warnings",
  }
end

---@param scores ordo.Results
---@return string[] variants From the lowest mean APFD over projects to the highest.
local function ranked(scores)
  return scores:group({ "variant", "project" }, { apfd = "mean" })
    :group("variant", { apfd = "mean" }):sort "apfd":column "variant"
end

---@param add fun(claim: table)
---@param found qtep.Findings
local function between_variants(add, found)
  local scores = found.held_out.scores:where { inspection = QTEP }
  for _, case in ipairs { { "inspection", "BF", "DP" }, { "source", "static", "dynamic" } } do
    local axis, better, worse = table.unpack(case)
    add {
      claim = ("The %s variants beat the %s ones."):format(better, worse),
      published = published_difference(published.means, { [axis] = better }, { [axis] = worse }),
      ours = found:compare(scores, { [axis] = better }, { [axis] = worse }), above = 0,
      headline = axis == "source" and "Static beats dynamic coverage" or nil,
      bug_finder = better == "BF", needs = "both",
    }
  end
  -- A rival is chosen on the pairs that JMT-BF can run on too.
  scores = scores:join(scores:where { variant = "JMT-BF" }:group({ "project", "version" }, {}))
  for _, scenario in ipairs(ordo.variant.scenarios()) do
    local function is_rival(row) return row.scenario == scenario and row.variant ~= "JMT-BF" end
    local rival = table.remove(ranked(scores:where(is_rival)))
    local published_rival = table.remove(ranked(published.means:where(is_rival)))
    local lead = found:compare(scores:where { scenario = scenario }, { variant = "JMT-BF" },
      { variant = { rival } })
    add {
      claim = ("JMT-BF is the best variant in %s."):format(scenario),
      published = published_difference(published.means:where { scenario = scenario },
        { variant = "JMT-BF" }, { variant = published_rival }),
      ours = lead, above = UNSEEN_LOSS,
      note = lead and ("Against %s, the best other."):format(rival),
      bug_finder = true, needs = "static coverage and warnings in that scenario",
    }
  end
end

---@param add fun(claim: table)
---@param found qtep.Findings
local function against_random_and_new_tests(add, found)
  local scores = found.held_out.scores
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
  for _, source in ipairs { "dynamic", "static" } do
    local first, second = { scenario = WITH_NEW }, { scenario = REGRESSION }
    add {
      claim = source == "dynamic" and "The dynamic variants decline when new tests are added."
        or "The static variants do about as well when new tests are added.",
      published = published_difference(published.means:where { source = source }, first, second),
      ours = found:compare(scores:where { source = source, inspection = QTEP }, first, second),
      below = source == "dynamic" and 0 or nil, above = source == "static" and SLIGHT_LOSS or nil,
      needs = ("new tests, mutants and %s coverage"):format(source),
    }
  end
end

---@param add fun(claim: table)
---@param found qtep.Findings
return function(add, found)
  headline(add, found)
  over_baselines(add, found)
  on_every_project(add, found)
  between_variants(add, found)
  against_random_and_new_tests(add, found)
end
