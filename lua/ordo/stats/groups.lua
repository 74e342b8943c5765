-- Tests of several groups at once, and corrections for testing many times.
local distributions = require "ordo.stats.distributions"
local fail = require "ordo.util".fail
local is_list = require "ordo.util".options.is_list
local lists = require "ordo.util".lists
local samples = require "ordo.stats.samples"

local several = {}

---One-way analysis of variance, assuming equal variances.
---@param groups number[][] Two or more samples.
---@return ordo.Test test The statistic is F, on `df` and `df_within` degrees of freedom.
function several.anova(groups)
  samples.check_groups(groups, "anova")
  local all, within, fitted = samples.pooled(groups), 0.0, {}
  for _, group in ipairs(groups) do
    within = within + samples.squared_deviations(group)
    local mean = samples.mean(group)
    for _ = 1, #group do
      fitted[#fitted + 1] = mean
    end
  end
  local between = samples.squared_deviations(all) > 0 and samples.squared_deviations(fitted) or 0
  local df, df_within = #groups - 1, #all - #groups
  local f = (between / df) / (within / df_within)
  return { statistic = f, p = distributions.f(f, df, df_within), df = df, df_within = df_within }
end

---The Kruskal-Wallis test of independent samples, corrected for ties.
---@param groups number[][] Two or more samples.
---@return ordo.Test test The statistic is H; p is from chi-squared.
function several.kruskal_wallis(groups)
  samples.check_groups(groups, "kruskal_wallis")
  local ranks = samples.ranks(samples.pooled(groups))
  local n, between, last = #ranks, 0.0, 0
  for _, group in ipairs(groups) do
    local mean_rank = lists.sum(table.move(ranks, last + 1, last + #group, 1, {})) / #group
    between, last = between + #group * (mean_rank - (n + 1) / 2) ^ 2, last + #group
  end
  local h = (n - 1) * between / samples.squared_deviations(ranks)
  return { statistic = h, p = distributions.chi_squared(h, #groups - 1), df = #groups - 1 }
end

---Ranks the treatments within each subject, the smallest value first.
---@param groups number[][] One list a treatment; a subject has the same position in each.
---@param name string The calling function.
---@return number[] rank_sums By treatment.
---@return number within The ranks' squared deviations within subjects.
function several.rank_sums(groups, name)
  samples.check_groups(groups, name)
  local rank_sums, within = {}, 0.0
  for treatment = 2, #groups do
    samples.check_paired(groups[1], groups[treatment], name)
  end
  for subject = 1, #groups[1] do
    local ranks = samples.ranks(lists.map(groups, function(group) return group[subject] end))
    within = within + samples.squared_deviations(ranks)
    for treatment = 1, #groups do
      rank_sums[treatment] = (rank_sums[treatment] or 0) + ranks[treatment]
    end
  end
  return rank_sums, within
end

---Friedman's test of treatments applied to the same subjects, corrected for ties.
---@param groups number[][] One list a treatment; a subject has the same position in each.
---@return ordo.Test test p is from chi-squared.
function several.friedman(groups)
  local rank_sums, within = several.rank_sums(groups, "friedman")
  local df = #groups - 1
  local statistic = df * samples.squared_deviations(rank_sums) / within
  return { statistic = statistic, p = distributions.chi_squared(statistic, df), df = df }
end

---@param p_values any
---@return integer[] positions Of the defined p-values, smallest first.
local function ascending_positions(p_values)
  if not is_list(p_values) then
    fail("adjust takes a list of p-values, not a %s", type(p_values))
  end
  local positions = {}
  for index, p in ipairs(p_values) do
    if type(p) ~= "number" or p < 0 or p > 1 then
      fail("adjust: value %d is %s, but a p-value is from 0 to 1", index, tostring(p))
    end
    if p == p then
      positions[#positions + 1] = index
    end
  end
  table.sort(positions, function(a, b) return p_values[a] < p_values[b] end)
  return positions
end

---Adjusts p-values for multiple testing. NaN stays NaN and does not count as a test.
---@param p_values number[]
---@param method? "holm"|"bh" Holm (the default) or Benjamini-Hochberg.
---@return number[] adjusted In the order given.
function several.adjust(p_values, method)
  local positions = ascending_positions(p_values)
  local n, adjusted = #positions, lists.copy(p_values)
  if method == nil or method == "holm" then
    local floor = 0.0
    for rank, position in ipairs(positions) do
      floor = math.max(floor, math.min(1.0, (n + 1 - rank) * p_values[position]))
      adjusted[position] = floor
    end
  elseif method == "bh" then
    local ceiling = 1.0
    for rank = n, 1, -1 do
      ceiling = math.min(ceiling, n / rank * p_values[positions[rank]])
      adjusted[positions[rank]] = ceiling
    end
  else
    fail("unknown adjustment '%s' (expected holm or bh)", tostring(method))
  end
  return adjusted
end

return several
