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

---@param history ordo.History Of the tests to order.
---@param changed? string[]
---@return number[][] features Each by test, from 0 to 1.
local function features_of(history, changed)
  local function squashed(value) return value / (value + 1) end
  local topics = lists.set(lists.map(changed or {}, topic))
  return {
    history:sum("failed", 0),
    lists.map(history:sum("failed", 0.8), squashed),
    lists.map(history:sum "failed", squashed),
    lists.map(history:sum("flipped", 0.95), squashed),
    lists.map(history:sum "ran", function(runs) return 1 / (runs + 1) end),
    lists.map(history:tests(), function(test)
      return next(topics) and topics[topic((names.split_test(test)))] and 1 or 0
    end),
  }
end

---@param weights number[]
---@param features number[][]
---@return number[] chances By test; they sum to 1.
local function predict(weights, features)
  local odds = lists.map(lists.range(#features[1]), function(test)
    local sum = 0
    for i, feature in ipairs(features) do
      sum = sum + (weights[i] or 0) * feature[test]
    end
    return math.exp(sum)
  end)
  local whole = lists.sum(odds)
  return lists.map(odds, function(each) return each / whole end)
end

---@param weights number[]
---@param past ordo.History
local function learn(weights, past)
  local failures = past:failures(#past)
  if not failures[1] then
    return
  end
  local run, failed = past:run(#past), lists.set(failures)
  local features = features_of(past:before(#past):select(run.tests), run.changed)
  local chances = predict(weights, features)
  for i, feature in ipairs(features) do
    local slope = 0
    for row, test in ipairs(run.tests) do
      slope = slope + ((failed[test] and 1 / #failures or 0) - chances[row]) * feature[row]
    end
    weights[i] = (weights[i] or 0) + STEP * slope
  end
end

---@param subject ordo.Subject
---@return number[] weights As learned from the history so far.
---@return number[][] features Of the build to be ordered.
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
