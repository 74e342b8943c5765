-- Controls that the paper lacks. Each flags as many classes and methods as an inspection does,
-- without inspecting: at random, or the largest. An inspection that knows something beats both.
local ordo = require "ordo"
local code = require "qtep.code"

---One pair's stand-ins for suspects.
---@class qtep.Controls
---@field subject ordo.Subject
---@field choices table<string, { largest: qtep.Choice, [integer]: qtep.Choice }> By inspection.
---@field weights table<string, { largest: ordo.Vector, [integer]: ordo.Vector }> Once worked out.
local Controls = {}
Controls.__index = Controls

local controls = {}

---@param members qtep.Members
---@return string[]
local function largest_first(members)
  local names = ordo.lists.sorted_keys(members.place_of)
  local sizes = ordo.lists.pick(members.sizes, ordo.lists.pick(members.place_of, names))
  return ordo.lists.pick(names, ordo.vector(sizes):argsort(true):tolist())
end

---As many classes and methods as are flagged, taken from the front of the lists that `rank` gives.
---@param program qtep.Code
---@param flagged qtep.Choice
---@param rank fun(members: qtep.Members, count: integer): string[]
---@return qtep.Choice
local function as_many(program, flagged, rank)
  local choice = {}
  for _, level in ipairs(code.LEVELS) do
    local count = code.count(program[level].names, flagged[level])
    local names = count > 0 and rank(program[level], count) or {}
    choice[level] = {}
    for i = 1, count do
      choice[level][names[i]] = true
    end
  end
  return choice
end

---@param subject ordo.Subject
---@param draws integer Of random suspects.
---@param rng ordo.Rng
---@return qtep.Controls
function controls.choose(subject, draws, rng)
  local choices = {}
  local function at_random(members, count) return rng:sample(members.names, count) end
  for _, inspection in ipairs { "DP", "BF" } do
    if subject:has "coverage" and subject:has("suspects", inspection) then
      local program, flagged = code.of_subject(subject), code.flagged(subject, inspection)
      choices[inspection] = { largest = as_many(program, flagged, largest_first) }
      for draw = 1, draws do
        choices[inspection][draw] = as_many(program, flagged, at_random)
      end
    end
  end
  return setmetatable({ subject = subject, choices = choices, weights = {} }, Controls)
end

---A variant's APFD with the stand-ins for its suspects, under the paper's mean weights.
---@param variant ordo.Variant
---@param trial qtep.Trial
---@return number? random The mean over the draws.
---@return number? largest
function Controls:apfds(variant, trial)
  local wanted = { source = variant.source, unit = variant.unit }
  local key = variant.source .. variant.unit .. variant.inspection
  if not self.weights[key] then
    self.weights[key] = {}
    for draw, choice in pairs(self.choices[variant.inspection]) do
      self.weights[key][draw] = code.weigh(self.subject:coverage(wanted), choice)
    end
  end
  local function apfd(weights)
    local order = ordo[variant.strategy](trial.suite:coverage(wanted), { weights = weights })
    return ordo.apfd(order, trial.faults)
  end
  local by_chance = {}
  for draw, weights in ipairs(self.weights[key]) do
    by_chance[draw] = apfd(weights)
  end
  return ordo.stats.mean(by_chance), apfd(self.weights[key].largest)
end

---The placebo. JMT-BF is tuned on the very pair that it is then scored on: with the bug finder's
---suspects, and with random ones, which know nothing.
---@param levels qtep.Trial[] The regression scenarios.
---@param most integer The largest weight.
---@return ordo.Row[]
function Controls:placebo(levels, most)
  local rows = {}
  local static_methods = { source = "static", unit = "method" }
  if not self.choices.BF or not self.subject:has("coverage", static_methods) then
    return rows
  end
  local function add(weighting, level, order)
    table.insert(rows, {
      scenario = level.scenario, variant = "JMT-BF", weighting = weighting,
      apfd = ordo.apfd(order, level.faults),
    })
  end
  local own = ordo.variant.tune("JMT-BF", levels, { most = most })
  for _, level in ipairs(levels) do
    add("own", level, ordo.variant.order("JMT-BF", level.suite, own))
  end
  for _, choice in ipairs(self.choices.BF) do
    local suspects = code.as_suspects(self.subject, choice)
    local best = ordo.variant.tune("JMT-BF", levels, { most = most, suspects = suspects })
    local weights = code.weigh(self.subject:coverage(static_methods), choice, best)
    for _, level in ipairs(levels) do
      add("own random", level,
        ordo.total(level.suite:coverage(static_methods), { weights = weights }))
    end
  end
  return rows
end

return controls
