---A linear ranker that learns from this history alone: after each build with a failure, it takes a
---step of gradient descent on the softmax loss of the tests that failed.
local ordo = require "ordo.primitives"

local lists, names = ordo.lists, ordo.names

local STEP = 0.5

-- What each feature says of a test, in the order of `features_of`.
local FEATURES = {
  "it failed in its last run", "it has failed of late", "it has failed before",
  "it goes between passing and failing", "it has seldom run", "it is named after a changed file",
}

---@param class string
---@return string
local function topic(class)
  return table.concat(names.topic(class), " ")
end

---@param counts number[]
---@return ordo.Vector shares From 0 towards 1.
local function squashed(counts)
  local values = ordo.vector(counts)
  return values / (values + 1)
end

---@param tests string[]
---@param changed? string[]
---@return ordo.Vector is_named 1 for a test that is named after a changed file, else 0.
local function named_after(tests, changed)
  local topics, is_named, of_class = lists.set(lists.map(changed or {}, topic)), {}, {}
  if not next(topics) then
    return ordo.zeros(#tests)
  end
  for test, name in ipairs(tests) do
    local class = names.split_test(name)
    of_class[class] = of_class[class] or topics[topic(class)] and 1 or 0
    is_named[test] = of_class[class]
  end
  return ordo.vector(is_named)
end

---@param history ordo.History Of the tests to order.
---@param changed? string[]
---@return ordo.Vector[] features Each by test, from 0 to 1.
local function features_of(history, changed)
  local runs = ordo.vector(history:sum "ran")
  return {
    ordo.vector(history:sum("failed", 0)),
    squashed(history:sum("failed", 0.8)),
    squashed(history:sum "failed"),
    squashed(history:sum("flipped", 0.95)),
    ordo.ones(#runs) / (runs + 1),
    named_after(history:tests(), changed),
  }
end

---@param weights number[]
---@param features ordo.Vector[]
---@return ordo.Vector chances By test; they sum to 1.
local function predict(weights, features)
  local log_odds = ordo.zeros(#features[1])
  for i, weight in ipairs(weights) do
    log_odds:addcmul_(features[i], weight)
  end
  local odds = log_odds:exp()
  return odds / odds:sum()
end

---@param weights number[]
---@param past ordo.History
local function learn(weights, past)
  local failures = past:failures(#past)
  if not failures[1] then
    return
  end
  local run, has_failed = past:run(#past), lists.set(failures)
  local features = features_of(past:before(#past):select(run.tests), run.changed)
  local truth = lists.map(run.tests, function(test)
    return has_failed[test] and 1 / #failures or 0
  end)
  local errors = ordo.vector(truth) - predict(weights, features)
  for i, feature in ipairs(features) do
    weights[i] = (weights[i] or 0) + STEP * (errors * feature):sum()
  end
end

---@param subject ordo.Subject
---@return number[] weights As learned from the history so far.
---@return ordo.Vector[] features Of the build to be ordered.
local function model_of(subject)
  local changed = subject:has "change" and subject:change().classes or nil
  return subject:history():fold(learn), features_of(subject:history(), changed)
end

local online_ranker = ordo.technique {
  name = "online-ranker",
  summary = "a linear model of six features, which learns from each build with a failure",
  needs = { "history" },
  uses = { "change" },
  score = function(subject)
    return predict(model_of(subject))
  end,
  explain = function(subject)
    local weights, features = model_of(subject)
    local reasons = {}
    for test, chance in ipairs(predict(weights, features)) do
      local main, largest = "any test may fail", 0
      for i, weight in ipairs(weights) do
        if weight * features[i][test] > largest then
          main, largest = FEATURES[i], weight * features[i][test]
        end
      end
      reasons[test] = ("chance %.3g%%, mainly since %s"):format(100 * chance, main)
    end
    return reasons
  end,
}

return { online_ranker, ordo.per_cost(online_ranker) }
