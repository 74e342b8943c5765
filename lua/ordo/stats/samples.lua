-- What the statistics share: checking samples, ranking them, and turning tails into a p-value.
local distributions = require "ordo.stats.distributions"
local fail = require "ordo.util".fail
local is_list = require "ordo.util".options.is_list
local lists = require "ordo.util".lists

local samples = {}

samples.ALTERNATIVES = { "two-sided", "less", "greater" }

---@param values any
---@param what string Names the sample in an error.
---@param least integer The fewest values that will do.
function samples.check(values, what, least)
  if not is_list(values) then
    fail("%s must be a list of numbers, not a %s", what, type(values))
  end
  for index = 1, #values do
    local value = values[index]
    if type(value) ~= "number" or value - value ~= 0 then
      fail("%s must hold finite numbers, but value %d is %s", what, index, tostring(value))
    end
  end
  if #values < least then
    fail("%s has %d values, and needs at least %d", what, #values, least)
  end
end

---@param x any
---@param y any
---@param name string The calling function.
function samples.check_paired(x, y, name)
  samples.check(x, name .. ": the first sample", 0)
  samples.check(y, name .. ": the second sample", 0)
  if #x ~= #y then
    fail("%s pairs its samples by position, but they have %d and %d values", name, #x, #y)
  end
end

---@param groups any
---@param name string The calling function.
---@param least? integer The fewest values in a group (default 1).
function samples.check_groups(groups, name, least)
  if type(groups) ~= "table" or #groups < 2 then
    fail("%s takes a list of two or more lists of numbers", name)
  end
  for index, group in ipairs(groups) do
    samples.check(group, ("%s: group %d"):format(name, index), least or 1)
  end
end

---@param value? number
---@param default number
---@param what string
---@return number share Above 0 and below 1.
function samples.share(value, default, what)
  if value and not (value > 0 and value < 1) then
    fail("%s must be between 0 and 1, not %s", what, value)
  end
  return value or default
end

---Adds as floats, since Lua's integers wrap around.
---@param values number[]
---@return number
local function float_sum(values)
  local sum = 0.0
  for index = 1, #values do
    sum = sum + values[index]
  end
  return sum
end

---@param values number[]
---@return number sum An integer if the values are, and it fits one.
function samples.sum(values)
  local sum = float_sum(values)
  return math.abs(sum) < 2 ^ 62 and lists.sum(values) or sum
end

---@param values number[] At least one.
---@return number
function samples.mean(values)
  local mean = float_sum(values) / #values
  if math.abs(mean) == math.huge then
    return float_sum(lists.map(values, function(value) return value / #values end))
  end
  return mean
end

---@param values number[]
---@return number[]
function samples.sorted(values)
  local copy = lists.copy(values)
  table.sort(copy)
  return copy
end

---@param groups number[][]
---@return number[]
function samples.pooled(groups)
  local all = {}
  for _, group in ipairs(groups) do
    lists.extend(all, group)
  end
  return all
end

---Zero when the two differ only by rounding, as sums taken in another order do.
---@param a number
---@param b number
---@return number
function samples.difference(a, b)
  a, b = a + 0.0, b + 0.0
  return math.abs(a - b) <= 1e-13 * math.max(math.abs(a), math.abs(b)) and 0.0 or a - b
end

---@param values number[]
---@return number
function samples.squared_deviations(values)
  local mean, sum, constant = samples.mean(values), 0.0, true
  for _, value in ipairs(values) do
    sum = sum + (value - mean) * (value - mean)
    constant = constant and value == values[1]
  end
  -- The mean of equal values can be off by a rounding error, which is no spread.
  return constant and 0.0 or sum
end

---@param values number[]
---@return number[] ranks Tied values share the mean of their ranks.
---@return number[] ties The size of each group of two or more equal values.
function samples.ranks(values)
  local sorted, rank_of, ties, first = samples.sorted(values), {}, {}, 1
  for last = 1, #sorted do
    if sorted[last] ~= sorted[last + 1] then
      rank_of[sorted[last]] = (first + last) / 2
      if last > first then
        ties[#ties + 1] = last - first + 1.0
      end
      first = last + 1
    end
  end
  local ranks = {}
  for index = 1, #values do
    ranks[index] = rank_of[values[index]]
  end
  return ranks, ties
end

---@param ties number[]
---@return number correction The sum of t^3 - t.
function samples.tie_correction(ties)
  local sum = 0.0
  for _, size in ipairs(ties) do
    sum = sum + size * size * size - size
  end
  return sum
end

---@param alternative? string
---@param at_most number The chance of a statistic no larger.
---@param at_least number The chance of one no smaller.
---@return number p
function samples.p_value(alternative, at_most, at_least)
  if alternative == "less" then
    return at_most
  elseif alternative == "greater" or at_least ~= at_least then
    return at_least
  end
  return math.min(1.0, 2 * math.min(at_most, at_least))
end

---@param excess number The statistic less its expectation.
---@param variance number
---@param options ordo.TestOptions
---@return number p
function samples.normal_p(excess, variance, options)
  local half, spread = options.correct == false and 0 or 0.5, math.sqrt(variance)
  if variance == 0 and (options.alternative or "two-sided") == "two-sided" then
    return 0 / 0
  end
  local at_most = distributions.normal((-excess - half) / spread)
  local at_least = distributions.normal((excess - half) / spread)
  return samples.p_value(options.alternative, at_most, at_least)
end

return samples
