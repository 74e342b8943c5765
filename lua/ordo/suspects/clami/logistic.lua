local lists = require "ordo.util".lists

---Logistic regression with a tiny ridge penalty, by Newton's method with step halving.
---
---CLAMI's training rows are nearly always separable, so only the penalty keeps the slopes finite.
---Stopping early, or a larger penalty, changes labels.
local logistic = {}

local RIDGE = 1e-8
local TOLERANCE = 1e-10
local MOST_ITERATIONS, MOST_HALVINGS = 200, 60

---The distinct training rows. Metrics are mostly small whole numbers, so there are few.
---@class ordo.TrainingRows
---@field features number[][] A list of the rows' values for each feature. The first is all ones.
---@field buggy boolean[]
---@field counts integer[] How many rows each stands for.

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

---@param rows ordo.TrainingRows
---@param log_odds number[]
---@param coefficients number[] The intercept, which is not penalised, comes first.
---@return number
local function objective(rows, log_odds, coefficients)
  local loss = 0
  for row, is_buggy in ipairs(rows.buggy) do
    loss = loss + rows.counts[row] * softplus(is_buggy and -log_odds[row] or log_odds[row])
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

---@param rows ordo.TrainingRows
---@param coefficients number[]
---@param log_odds number[]
---@return number[] step
local function newton_step(rows, coefficients, log_odds)
  local features, buggy, counts = rows.features, rows.buggy, rows.counts
  local residuals, curvatures = {}, {}
  for row = 1, #buggy do
    local small = math.exp(-math.abs(log_odds[row]))
    local wrong = ((log_odds[row] > 0) == buggy[row] and small or 1) / (1 + small)
    residuals[row] = counts[row] * (buggy[row] and wrong or -wrong)
    curvatures[row] = counts[row] * small / (1 + small) ^ 2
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

---@param rows ordo.TrainingRows
---@return number[] coefficients
local function fit(rows)
  local features, buggy = rows.features, rows.buggy
  local labelled = { [true] = 0, [false] = 0 }
  for row, is_buggy in ipairs(buggy) do
    labelled[is_buggy] = labelled[is_buggy] + rows.counts[row]
  end
  local coefficients = lists.map(features, function() return 0.0 end)
  coefficients[1] = math.log((labelled[true] + 1) / (labelled[false] + 1))
  local log_odds = combine(features, coefficients, #buggy)
  local loss = objective(rows, log_odds, coefficients)

  for _ = 1, MOST_ITERATIONS do
    local step, moved = newton_step(rows, coefficients, log_odds), false
    for halvings = 0, MOST_HALVINGS do
      local scale, trial = 0.5 ^ halvings, {}
      if scale * largest_size(step) < TOLERANCE * math.max(largest_size(coefficients), 1) then
        break
      end
      for j, coefficient in ipairs(coefficients) do
        trial[j] = coefficient + scale * step[j]
      end
      local trial_odds = combine(features, trial, #buggy)
      local trial_loss = objective(rows, trial_odds, trial)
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

---@param features number[][]
---@param buggy boolean[]
---@param training integer[]
---@return ordo.TrainingRows
local function distinct_rows(features, buggy, training)
  local groups = lists.groups(training, function(row)
    local key = tostring(buggy[row])
    for j = 2, #features do
      key = key .. string.pack("d", features[j][row])
    end
    return key
  end)
  local first_rows = lists.map(groups, function(group) return training[group[1]] end)
  return {
    features = lists.map(features, function(feature) return lists.pick(feature, first_rows) end),
    buggy = lists.pick(buggy, first_rows),
    counts = lists.map(groups, function(group) return #group end),
  }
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
  return combine(features, fit(distinct_rows(features, buggy, training)), #buggy)
end

return logistic
