-- Fits the weights of `soonest`, and scores each project with weights that were fitted without it.
-- Give it histories of builds and corpora of releases: each kind has signals that the other lacks.
local ordo = require "ordo"

local lists, soonest = ordo.lists, ordo.techniques.soonest

local options = ordo.options {
  description = "Fits soonest's weights, leaving one project out at a time.",
  corpus = { "java-releases" },
  { "steps", default = 150, quick = 3, least = 1, help = "Of gradient descent." },
  { "folds", default = 0, least = 0, help = "Leave out so many groups of projects in turn, and not "
    .. "each project." },
}

local PAIRS_PER_STEP, LEAST_SECONDS = 1500, 0.0001
-- How far apart two rates must be, as a logarithm, for their order to count as settled.
local SOFTNESS = 0.4
-- Every weight starts here, and is drawn back so strongly.
local START, PULL = math.log(0.1), 0.00002
-- A project with so many failing builds or releases counts for half of one with very many.
local HALF_COUNT = { builds = 10, releases = 1 }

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
-- Histories are far more data, so a signal that they have is learned from them alone.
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
  local history, seen = project:history(), nil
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
---@param slopes table<string, number> By the logarithm of each weight.
---@param mix table<string, number>
---@param pool { kind: string, [integer]: Case }
---@param rng ordo.Rng
local function add_slopes(slopes, mix, pool, rng)
  local case = pool[rng:integer(#pool)]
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
    if learned_from[name] == pool.kind then
      slopes[name] = slopes[name] + ahead * (1 - ahead) / SOFTNESS * mix[name]
        * (case.rates[name][first] / best - case.rates[name][other] / rival) / PAIRS_PER_STEP
    end
  end
end

---Adam, on the logarithms of the weights.
---@param left_out table<string, any> Projects.
---@return table<string, number> mix
local function fit(left_out)
  local used = lists.filter(pools, function(pool) return not left_out[pool.project] end)
  local rng, running, logs, mix, means, squares = ordo.rng(options.seed), {}, {}, {}, {}, {}
  for i, pool in ipairs(used) do
    running[i] = (running[i - 1] or 0) + #pool / (#pool + HALF_COUNT[pool.kind])
  end
  for _, name in ipairs(signal_names) do
    logs[name], mix[name], means[name], squares[name] = START, math.exp(START), 0, 0
  end
  for step = 1, options.steps do
    local slopes = {}
    for _, name in ipairs(signal_names) do
      slopes[name] = 2 * PULL * (START - logs[name])
    end
    for _ = 1, PAIRS_PER_STEP do
      add_slopes(slopes, mix, used[draw(running, rng)], rng)
    end
    for name, slope in pairs(slopes) do
      means[name], squares[name] = 0.8 * means[name] + 0.2 * slope,
        0.95 * squares[name] + 0.05 * slope * slope
      logs[name] = logs[name] + 0.25 * (1 - (step - 1) / options.steps) * means[name]
        / (math.sqrt(squares[name]) + 1e-12)
      mix[name] = tonumber(("%.2g"):format(math.exp(logs[name])))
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

local projects, rows, fitted = corpus:projects(), {}, fit {}
if #projects < 2 then
  error("leaving one project out needs two projects or more", 0)
end
local folds = options.folds > 1 and math.min(options.folds, #projects) or #projects
for fold = 1, folds do
  local left_out = {}
  for i = fold, #projects, folds do
    left_out[projects[i]] = true
  end
  local mix = fit(left_out)
  local unseen = lists.filter(corpus, function(subject) return left_out[subject.project] end)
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
