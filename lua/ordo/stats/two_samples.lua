-- Rank tests and the effect size for two samples, with R's conventions.
local check = require "ordo.util".options.check
local exact = require "ordo.stats.exact"
local lists = require "ordo.util".lists
local samples = require "ordo.stats.samples"

local two_samples = {}

---@class ordo.TestOptions
---@field alternative? "two-sided"|"less"|"greater" "greater": the first sample tends to be larger.
---@field correct? boolean Whether the normal approximation corrects for continuity (default true).

---@class ordo.Test
---@field statistic number
---@field p number NaN where the test is undefined, as when all values are equal.
---@field method? string How p was computed: "exact", "normal" or "t".
---@field n? integer How many pairs counted.
---@field df? integer Degrees of freedom.
---@field df_within? integer Those within groups, for ANOVA.

local OPTIONS = { alternative = samples.ALTERNATIVES, correct = "boolean" }
local EXACT_BELOW = 50
local BANDS = { { 0.06, "none" }, { 0.14, "small" }, { 0.21, "medium" }, { math.huge, "large" } }

---Wilcoxon's signed-rank test of paired samples. Differences are rounded to 7 digits and zeros are
---dropped. Exact for under 50 pairs with no ties or zeros, otherwise normal.
---@param x number[]
---@param y number[] Paired with `x` by position.
---@param options? ordo.TestOptions
---@return ordo.Test test The statistic is V, the rank sum of the positive x - y.
function two_samples.wilcoxon(x, y, options)
  options = check(options, OPTIONS)
  samples.check_paired(x, y, "wilcoxon")
  local sizes, positive = {}, {}
  for index = 1, #x do
    -- Rounded, so that 0.3 - 0.2 ties with 0.2 - 0.1 as it does in decimal.
    local difference = assert(tonumber(("%.7g"):format(samples.difference(x[index], y[index]))))
    if difference ~= 0 then
      sizes[#sizes + 1], positive[#sizes + 1] = math.abs(difference), difference > 0
    end
  end
  local ranks, ties = samples.ranks(sizes)
  local n, v = #sizes, 0.0
  for index, rank in ipairs(ranks) do
    v = v + (positive[index] and rank or 0)
  end
  if n > 0 and n < EXACT_BELOW and n == #x and #ties == 0 then
    local p = samples.p_value(options.alternative, exact.tails(exact.signed_rank(n), v))
    return { statistic = v, p = p, method = "exact", n = n }
  end
  local variance = n * (n + 1.0) * (2 * n + 1) / 24 - samples.tie_correction(ties) / 48
  local p = samples.normal_p(v - n * (n + 1) / 4, variance, options)
  return { statistic = v, p = p, method = "normal", n = n }
end

---@param x number[]
---@param y number[]
---@param name string
---@return number u The pairs with x above y, ties counting half.
---@return number[] ties
local function pairs_won(x, y, name)
  samples.check(x, name .. ": the first sample", 1)
  samples.check(y, name .. ": the second sample", 1)
  local ranks, ties = samples.ranks(samples.pooled { x, y })
  return lists.sum(table.move(ranks, 1, #x, 1, {})) - #x * (#x + 1) / 2, ties
end

---The Mann-Whitney U test of independent samples. Exact when both have under 50 values and there
---are no ties, otherwise normal.
---@param x number[]
---@param y number[]
---@param options? ordo.TestOptions
---@return ordo.Test test The statistic is U: the pairs with x above y, ties counting half.
function two_samples.mann_whitney(x, y, options)
  options = check(options, OPTIONS)
  local u, ties = pairs_won(x, y, "mann_whitney")
  if #x < EXACT_BELOW and #y < EXACT_BELOW and #ties == 0 then
    local p = samples.p_value(options.alternative, exact.tails(exact.rank_sum(#x, #y), u))
    return { statistic = u, p = p, method = "exact" }
  end
  local n = #x + #y
  local variance = #x * #y / 12 * (n + 1 - samples.tie_correction(ties) / (n * (n - 1)))
  local p = samples.normal_p(u - #x * #y / 2, variance, options)
  return { statistic = u, p = p, method = "normal" }
end

---Vargha and Delaney's effect size: the chance that a value of `x` exceeds one of `y`.
---@param x number[]
---@param y number[]
---@return number a12 From 0 to 1; ties count half.
---@return string band By distance from 0.5: "none" under 0.06, "small" under 0.14, "medium" under
---0.21, otherwise "large".
function two_samples.a12(x, y)
  local u, all = pairs_won(x, y, "a12"), #x * #y
  -- One division, so that a distance of exactly 0.06 equals the literal.
  local distance, band = math.abs(2 * u - all) / (2 * all), 1
  while distance >= BANDS[band][1] do
    band = band + 1
  end
  return u / all, BANDS[band][2]
end

return two_samples
