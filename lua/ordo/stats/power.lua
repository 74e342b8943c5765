-- Power by simulation. A simulated study draws its projects from the observed ones, whose mean
-- differences are first centred on the effect to be detected.
local check = require "ordo.util".options.check
local distributions = require "ordo.stats.distributions"
local fail = require "ordo.util".fail
local is_list = require "ordo.util".options.is_list
local integer = require("ordo.core.rng").integer
local lists = require "ordo.util".lists
local new_rng = require "ordo.util".rng.new
local samples = require "ordo.stats.samples"
local summary = require "ordo.stats.summary"

---@class ordo.PowerOptions
---@field effect? number The true difference (default the observed one).
---@field projects? integer How many the study has (default as many as were observed).
---@field alpha? number The two-sided significance level (default 0.05, or an interval's own).
---@field target? number The power that `detectable` and `needed` reach (default 0.8).
---@field simulations? integer Default 2000.
---@field seed? integer Default 1.

---The options, with their defaults filled in.
---@class ordo.PowerPlan
---@field effect number
---@field projects integer
---@field alpha number
---@field target number
---@field simulations integer
---@field seed integer

---@class ordo.Power
---@field power number The chance of a significant result on the effect's side of zero.
---@field effect number
---@field projects integer
---@field detectable number The size of the smallest effect that this many projects detect.
---@field needed? integer The projects needed to detect the effect. Absent if the effect is zero.

local OPTIONS = {
  effect = "number", projects = "integer", alpha = "number", target = "number",
  simulations = "integer", seed = "integer",
}
-- Past this many projects a mean is as good as normal, and a formula gives the number needed.
local SEARCHED_UP_TO = 200
local FEWEST_PROJECTS, MOST_DRAWS = 3, 1e9

---@param tail number
---@return number z The standard normal value with this much above it.
local function z_of(tail)
  return distributions.critical(distributions.normal, tail)
end

---@param sd number The standard error of a study of one project.
---@param plan ordo.PowerPlan
---@return ordo.Power
local function by_normal_theory(sd, plan)
  local z, size = z_of(plan.alpha / 2), math.abs(plan.effect)
  local reach, root = (z + z_of(1 - plan.target)) * sd, math.sqrt(plan.projects)
  local needed = size > 0 and math.max(FEWEST_PROJECTS, math.ceil((reach / size) ^ 2)) or nil
  return {
    power = distributions.normal(z - (size > 0 and size * root / sd or 0)), effect = plan.effect,
    projects = plan.projects, detectable = reach / root, needed = math.tointeger(needed),
  }
end

---@param studies { sum: number, squares: number }[] Of each one's noise.
---@param n integer The projects in each.
---@param alpha number
---@return number[] thresholds For each study, the effect above which its t test is significant.
local function thresholds_of(studies, n, alpha)
  local critical = distributions.critical(function(t)
    return distributions.t(t, n - 1)
  end, alpha / 2)
  return lists.map(studies, function(study)
    local variance = math.max(0, study.squares - study.sum ^ 2 / n) / (n - 1)
    return critical * math.sqrt(variance / n) - study.sum / n
  end)
end

---@param thresholds number[]
---@param size number
---@return number
local function share_detecting(thresholds, size)
  return #lists.filter(thresholds, function(threshold) return size > threshold end) / #thresholds
end

---@param means number[]
---@param effect number
---@return number[] noise How far each lies from their mean, in the direction of the effect.
local function noise_of(means, effect)
  -- Drawing from a sample understates the variance of what it came from by (n - 1) / n.
  local stretch = math.sqrt(#means / (#means - 1)) * (effect < 0 and -1 or 1)
  local centre = samples.mean(means)
  return lists.map(means, function(mean) return samples.difference(mean, centre) * stretch end)
end

---Grows all the studies a project at a time, until both questions are answered.
---@param means number[] By project.
---@param plan ordo.PowerPlan
---@return ordo.Power
local function by_simulation(means, plan)
  local noise, size = noise_of(means, plan.effect), math.abs(plan.effect)
  local found, rng = { effect = plan.effect, projects = plan.projects }, new_rng(plan.seed, "power")
  local studies = lists.map(lists.range(plan.simulations), function()
    return { sum = 0.0, squares = 0.0 }
  end)
  local n, searching = 0, size > 0
  while n < plan.projects or searching do
    n = n + 1
    for _, study in ipairs(studies) do
      local drawn = noise[integer(rng, 1, #noise)]
      study.sum, study.squares = study.sum + drawn, study.squares + drawn * drawn
    end
    if n == plan.projects then
      local thresholds = thresholds_of(studies, n, plan.alpha)
      found.power = share_detecting(thresholds, size)
      found.detectable = math.max(0, summary.quantile(thresholds, plan.target))
    end
    if searching and n >= FEWEST_PROJECTS
      and share_detecting(thresholds_of(studies, n, plan.alpha), size) >= plan.target then
      found.needed, searching = n, false
    elseif searching and n == SEARCHED_UP_TO then
      local needed = by_normal_theory(summary.sd(means) or 0, plan).needed
      found.needed, searching = needed and math.max(needed, n + 1), false
    end
  end
  return found
end

---@param options ordo.PowerOptions
---@param effect number The observed one.
---@param projects integer How many were observed.
---@param alpha number
---@return ordo.PowerPlan
local function plan_of(options, effect, projects, alpha)
  local plan = {
    effect = options.effect or effect, projects = options.projects or projects,
    alpha = samples.share(options.alpha, alpha, "alpha"), target = options.target or 0.8,
    simulations = options.simulations or 2000, seed = options.seed or 1,
  }
  samples.check({ plan.effect }, "power: the effect", 1)
  if projects < FEWEST_PROJECTS then
    fail("power needs the data of at least %d projects, not %d", FEWEST_PROJECTS, projects)
  elseif not (plan.target >= 0.5 and plan.target < 1) then
    fail("power: the target must be from 0.5 to under 1, not %s", plan.target)
  elseif plan.projects < 2 or plan.simulations < 1 then
    fail "power needs at least 2 projects and 1 simulation"
  elseif plan.simulations * (plan.projects + 0.0 + SEARCHED_UP_TO) > MOST_DRAWS then
    fail("power would draw over %d projects in all; ask for fewer simulations", MOST_DRAWS)
  end
  return plan
end

---How likely a study like the observed one is to detect an effect, the smallest effect that it
---detects, and how many projects the effect needs. Given differences, it simulates t tests of the
---projects' means. Given an interval, it scales the interval's own bootstrap to other sizes.
---@param observed number[]|number[][]|ordo.Interval Paired differences, one or a list for each
---project; or what `compare`, `interval` or `bootstrap` gave.
---@param options? ordo.PowerOptions
---@return ordo.Power
local function power(observed, options)
  options = check(options, OPTIONS)
  if type(observed) == "table" and observed.estimate then
    local alpha = 1 - (observed.level or 0.95)
    local plan = plan_of(options, observed.estimate, observed.projects or 1, alpha)
    samples.check({ observed.low, observed.high }, "power: the interval", 2)
    local standard_error = (observed.high - observed.low) / (2 * z_of(alpha / 2))
    return by_normal_theory(standard_error * math.sqrt(observed.projects), plan)
  end
  local means = observed
  if type(observed) == "table" and is_list(observed[1]) then
    means = lists.map(observed --[[@as number[][] ]], function(values)
      samples.check(values, "power: a project's list", 1)
      return samples.mean(values)
    end)
  end
  samples.check(means, "power: the list of differences", 1)
  return by_simulation(means, plan_of(options, samples.mean(means), #means, 0.05))
end

return power
