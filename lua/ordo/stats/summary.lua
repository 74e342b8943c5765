-- Summaries of one sample. An empty sample has none, so these give nil for it.
local fail = require "ordo.util".fail
local samples = require "ordo.stats.samples"

local summary = {}

---The arithmetic mean, or nil for an empty list.
---@param values number[]
---@return number?
function summary.mean(values)
  samples.check(values, "mean: the sample", 0)
  return #values > 0 and samples.mean(values) or nil
end

---The sample standard deviation, or nil for fewer than two values.
---@param values number[]
---@return number?
function summary.sd(values)
  samples.check(values, "sd: the sample", 0)
  return #values > 1 and math.sqrt(samples.squared_deviations(values) / (#values - 1)) or nil
end

---@param sorted number[]
---@param position number From 1; between two values when fractional.
---@return number
local function value_at(sorted, position)
  local below, above = sorted[math.floor(position)], sorted[math.ceil(position)]
  if math.type(position) == "integer" then
    return below
  end
  local share, gap = position % 1, above + 0.0 - below
  return gap < math.huge and below + share * gap or (1 - share) * below + share * above
end

---A quantile by linear interpolation (type 7, the default in R), or nil for an empty list.
---@param values number[]
---@param probability number From 0 to 1.
---@return number?
function summary.quantile(values, probability)
  samples.check(values, "quantile: the sample", 0)
  if type(probability) ~= "number" or not (probability >= 0 and probability <= 1) then
    fail("quantile: the probability must be from 0 to 1, not %s", tostring(probability))
  end
  return #values > 0 and value_at(samples.sorted(values), 1 + (#values - 1) * probability) or nil
end

---The median, or nil for an empty list.
---@param values number[]
---@return number?
function summary.median(values)
  return summary.quantile(values, 0.5)
end

---Tukey's five numbers: minimum, lower hinge, median, upper hinge and maximum.
---@param values number[] At least one.
---@return number[] five
function summary.fivenum(values)
  samples.check(values, "fivenum: the sample", 1)
  local sorted, n = samples.sorted(values), #values
  local hinge, five = (n + 3) // 2 / 2, {}
  for index, position in ipairs { 1, hinge, (n + 1) / 2, n + 1 - hinge, n } do
    five[index] = value_at(sorted, position)
  end
  return five
end

---The numbers that a box plot draws. Whiskers end at the furthest values within 1.5 hinge spreads.
---@param values number[] At least one.
---@return number[] five Lower whisker, lower hinge, median, upper hinge and upper whisker.
---@return number[] outliers The values beyond the whiskers, ascending.
function summary.boxplot(values)
  local five, outliers = summary.fivenum(values), {}
  local reach = 1.5 * (five[4] - five[2])
  five[1], five[5] = math.huge, -math.huge
  for _, value in ipairs(samples.sorted(values)) do
    if value < five[2] - reach or value > five[4] + reach then
      outliers[#outliers + 1] = value
    else
      five[1], five[5] = math.min(five[1], value), value
    end
  end
  return five, outliers
end

return summary
