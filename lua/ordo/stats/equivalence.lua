-- Two one-sided tests (TOST), which can show that a difference is too small to matter.
local check = require "ordo.util".options.check
local distributions = require "ordo.stats.distributions"
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local samples = require "ordo.stats.samples"
local summary = require "ordo.stats.summary"
local two_samples = require "ordo.stats.two_samples"

---@class ordo.EquivalenceOptions
---@field margin number The smallest difference that would matter, either way.
---@field test? "t"|"wilcoxon" Student's paired t (the default) or the signed-rank test.

---@class ordo.Equivalence
---@field p number The larger of the two tests'. Under alpha, the difference is within the margin.
---@field estimate number The mean of x - y.
---@field n integer How many pairs there were.

local OPTIONS = { margin = "number", test = { "t", "wilcoxon" } }

---Each gives the one-sided p-value for the values lying above zero.
---@type table<string, fun(values: number[]): number>
local ABOVE_ZERO = {
  t = function(values)
    return distributions.t(samples.mean(values) / summary.sd(values) * math.sqrt(#values),
      #values - 1)
  end,
  wilcoxon = function(values)
    local zeros = lists.map(values, function() return 0 end)
    return two_samples.wilcoxon(values, zeros, { alternative = "greater" }).p
  end,
}

---Tests whether paired samples differ by less than a margin, with two one-sided tests (TOST).
---@param x number[]
---@param y number[] Paired with `x` by position.
---@param options ordo.EquivalenceOptions
---@return ordo.Equivalence
local function equivalence(x, y, options)
  options = check(options, OPTIONS)
  samples.check_paired(x, y, "equivalence")
  samples.check(x, "equivalence: each sample", 2)
  local margin = options.margin
  if not (margin and margin > 0 and margin < math.huge) then
    fail "equivalence needs a positive `margin`: the smallest difference that would matter"
  end
  local differences, over_lower, under_upper = {}, {}, {}
  for index = 1, #x do
    differences[index] = samples.difference(x[index], y[index])
    over_lower[index] = samples.difference(differences[index], -margin)
    under_upper[index] = samples.difference(margin, differences[index])
  end
  local test = ABOVE_ZERO[options.test or "t"]
  local lower, upper = test(over_lower), test(under_upper)
  local p = lower ~= lower and lower or math.max(upper, lower)
  return { p = p, estimate = samples.mean(differences), n = #x }
end

return equivalence
