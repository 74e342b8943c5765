-- The paper's claims, each judged by an interval at the paper's level of 0.01.
local ordo = require "ordo"
local findings = require "real_faults.findings"
local margins = require "replication.margins"
local published = require "real_faults.published"

local PRIORITIZERS = findings.PRIORITIZERS
local GREEDY = { "total", "additional" }
local KINDS = { real = "real faults", mutant = "mutants" }
local BOTH_KINDS = "versions with both real faults and mutants"

-- Vargha and Delaney's bands, which the paper uses for practical significance.
local NO_EFFECT, LARGE_EFFECT = { 0.5 - margins.a12, 0.5 + margins.a12 }, 0.71

---@class real_faults.Claim: replication.Claim
---@field kind? "real"|"mutant" The faults that it is about. Without it, it compares the two kinds.
---@field several? boolean It is about samples of ten faults.

---@param claims replication.Claim[]
---@param found real_faults.Findings
---@return fun(claim: real_faults.Claim)
local function adder(claims, found)
  return function(claim)
    if found.plan.is_defects4j_m and not claim.kind then
      claim.untestable = "Only the fixed classes were mutated."
    elseif found.plan.is_defects4j_m and claim.ours and claim.kind == "real" and claim.several then
      claim.note = "Several real faults are approximated."
    end
    claim.needs = claim.needs or not claim.kind and BOTH_KINDS
      or (claim.several and "versions with ten " or "") .. KINDS[claim.kind]
    claim.kind, claim.several, claim.margin = nil, nil, claim.margin or margins.apfd
    table.insert(claims, claim)
  end
end

---@param condition table<string, any>
---@return number
local function published_effect(condition)
  return assert(published.effects:where(condition):mean "a12")
end

---@param add fun(claim: real_faults.Claim)
---@param found real_faults.Findings
local function real_against_mutant(add, found)
  local scores = found.paired:where { technique = PRIORITIZERS }
  local inflation = scores:compare("apfd", { kind = "mutant" }, { kind = "real" }, found.confidence)
  local published_inflation = published.table3:mean "difference"
  add {
    claim = "A mutant gives a higher APFD than a real fault.",
    headline = "Mutants give a higher APFD", published = published_inflation,
    ours = inflation, above = 0, note = "Published is the mean of Table 3's differences.",
  }
  add {
    claim = "A real fault takes at least a tenth of the suite more to find.",
    published = "+0.106 to +0.181", ours = inflation, above = 0.1, margin = 0,
  }

  local function effect_of_kind(rows)
    return findings.effect(rows:where { kind = "mutant" }, rows:where { kind = "real" })
  end
  local cells = found.single:where { technique = PRIORITIZERS }
    :group({ "project", "technique" }, effect_of_kind)
  local significant = cells:where { significant = true }
  local higher = #significant:where(function(cell) return cell.a12 > 0.5 end)
  local lower = #significant - higher
  local verdict = "inconclusive"
  if 16 * higher >= 15 * #cells then
    verdict = "held"
  elseif 16 * lower > #cells then
    verdict = "did not hold"
  end
  add {
    claim = "That is significant for nearly every project and technique.", published = "15 of 16",
    ours = #cells > 0 and ("%d of %d; %d the other way"):format(higher, #cells, lower) or nil,
    verdict = verdict,
    note = #cells > 0 and "By the pooled test. It holds at 15 in 16, and is reversed if over 1 in "
      .. "16 are significant the other way." or nil,
  }
  add {
    claim = "Under additional, the effect of the kind is large (A12).", published = "0.71 or more",
    ours = found.single:where { technique = "additional" }
      :group({ "project", "version" }, effect_of_kind):interval("a12", found.confidence),
    above = LARGE_EFFECT, margin = 0, digits = 2,
  }
  add {
    claim = "A mutant has more trigger tests than a real fault.", digits = 1,
    published = published.triggers.mutant - published.triggers.real,
    above = 0, margin = margins.triggers,
    ours = found.sizes
      :compare("triggers", { kind = "mutant" }, { kind = "real" }, found.confidence),
  }
end

---@param add fun(claim: real_faults.Claim)
---@param found real_faults.Findings
local function against_baseline(add, found)
  local effects = findings.effects_over_baseline(found.single, { "project", "version" })
    :where { technique = PRIORITIZERS }
  local real, mutant = { kind = "real", count = 1 }, { kind = "mutant", count = 1 }
  add {
    claim = "With mutants, prioritization beats the baseline (A12).", kind = "mutant", digits = 2,
    headline = "Mutants: better than random (A12)", published = published_effect(mutant),
    ours = effects:where(mutant):interval("a12", found.confidence),
    above = 0.5, no_effect = 0.5, margin = margins.a12,
  }
  add {
    claim = "With real faults, it makes no practical difference (A12).", kind = "real", digits = 2,
    headline = "Real faults: much like random (A12)", published = published_effect(real),
    ours = effects:where(real):interval("a12", found.confidence),
    within = NO_EFFECT, no_effect = 0.5,
  }
  local function overstatement(techniques, claim)
    local paper = published.effects:where { technique = techniques }
    claim.published = paper:where(mutant):mean "a12" - paper:where(real):mean "a12"
    claim.ours =
      effects:where { technique = techniques }:compare("a12", mutant, real, found.confidence)
    claim.above, claim.margin = 0, margins.a12
    return claim
  end
  add(overstatement(PRIORITIZERS, {
    claim = "Mutants overstate its gain over the baseline (difference in A12).",
    headline = "Mutants overstate the gain (A12)",
  }))
  add(overstatement("additional", {
    claim = "Mutants overstate additional's gain over the baseline (difference in A12).",
    headline = "They overstate additional's (A12)",
  }))
  add {
    claim = "Mutants overstate the techniques' gain in APFD over a random order.", control = true,
    ours = found.gains:where { technique = PRIORITIZERS }
      :compare("gain", { kind = "mutant" }, { kind = "real" }, found.confidence),
    above = 0,
  }
  add {
    claim = "With real faults, additional gains APFD over a random order.", control = true,
    ours = found.gains:where { technique = "additional", kind = "real" }
      :interval("gain", found.confidence),
    kind = "real", above = 0,
  }
  for _, kind in ipairs { "real", "mutant" } do
    local searches = { kind = kind, count = 1, technique = { "GA", "random search" } }
    add {
      claim = ("With %s, the searches barely differ from the baseline (A12)."):format(KINDS[kind]),
      published = published_effect(searches), kind = kind, digits = 2,
      ours = effects:where(searches):interval("a12", found.confidence), within = NO_EFFECT,
    }
  end
end

---@param add fun(claim: real_faults.Claim)
---@param found real_faults.Findings
local function between_techniques(add, found)
  local mutants = found.overall:where { kind = "mutant" }
  local rival = mutants:where { technique = { "total", "GA", "random search" } }
    :group({ "technique", "project" }, { apfd = "mean" }):group("technique", { apfd = "mean" })
    :sort "-apfd":column "technique"[1]
  add {
    claim = "Additional is the best technique for mutants.", published = "in every project",
    kind = "mutant", above = 0, note = rival and ("Against %s, the best other."):format(rival),
    ours = rival and mutants
      :compare("apfd", { technique = "additional" }, { technique = rival }, found.confidence),
  }
  local largest = math.max(table.unpack(found.options.budget))
  local scores = found.budgets:append(found.overall)
  for _, kind in ipairs { "real", "mutant" } do
    add {
      claim = ("With %s, a larger budget leaves the GA below additional."):format(KINDS[kind]),
      published = "conjectured", kind = kind, below = 0,
      note = ("At %d evaluations."):format(largest),
      ours = scores:compare("apfd", { kind = kind, technique = "GA", budget = largest },
        { kind = kind, technique = "additional" }, found.confidence),
    }
  end
end

---How a summary of a project's pooled scores changes from one fault to ten, averaged over the
---projects and the two greedy techniques.
---@param samples ordo.Results
---@param summary fun(values: number[]): number?
---@param found real_faults.Findings
---@return ordo.Interval?
local function change_in(samples, summary, found)
  local versions, projects = {}, {}
  for _, project in samples:where { technique = GREEDY }:groups "project" do
    projects[#projects + 1] = {}
    for _, rows in project:groups "version" do
      versions[#versions + 1] = {}
      for key, scores in rows:groups { "technique", "count" } do
        versions[#versions][key.technique .. key.count] = scores:column "apfd"
      end
      table.insert(projects[#projects], #versions)
    end
  end
  local function pooled(project, key)
    local scores = {}
    for _, version in ipairs(project) do
      table.move(versions[version][key], 1, #versions[version][key], #scores + 1, scores)
    end
    return summary(scores)
  end
  local function mean_change(drawn)
    local changes = {}
    for _, project in ipairs(drawn) do
      for _, technique in ipairs(GREEDY) do
        local ten, one = pooled(project, technique .. 10), pooled(project, technique .. 1)
        -- A project with a single sample has no spread.
        if ten and one then
          table.insert(changes, ten - one)
        end
      end
    end
    return ordo.stats.mean(changes)
  end
  return (ordo.stats.bootstrap(projects, {
    statistic = mean_change, level = found.confidence.level, resamples = found.options.resamples,
  }))
end

---@param add fun(claim: real_faults.Claim)
---@param found real_faults.Findings
local function more_faults(add, found)
  for _, kind in ipairs { "real", "mutant" } do
    local samples = findings.reaching(found.several:where { kind = kind, count = { 1, 10 } }, 10)
    add {
      claim = ("Ten %s vary less than one (greedy techniques' deviation)."):format(KINDS[kind]),
      published = "lower", kind = kind, several = true,
      ours = change_in(samples, ordo.stats.sd, found), below = 0,
    }
    add {
      claim = ("Ten %s give a lower median than one (greedy techniques)."):format(KINDS[kind]),
      published = "lower", kind = kind, several = true,
      ours = change_in(samples, ordo.stats.median, found), below = 0,
    }
    local effects = findings.effects_over_baseline(samples, { "project", "version" })
      :where { technique = PRIORITIZERS }
    local rise = published_effect { kind = kind, count = 10 }
      - published_effect { kind = kind, count = 1 }
    add {
      claim = kind == "mutant" and "Ten mutants give a larger A12 over the baseline than one."
        or "Ten real faults give much the same A12 over the baseline as one.",
      published = rise, kind = kind, several = true, margin = margins.a12,
      ours = effects:compare("a12", { count = 10 }, { count = 1 }, found.confidence),
      above = kind == "mutant" and 0 or nil,
      within = kind == "real" and { -margins.a12, margins.a12 } or nil,
    }
  end
end

---@param found real_faults.Findings
---@return replication.Claim[]
return function(found)
  local claims = {}
  local add = adder(claims, found)
  real_against_mutant(add, found)
  against_baseline(add, found)
  between_techniques(add, found)
  more_faults(add, found)
  claims[#claims + 1] = {
    claim = "Fixing a real fault changes more lines than a mutant does.",
    published = "7.2 and 1.98 against 1", margin = 0, untestable = "A corpus holds no patches.",
  }
  return claims
end
