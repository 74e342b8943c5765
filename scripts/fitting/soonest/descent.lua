-- Fits the weights of `soonest`'s signals by gradient descent on a smooth form of APFDc.
local ordo = require "ordo"

local lists = ordo.lists

local descent = {}

local DRAWS_PER_STEP, QUICK_STEPS = 1500, 2

-- How far apart two rates must be, as a logarithm, for their order to count as settled.
local SOFTNESS = 0.4

---@class Stage
---@field kind "builds"|"releases"
---@field steps integer
---@field start number Where each weight begins.
---@field pull number How hard it is drawn back there: the less data, the harder.
---@field half number A pool with so many cases counts for half of one with very many.

-- Histories are far more data, so the signals that they have are learned from them alone, first.
---@type Stage[]
local STAGES = {
  { kind = "builds", steps = 120, start = 0.1, pull = 0.00005, half = 10 },
  { kind = "releases", steps = 40, start = 0.2, pull = 0.0005, half = 1 },
}

---Draws an index with a chance in proportion to its weight.
---@param running number[] The running sums of the weights.
---@param rng ordo.Rng
---@return integer
local function draw(running, rng)
  local point, low, high = rng:float() * running[#running], 1, #running
  while low < high do
    local middle = (low + high) // 2
    if running[middle] > point then
      high = middle
    else
      low = middle + 1
    end
  end
  return low
end

---APFDc is the chance that a moment of the suite, drawn at random, comes after a fault's first
---trigger. This adds the slope of a smooth form of that for one draw.
---@param slopes table<string, number> By the logarithm of each weight that is being fitted.
---@param weights table<string, number>
---@param signals string[]
---@param case Case
---@param rng ordo.Rng
local function add_slopes(slopes, weights, signals, case, rng)
  local present = lists.filter(signals, function(name) return case.rates[name] end)
  local function rate_of(group)
    local rate = 0
    for _, name in ipairs(present) do
      rate = rate + weights[name] * case.rates[name][group]
    end
    return rate
  end
  local first, first_rate = nil, -1
  for _, trigger in ipairs(case.faults[rng:integer(#case.faults)]) do
    local rate = rate_of(trigger)
    if rate > first_rate then
      first, first_rate = trigger, rate
    end
  end
  local rival = draw(case.elapsed, rng)
  local rival_rate = rate_of(rival)
  local ahead = 1 / (1 + (rival_rate / first_rate) ^ (1 / SOFTNESS))
  for _, name in ipairs(present) do
    if slopes[name] then
      local rates = case.rates[name]
      slopes[name] = slopes[name] + ahead * (1 - ahead) / SOFTNESS * weights[name]
        * (rates[first] / first_rate - rates[rival] / rival_rate) / DRAWS_PER_STEP
    end
  end
end

---Adam, on the logarithms of the stage's weights.
---@param weights table<string, number> Is changed.
---@param stage Stage
---@param pools Pool[]
---@param observed Observed
---@param options { seed: integer, quick: boolean }
local function descend(weights, stage, pools, observed, options)
  local signals = lists.sorted_keys(observed.learned_from)
  local free = lists.filter(signals, function(name)
    return observed.learned_from[name] == stage.kind
  end)
  local rng, running, means, squares = ordo.rng(options.seed), {}, {}, {}
  for i, pool in ipairs(pools) do
    running[i] = (running[i - 1] or 0) + #pool / (#pool + stage.half)
  end
  for _, name in ipairs(free) do
    weights[name], means[name], squares[name] = stage.start, 0, 0
  end
  if not pools[1] then
    return
  end
  local steps = options.quick and QUICK_STEPS or stage.steps
  for step = 1, steps do
    local slopes = {}
    for _, name in ipairs(free) do
      slopes[name] = 2 * stage.pull * math.log(stage.start / weights[name])
    end
    for _ = 1, DRAWS_PER_STEP do
      local pool = pools[draw(running, rng)]
      add_slopes(slopes, weights, signals, pool[rng:integer(#pool)], rng)
    end
    for name, slope in pairs(slopes) do
      means[name] = 0.8 * means[name] + 0.2 * slope
      squares[name] = 0.95 * squares[name] + 0.05 * slope * slope
      weights[name] = weights[name] * math.exp(0.25 * (1 - (step - 1) / steps) * means[name]
        / (math.sqrt(squares[name]) + 1e-12))
    end
  end
  for _, name in ipairs(free) do
    weights[name] = tonumber(("%.2g"):format(weights[name]))
  end
end

---@param observed Observed
---@param options { seed: integer, quick: boolean }
---@return table<string, number> weights
function descent.fit(observed, options)
  local weights = {}
  for _, stage in ipairs(STAGES) do
    local pools = lists.filter(observed.pools, function(pool) return pool.kind == stage.kind end)
    descend(weights, stage, pools, observed, options)
  end
  return weights
end

---The weights as they would be without one project. A stage that it has no part in is not repeated.
---@param project string
---@param fitted table<string, number> On all projects.
---@param observed Observed
---@param options { seed: integer, quick: boolean }
---@return table<string, number> weights
function descent.fit_without(project, fitted, observed, options)
  local weights = {}
  for name, weight in pairs(fitted) do
    weights[name] = weight
  end
  for _, stage in ipairs(STAGES) do
    local all = lists.filter(observed.pools, function(pool) return pool.kind == stage.kind end)
    local others = lists.filter(all, function(pool) return pool.project ~= project end)
    if #others < #all then
      descend(weights, stage, others, observed, options)
    end
  end
  return weights
end

return descent
