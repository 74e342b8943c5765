---The score behind `ordo` and `ordo-change`: how likely a test is to be the one that fails.
---
---A test that exposes a real fault tends to take a path through some method that few other tests
---take, and to have been written for one situation rather than copied into every test class.
local core = require "ordo.core.techniques"
local fail = require "ordo.util".fail
local inputs = require "ordo.order".inputs
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local order = require "ordo.order".greedy
local paths = require "ordo.order".paths
local proneness = require "ordo.order".proneness

local promise = {}

promise.OPTIONS = {
  rarity = "number", names = "number", breadth = "number", spread = "number", risk = "number",
  scores = "table",
}

-- What a path through the whole of a method counts for, beside one that leaves nearly all out.
local WHOLE_PATH = 0.05

---@class ordo.PromiseSettings
---@field rarity number Exponent of the number of tests that take a path.
---@field names number Exponent of the number of tests that share a method name.
---@field breadth number Exponent of the position under additional.
---@field spread number Exponent of the position within the test's class.
---@field risk number The most fault-prone code counts 1 + risk times.

---@param given table
---@param defaults ordo.PromiseSettings
---@return ordo.PromiseSettings
function promise.settings(given, defaults)
  local settings = {}
  for _, name in ipairs(lists.sorted_keys(defaults)) do
    local value = given[name] or defaults[name]
    if not (value >= 0 and value <= 8 and value * 4 % 1 == 0) then
      fail("%s must be a multiple of 0.25 from 0 to 8, found %s", name, value)
    end
    settings[name] = value
  end
  return settings
end

---Square roots and products round alike on every machine, and `^` does not.
---@param base number
---@param exponent number A multiple of 0.25.
---@return number
local function power(base, exponent)
  local result, root = 1.0, math.sqrt(math.sqrt(base))
  for _ = 1, exponent // 1 do
    result = result * base
  end
  for _ = 1, exponent % 1 * 4 do
    result = result * root
  end
  return result
end

---For each test, 1 plus its rare and partial paths as a multiple of the mean test's.
---@param taken ordo.Paths
---@param weights number[] Of the methods.
---@param rarity number
---@return number[]
local function novelty(taken, weights, rarity)
  local worth = {}
  for path, takers in ipairs(taken.matrix:column_counts()) do
    local left_out = 1 - taken.share[path] + WHOLE_PATH
    worth[path] = weights[taken.whole[path]] * left_out / power(math.max(takers, 1), rarity)
  end
  local sums = core.row_sums(taken.matrix, worth)
  local mean = lists.sum(sums) / #lists.filter(sums, function(sum) return sum > 0 end)
  return lists.map(sums, function(sum) return sum > 0 and 1 + sum / mean or 1 end)
end

---For each test, how many tests have its method's name, such as testEquals.
---@type fun(subject: ordo.Subject): integer[]
local namesakes = inputs.remembered(function(subject)
  local counts = {}
  local groups = lists.groups(subject:tests(), function(test)
    return select(2, names.split_test(test)) or test
  end)
  for _, group in ipairs(groups) do
    for _, test in ipairs(group) do
      counts[test] = #group
    end
  end
  return counts
end)

---@type fun(subject: ordo.Subject): string[]
local test_classes = inputs.remembered(function(subject)
  return lists.map(subject:tests(), names.test_class)
end)

---Scores every test.
---@param subject ordo.Subject
---@param given table
---@param settings ordo.PromiseSettings
---@param relevance? fun(units: ordo.Matrix): number[] How much each unit matters; else all do.
---@return number[]
function promise.scores(subject, given, settings, relevance)
  local coverage, taken = inputs.coverage(subject, given), paths.of(subject, given)
  local novel
  if taken then
    local weights, relevant = {}, relevance and relevance(taken.wholes)
    for method, prone in ipairs(proneness.of(subject, taken.wholes, given)) do
      weights[method] = (1 + settings.risk * prone) * (relevant and relevant[method] or 1)
    end
    novel = novelty(taken, weights, settings.rarity)
  end

  -- Where no paths can be told apart, additional is all that coverage has to say.
  local breadth = novel and settings.breadth or 1
  local weights = relevance and relevance(coverage)
  local additional = order.additional(coverage, { weights = weights, ties = given.ties })
  local scores, copies = {}, namesakes(subject)
  for position, test in ipairs(additional:list()) do
    scores[test] = (novel and novel[test] or 1)
      / (power(position, breadth) * power(copies[test], settings.names))
  end
  return scores
end

---Orders by falling score, after dividing each by a power of its position within its test class:
---when a class's best tests pass, its others probably will too.
---@param subject ordo.Subject
---@param scores number[]
---@param spread number
---@param ties? ordo.Order
---@return ordo.Order
function promise.spread(subject, scores, spread, ties)
  local suite, classes = inputs.suite(subject), test_classes(subject)
  local by_score = core.rank(suite, scores, ties)
  local seen, discounted = {}, {}
  for _, test in ipairs(by_score:list()) do
    local class = classes[test]
    seen[class] = (seen[class] or 0) + 1
    discounted[test] = scores[test] / power(seen[class], spread)
  end
  return core.rank(suite, discounted, by_score)
end

return promise
