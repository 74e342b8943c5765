-- Fits the weights of `soonest`, and scores each project with weights that were fitted without it.
-- Give it histories of builds and corpora of releases: each kind has signals that the other lacks.
local ordo = require "ordo"

local lists, soonest = ordo.lists, ordo.techniques.soonest

local options = ordo.options {
  description = "Fits soonest's weights, leaving one project out at a time.",
  corpus = { "java-releases" },
}

local PAIRS_PER_STEP, LEAST_SECONDS = 1500, 0.0001
-- How far apart two rates must be, as a logarithm, for their order to count as settled.
local SOFTNESS = 0.4

-- Histories are far more data, so the signals that they have are learned from them alone, first.
-- Weights begin at `start` and are drawn back to it by `pull`: the less data, the harder. A project
-- with `half` cases counts for half of one with very many.
local STAGES = {
  { kind = "builds", steps = 120, start = 0.1, pull = 0.00005, half = 10 },
  { kind = "releases", steps = 40, start = 0.2, pull = 0.003, half = 1 },
}

---An order to be found: what runs as one, with its signals over its cost.
---@class Case
---@field rates table<string, number[]>
---@field elapsed number[] The running sum of the true seconds.
---@field faults integer[][] Each one's triggers.

---@param signals table<string, number[]>
---@param costs number[]
---@param seconds number[]
---@param groups integer[][] The tests that run as one.
---@return table
local function merged(signals, costs, seconds, groups)
  local function sums(values)
    return lists.map(groups, function(tests)
      return lists.sum(lists.map(tests, function(test) return values[test] end))
    end)
  end
  local whole = { rates = {}, seconds = sums(seconds), elapsed = {}, group_of = {} }
  costs = sums(costs)
  for name, shares in pairs(signals) do
    whole.rates[name] = sums(shares)
    for group, cost in ipairs(costs) do
      whole.rates[name][group] = whole.rates[name][group] / cost
    end
  end
  for group, tests in ipairs(groups) do
    whole.elapsed[group] = (whole.elapsed[group - 1] or 0) + whole.seconds[group]
    for _, test in ipairs(tests) do
      whole.group_of[test] = group
    end
  end
  return whole
end

---@param whole table From `merged`.
---@param faults ordo.Matrix
---@param wanted? table<string, any> The faults' names; all by default.
---@return Case?
local function case_of(whole, faults, wanted)
  local triggers, detected = {}, {}
  for test, group in ipairs(whole.group_of) do
    for _, fault in ipairs(faults:row(test)) do
      triggers[fault] = triggers[fault] or {}
      table.insert(triggers[fault], group)
    end
  end
  for fault, name in ipairs(faults:units()) do
    detected[#detected + 1] = (not wanted or wanted[name]) and triggers[fault] or nil
  end
  return detected[1] and { rates = whole.rates, elapsed = whole.elapsed, faults = detected }
end

---@param subject ordo.Subject
---@param least number
---@return number[]
local function true_seconds(subject, least)
  return lists.map(subject:run().durations, function(each) return math.max(each or 0, least) end)
end

local function itself(value) return value end

-- Each pool is the cases of one project under one measure.
local pools, pool_of = {}, {}
local learned_from = {}

---@param project string
---@param kind "builds"|"releases"
---@param measure string
---@param case? Case
local function keep(project, kind, measure, case)
  local key = ("%s %s"):format(project, measure)
  if case and not pool_of[key] then
    pool_of[key] = { project = project, kind = kind }
    pools[#pools + 1] = pool_of[key]
  end
  for name in pairs(case and case.rates or {}) do
    learned_from[name] = learned_from[name] == "builds" and "builds" or kind
  end
  table.insert(case and pool_of[key] or {}, case)
end

---@param project ordo.Subject
local function observe_history(project)
  local history, seen = project:history(), {}
  local number_of = {}
  for build = 1, #history do
    number_of[history:build(build).id or tostring(build)] = build
  end
  ordo.replay(project, soonest, {
    options = { observe = function(...) seen = { ... } end },
    each = function(id, _, subject)
      if number_of[id] > 20 then
        local seconds = true_seconds(subject, 0.001)
        local whole = merged(seen[1], seen[2], seconds, (lists.groups(subject:tests(), itself)))
        local new = lists.set(history:new_failures(number_of[id]))
        keep(project.project, "builds", "all", case_of(whole, subject:faults()))
        keep(project.project, "builds", "new", case_of(whole, subject:faults(), new))
      end
    end,
  })
end

---@param subject ordo.Subject
---@return ordo.Subject
local function regression_suite(subject)
  return subject:view { tests = subject:has("faults", "real") and "all" or "regression" }
end

---A change that is the fix itself gives the answer away, so nothing is learned from it.
---@param suite ordo.Subject
---@return table<string, ordo.Subject>
local function views_of(suite)
  local is_fair = suite:has "change" and not suite:change().bound
  return { ["without the change"] = suite:blind(), ["with the change"] = is_fair and suite or nil }
end

---@param subject ordo.Subject
local function observe_release(subject)
  local suite = regression_suite(subject)
  local views, seconds = views_of(suite), true_seconds(suite, LEAST_SECONDS)
  for _, view in ipairs(lists.sorted_keys(views)) do
    local function observe(signals, costs)
      for _, key_of in ipairs { itself, ordo.names.split_test } do
        local whole = merged(signals, costs, seconds, (lists.groups(suite:tests(), key_of)))
        keep(subject.project, "releases", view, case_of(whole, suite:faults()))
      end
    end
    soonest(views[view], { observe = observe })
  end
end

local corpus = ordo.corpus(options.corpus)
for _, subject in ipairs(corpus) do
  (subject:has "faults" and observe_release or observe_history)(subject)
  subject:release()
end
local signal_names = lists.sorted_keys(learned_from)

---@param running number[] Running sums of weights.
---@param rng ordo.Rng
---@return integer
local function draw(running, rng)
  local point, low, high = rng:float() * running[#running], 1, #running
  while low < high do
    local middle = (low + high) // 2
    low, high = running[middle] > point and low or middle + 1,
      running[middle] > point and middle or high
  end
  return low
end

---APFDc is the chance that a moment of the suite, drawn at random, comes after a fault's first
---trigger. This adds the slope of a smooth form of that for one draw.
---@param slopes table<string, number> By the logarithm of each weight that is being fitted.
---@param mix table<string, number>
---@param case Case
---@param rng ordo.Rng
local function add_slopes(slopes, mix, case, rng)
  local present = lists.filter(signal_names, function(name) return case.rates[name] end)
  local function rate_of(group)
    local rate = 0
    for _, name in ipairs(present) do
      rate = rate + mix[name] * case.rates[name][group]
    end
    return rate
  end
  local triggers, first, best = case.faults[rng:integer(#case.faults)], nil, -1
  for _, trigger in ipairs(triggers) do
    local rate = rate_of(trigger)
    first, best = rate > best and trigger or first, math.max(best, rate)
  end
  local other = draw(case.elapsed, rng)
  local rival = rate_of(other)
  local ahead = 1 / (1 + (rival / best) ^ (1 / SOFTNESS))
  for _, name in ipairs(present) do
    if slopes[name] then
      slopes[name] = slopes[name] + ahead * (1 - ahead) / SOFTNESS * mix[name]
        * (case.rates[name][first] / best - case.rates[name][other] / rival) / PAIRS_PER_STEP
    end
  end
end

---Adam, on the logarithms of the stage's weights.
---@param mix table<string, number>
---@param stage table
---@param used table[] Pools.
local function descend(mix, stage, used)
  local rng, running, means, squares = ordo.rng(options.seed), {}, {}, {}
  local free = lists.filter(signal_names, function(name)
    return learned_from[name] == stage.kind
  end)
  for i, pool in ipairs(used) do
    running[i] = (running[i - 1] or 0) + #pool / (#pool + stage.half)
  end
  for _, name in ipairs(free) do
    mix[name], means[name], squares[name] = stage.start, 0, 0
  end
  local steps = not used[1] and 0 or options.quick and 2 or stage.steps
  for step = 1, steps do
    local slopes = {}
    for _, name in ipairs(free) do
      slopes[name] = 2 * stage.pull * math.log(stage.start / mix[name])
    end
    for _ = 1, PAIRS_PER_STEP do
      local pool = used[draw(running, rng)]
      add_slopes(slopes, mix, pool[rng:integer(#pool)], rng)
    end
    for name, slope in pairs(slopes) do
      means[name] = 0.8 * means[name] + 0.2 * slope
      squares[name] = 0.95 * squares[name] + 0.05 * slope * slope
      mix[name] = mix[name] * math.exp(0.25 * (1 - (step - 1) / steps) * means[name]
        / (math.sqrt(squares[name]) + 1e-12))
    end
  end
  for _, name in ipairs(free) do
    mix[name] = tonumber(("%.2g"):format(mix[name]))
  end
end

---@param fitted? table<string, number> On all projects. It stands where the project had no part.
---@param left_out? string
---@return table<string, number> mix
local function fit(fitted, left_out)
  local mix = {}
  for name, weight in pairs(fitted or {}) do
    mix[name] = weight
  end
  for _, stage in ipairs(STAGES) do
    local all = lists.filter(pools, function(pool) return pool.kind == stage.kind end)
    local used = lists.filter(all, function(pool) return pool.project ~= left_out end)
    if not fitted or #used < #all then
      descend(mix, stage, used)
    end
  end
  return mix
end

---@param rows table[]
---@param subject ordo.Subject
---@param weights string
---@param mix? table
local function score(rows, subject, weights, mix)
  local function row(measure, apfdc)
    rows[#rows + 1] = {
      corpus = subject.corpus, project = subject.project, measure = measure, weights = weights,
      apfdc = apfdc,
    }
  end
  if not subject:has "faults" then
    local scores = ordo.results(ordo.replay(subject, soonest, { options = { mix = mix } }))
    for key, part in scores:groups "failures" do
      row(key.failures .. " failures", part:mean "apfdc")
    end
    return
  end
  local suite = regression_suite(subject)
  local views = views_of(suite)
  for _, view in ipairs(lists.sorted_keys(views)) do
    for _, together in ipairs { false, "class" } do
      local order = soonest(views[view], { mix = mix, together = together or nil })
      row(view .. (together and ", classes together" or ""),
        ordo.apfdc(order, suite:faults(), true_seconds(suite, LEAST_SECONDS)))
    end
  end
end

local rows, fitted = {}, fit()
for _, project in ipairs(corpus:projects()) do
  local mix = fit(fitted, project)
  local unseen = lists.filter(corpus, function(subject) return subject.project == project end)
  for _, subject in ipairs(unseen) do
    score(rows, subject, "left out", mix)
    score(rows, subject, "fitted on all", fitted)
    subject:release()
  end
end

local report, scores = ordo.report { title = "The weights of soonest" }, ordo.results(rows)
report:table("weights", ordo.results(lists.map(signal_names, function(name)
  return { signal = name, weight = ("%g"):format(fitted[name]) }
end), { "signal", "weight" }), { caption = "Fitted on all projects." })
report:table("scores", scores:group({ "corpus", "measure", "weights" }, { apfdc = "mean" })
  :pivot { rows = { "corpus", "measure" }, columns = "weights", value = "apfdc" },
  { caption = "APFDc: the mean over the histories, or over the pairs of releases." })
report:write()
