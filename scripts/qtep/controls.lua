-- Two controls that the paper lacks. Each flags as many classes and methods as an inspection does,
-- without inspecting: at random, or the largest. An inspection that knows something beats both.
local ordo = require "ordo"
local code = require "qtep.code"
local published = require "qtep.published"

---@alias qtep.Choice table<qtep.Level, table<string, true>>
---Gives a variant's APFD with random suspects, as a mean over the draws, and with the largest.
---@alias qtep.Controls fun(suite: ordo.Subject, variant: ordo.Variant, faults: ordo.Matrix): ...

---@param members qtep.Members
---@return string[]
local function largest_first(members)
  local names, size = table.move(members.names, 1, #members.names, 1, {}), members.size
  table.sort(names, function(left, right)
    return size[left] > size[right] or size[left] == size[right] and left < right
  end)
  return names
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

---Algorithm 1, on names that are the coverage's own and so need no joining.
---@param program qtep.Code
---@param choice qtep.Choice
---@param extra { class: number, method: number }
---@return number[]
local function weigh(program, choice, extra)
  local weights, classes, methods = {}, program.class.of_unit, program.method.of_unit
  local is_class, is_method = choice.class, choice.method
  for unit = 1, #classes do
    weights[unit] = 1 + (is_method[methods[unit]] and extra.method or 0)
      + (is_class[classes[unit]] and extra.class or 0)
  end
  return weights
end

---@param subject ordo.Subject
---@param inspection ordo.Inspection
---@param draws integer
---@param rng ordo.Rng
---@return { largest: qtep.Choice, [integer]: qtep.Choice }
local function choose(subject, inspection, draws, rng)
  local program = code.of_subject(subject)
  local flagged = code.flagged(subject, inspection)
  local choices = { largest = as_many(program, flagged, largest_first) }
  for draw = 1, draws do
    choices[draw] = as_many(program, flagged, function(members, count)
      return rng:sample(members.names, count)
    end)
  end
  return choices
end

---Chooses a subject's stand-ins for suspects. They get the paper's mean weights.
---@param subject ordo.Subject
---@param draws integer
---@param rng ordo.Rng
---@return qtep.Controls
return function(subject, draws, rng)
  local choices = {}
  for _, inspection in ipairs { "DP", "BF" } do
    choices[inspection] = subject:has "coverage" and subject:has("suspects", inspection)
      and choose(subject, inspection, draws, rng)
  end
  local known = {}
  return function(suite, variant, faults)
    local wanted = { source = variant.source, unit = variant.unit }
    local key = variant.source .. variant.unit .. variant.inspection
    if not known[key] then
      local program = code.of(subject:coverage(wanted))
      local chosen, extra = choices[variant.inspection], published.weights[variant.source]
      known[key] = { largest = weigh(program, chosen.largest, extra), random = {} }
      for draw, choice in ipairs(chosen) do
        known[key].random[draw] = weigh(program, choice, extra)
      end
    end
    local function apfd(weights)
      local order = ordo[variant.strategy](suite:coverage(wanted), { weights = weights })
      return ordo.apfd(order, faults)
    end
    local by_chance = {}
    for draw, weights in ipairs(known[key].random) do
      by_chance[draw] = apfd(weights)
    end
    return ordo.stats.mean(by_chance), apfd(known[key].largest)
  end
end
