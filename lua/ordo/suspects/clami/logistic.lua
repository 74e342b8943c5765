local lists = require "ordo.util".lists

---Logistic regression with a tiny ridge penalty, by Newton's method with step halving.
---
---CLAMI's training rows are nearly always separable, so only the penalty keeps the slopes finite.
---Stopping early, or a larger penalty, changes labels.
local logistic = {}

local RIDGE = 1e-8
local TOLERANCE = 1e-10
local MOST_ITERATIONS, MOST_HALVINGS = 200, 60

---log(1 + e^x), without overflow.
---@param x number
---@return number
local function softplus(x)
  local small = math.exp(-math.abs(x))
  -- Lua has no log1p. Its series keeps the tiny losses of well-separated rows.
  local rest = small < 1e-5 and small * (1 - small * (1 / 2 - small / 3)) or math.log(1 + small)
  return math.max(x, 0) + rest
end

---@param features number[][] A list of rows' values for each feature.
---@param coefficients number[]
---@param count integer
---@return number[] log_odds
local function combine(features, coefficients, count)
  local log_odds = {}
  for j, feature in ipairs(features) do
    local coefficient = coefficients[j]
    for row = 1, count do
      log_odds[row] = (log_odds[row] or 0) + coefficient * feature[row]
    end
  end
  return log_odds
end

---@param log_odds number[]
---@param buggy boolean[]
---@param coefficients number[] The intercept, which is not penalised, comes first.
---@return number
local function objective(log_odds, buggy, coefficients)
  local loss = 0
  for row = 1, #buggy do
    loss = loss + softplus(buggy[row] and -log_odds[row] or log_odds[row])
  end
  for j = 2, #coefficients do
    loss = loss + RIDGE * coefficients[j] ^ 2
  end
  return loss
end

---Solves a positive definite system by elimination, in place.
---@param system number[][]
---@param right number[]
---@return number[] solution
local function solve(system, right)
  for i = 1, #right do
    for below = i + 1, #right do
      local factor = system[below][i] / system[i][i]
      for j = i, #right do
        system[below][j] = system[below][j] - factor * system[i][j]
      end
      right[below] = right[below] - factor * right[i]
    end
  end
  for i = #right, 1, -1 do
    for j = i + 1, #right do
      right[i] = right[i] - system[i][j] * right[j]
    end
    right[i] = right[i] / system[i][i]
  end
  return right
end

---@param features number[][]
---@param buggy boolean[]
---@param coefficients number[]
---@param log_odds number[]
---@return number[] step
local function newton_step(features, buggy, coefficients, log_odds)
  local residuals, curvatures = {}, {}
  for row = 1, #buggy do
    local small = math.exp(-math.abs(log_odds[row]))
    local wrong = ((log_odds[row] > 0) == buggy[row] and small or 1) / (1 + small)
    residuals[row], curvatures[row] = buggy[row] and wrong or -wrong, small / (1 + small) ^ 2
  end

  local descent, hessian = {}, {}
  for j, feature in ipairs(features) do
    local penalty = j > 1 and 2 * RIDGE or 0
    local slope = -penalty * coefficients[j]
    for row = 1, #buggy do
      slope = slope + residuals[row] * feature[row]
    end
    descent[j], hessian[j] = slope, {}
    for k = 1, j do
      local other, sum = features[k], k == j and penalty or 0
      for row = 1, #buggy do
        sum = sum + curvatures[row] * feature[row] * other[row]
      end
      hessian[j][k], hessian[k][j] = sum, sum
    end
  end
  return solve(hessian, descent)
end

---@param numbers number[]
---@return number
local function largest_size(numbers)
  return math.max(table.unpack(lists.map(numbers, math.abs)))
end

---@param features number[][] The first is all ones.
---@param buggy boolean[]
---@return number[] coefficients
local function fit(features, buggy)
  local positives = #lists.filter(buggy, function(is_buggy) return is_buggy end)
  local coefficients = lists.map(features, function() return 0.0 end)
  coefficients[1] = math.log((positives + 1) / (#buggy - positives + 1))
  local log_odds = combine(features, coefficients, #buggy)
  local loss = objective(log_odds, buggy, coefficients)

  for _ = 1, MOST_ITERATIONS do
    local step, moved = newton_step(features, buggy, coefficients, log_odds), false
    for halvings = 0, MOST_HALVINGS do
      local scale, trial = 0.5 ^ halvings, {}
      if scale * largest_size(step) < TOLERANCE * math.max(largest_size(coefficients), 1) then
        break
      end
      for j, coefficient in ipairs(coefficients) do
        trial[j] = coefficient + scale * step[j]
      end
      local trial_odds = combine(features, trial, #buggy)
      local trial_loss = objective(trial_odds, buggy, trial)
      if trial_loss <= loss then
        coefficients, log_odds, loss, moved = trial, trial_odds, trial_loss, true
        break
      end
    end
    if not moved then
      break
    end
  end
  return coefficients
end

---A column in standard deviations from its mean over the training rows, with gaps at the mean.
---@param column number[]
---@param training integer[]
---@return number[]? feature Nil if it is constant over the training rows.
local function standardised(column, training)
  local known = lists.filter(lists.pick(column, training), function(x) return x == x end)
  if #lists.filter(known, function(x) return x ~= known[1] end) == 0 then
    return nil
  end
  local mean = lists.sum(known) / #known
  local squares = lists.sum(lists.map(known, function(x) return (x - mean) ^ 2 end))
  local deviation = math.sqrt(squares / (#training - 1))
  return lists.map(column, function(x) return x == x and (x - mean) / deviation or 0.0 end)
end

---Fits a model to some rows and applies it to all.
---@param columns number[][]
---@param buggy boolean[] For every row; both values occur among the training rows.
---@param training integer[]
---@return number[] log_odds
function logistic.predict(columns, buggy, training)
  local features = { lists.map(buggy, function() return 1.0 end) }
  for _, column in ipairs(columns) do
    features[#features + 1] = standardised(column, training)
  end
  local trained_on = lists.map(features, function(feature) return lists.pick(feature, training) end)
  return combine(features, fit(trained_on, lists.pick(buggy, training)), #buggy)
end

return logistic
