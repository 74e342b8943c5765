-- Rank correlations.
local check = require "ordo.util".options.check
local distributions = require "ordo.stats.distributions"
local exact = require "ordo.stats.exact"
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local samples = require "ordo.stats.samples"

local correlation = {}

---@class ordo.CorrelationOptions
---@field alternative? "two-sided"|"less"|"greater" "greater": the correlation is positive.
---@field exact? boolean Whether p counts all permutations. By default it does where it can.

local OPTIONS = { alternative = samples.ALTERNATIVES, exact = "boolean" }
local SPEARMAN_EXACT_UP_TO, KENDALL_EXACT_UP_TO = 9, 49

---@param options ordo.CorrelationOptions
---@param n integer
---@param tied boolean
---@param limit integer
---@return boolean
local function use_exact(options, n, tied, limit)
  local possible = n >= 2 and n <= limit and not tied
  if options.exact and not possible then
    fail("an exact p-value needs 2 to %d pairs and no ties; leave `exact` out", limit)
  end
  return possible and options.exact ~= false
end

---Spearman's rank correlation. Exact for up to 9 pairs with no ties, otherwise by Student's t.
---@param x number[]
---@param y number[] Paired with `x` by position.
---@param options? ordo.CorrelationOptions
---@return ordo.Test test The statistic is rho, NaN when either sample is constant.
function correlation.spearman(x, y, options)
  options = check(options, OPTIONS)
  samples.check_paired(x, y, "spearman")
  local x_ranks, x_ties = samples.ranks(x)
  local y_ranks, y_ties = samples.ranks(y)
  local n, together, apart = #x, 0.0, 0.0
  for index = 1, n do
    together = together + (x_ranks[index] - (n + 1) / 2) * (y_ranks[index] - (n + 1) / 2)
    apart = apart + (x_ranks[index] - y_ranks[index]) ^ 2
  end
  local spread = samples.squared_deviations(x_ranks) * samples.squared_deviations(y_ranks)
  local rho = together / math.sqrt(spread)
  if use_exact(options, n, #x_ties + #y_ties > 0, SPEARMAN_EXACT_UP_TO) then
    local at_least, at_most = exact.tails(exact.squared_rank_differences(n), apart)
    local p = samples.p_value(options.alternative, at_most, at_least)
    return { statistic = rho, p = p, method = "exact", n = n }
  end
  local t = n > 2 and rho * math.sqrt((n - 2) / math.max(0, 1 - rho * rho)) or 0 / 0
  local at_most, at_least = distributions.t(-t, n - 2), distributions.t(t, n - 2)
  local p = samples.p_value(options.alternative, at_most, at_least)
  return { statistic = rho, p = p, method = "t", n = n }
end

---Counts of whole numbers from 1 to `size`, as a Fenwick tree: both steps take log(size) time.
---@param size integer
---@return fun(number: integer) add
---@return fun(number: integer): integer count_up_to
local function new_tally(size)
  local tree = {}
  for node = 1, size do
    tree[node] = 0
  end
  local function add(number)
    while number <= size do
      tree[number], number = tree[number] + 1, number + (number & -number)
    end
  end
  local function count_up_to(number)
    local count = 0
    while number > 0 do
      count, number = count + tree[number], number - (number & -number)
    end
    return count
  end
  return add, count_up_to
end

---Visits the points by rising x, and counts the earlier ones with a smaller y and a larger y.
---@param x_ranks number[]
---@param y_ranks number[]
---@return integer surplus Concordant pairs less discordant ones.
local function concordance(x_ranks, y_ranks)
  -- Ranks differ by at least one, so rounding them down keeps them apart.
  local heights_at = {}
  for index, rank in ipairs(lists.map(x_ranks, math.floor)) do
    heights_at[rank] = heights_at[rank] or {}
    table.insert(heights_at[rank], math.floor(y_ranks[index]))
  end
  local add, count_up_to = new_tally(#y_ranks)
  local surplus, earlier = 0, 0
  for rank = 1, #x_ranks do
    local heights = heights_at[rank] or {}
    for _, height in ipairs(heights) do
      surplus = surplus + count_up_to(height - 1) - (earlier - count_up_to(height))
    end
    for _, height in ipairs(heights) do
      add(height)
    end
    earlier = earlier + #heights
  end
  return surplus
end

---@param sizes number[] Of groups of values.
---@return { pairs: number, triples: number, variance: number } terms Ordered pairs and triples.
local function group_terms(sizes)
  local terms = { pairs = 0.0, triples = 0.0, variance = 0.0 }
  for _, size in ipairs(sizes) do
    terms.pairs = terms.pairs + size * (size - 1)
    terms.triples = terms.triples + size * (size - 1) * (size - 2)
    terms.variance = terms.variance + size * (size - 1) * (2 * size + 5)
  end
  return terms
end

---Kendall's tau-b. Exact for under 50 pairs with no ties, otherwise normal, corrected for ties.
---@param x number[]
---@param y number[] Paired with `x` by position.
---@param options? ordo.CorrelationOptions
---@return ordo.Test test The statistic is tau-b, NaN when either sample is constant.
function correlation.kendall(x, y, options)
  options = check(options, OPTIONS)
  samples.check_paired(x, y, "kendall")
  local x_ranks, x_ties = samples.ranks(x)
  local y_ranks, y_ties = samples.ranks(y)
  local n, surplus, all = #x, concordance(x_ranks, y_ranks), group_terms { #x + 0.0 }
  local a, b = group_terms(x_ties), group_terms(y_ties)
  local tau = 2 * surplus / math.sqrt((all.pairs - a.pairs) * (all.pairs - b.pairs))
  if use_exact(options, n, a.pairs + b.pairs > 0, KENDALL_EXACT_UP_TO) then
    local concordant = (all.pairs / 2 + surplus) / 2
    local at_most, at_least = exact.tails(exact.concordant_pairs(n), concordant)
    local p = samples.p_value(options.alternative, at_most, at_least)
    return { statistic = tau, p = p, method = "exact", n = n }
  end
  local variance = (all.variance - a.variance - b.variance) / 18
    + a.pairs * b.pairs / (2 * all.pairs)
    + (n > 2 and a.triples * b.triples / (9 * all.triples) or 0)
  local normal = { alternative = options.alternative, correct = false }
  local p = tau ~= tau and tau or samples.normal_p(surplus, variance, normal)
  return { statistic = tau, p = p, method = "normal", n = n }
end

return correlation
