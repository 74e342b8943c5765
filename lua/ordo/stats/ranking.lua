-- Ranking many treatments: by mean rank with Nemenyi's test, or into groups by Scott and Knott.
local check = require "ordo.util".options.check
local distributions = require "ordo.stats.distributions"
local lists = require "ordo.util".lists
local samples = require "ordo.stats.samples"
local several = require "ordo.stats.groups"

local ranking = {}

ranking.BEST = { "highest", "lowest" }

local NEGLIGIBLE_D = 0.2

---@class ordo.NemenyiOptions
---@field alpha? number The significance level, for all pairs together (default 0.05).
---@field best? "highest"|"lowest" Which values get rank 1 (default "highest").

---@class ordo.Nemenyi
---@field ranks number[] Each treatment's mean rank.
---@field critical_difference number Mean ranks further apart than this differ significantly.
---@field p number[][] For each two treatments.
---@field friedman ordo.Test Whether any differ, which is to be asked first.
---@field n integer How many subjects there were.

---Friedman's test, followed by Nemenyi's test of every two treatments.
---@param groups number[][] One list a treatment; a subject has the same position in each.
---@param options? ordo.NemenyiOptions
---@return ordo.Nemenyi
function ranking.nemenyi(groups, options)
  options = check(options, { alpha = "number", best = ranking.BEST })
  local rank_sums = several.rank_sums(groups, "nemenyi")
  local k, n = #groups, #groups[1]
  local ranks = lists.map(rank_sums, function(sum)
    return (options.best == "lowest" and sum or n * (k + 1) - sum) / n
  end)
  local standard_error = math.sqrt(k * (k + 1) / (12 * n))
  local function tail(q)
    return distributions.range(q, k)
  end
  local p = {}
  for first = 1, k do
    p[first] = { [first] = 1.0 }
    for second = 1, first - 1 do
      p[first][second] = tail(math.abs(ranks[first] - ranks[second]) / standard_error)
      p[second][first] = p[first][second]
    end
  end
  local critical = distributions.critical(tail, samples.share(options.alpha, 0.05, "alpha"))
  return {
    ranks = ranks, critical_difference = critical * standard_error, p = p, n = n,
    friedman = several.friedman(groups),
  }
end

---Whether Cohen's d, with the pooled standard deviation, is under 0.2.
---@param x number[]
---@param y number[]
---@return boolean
local function differ_negligibly(x, y)
  local gap = math.abs(samples.difference(samples.mean(x), samples.mean(y)))
  local squares = samples.squared_deviations(x) + samples.squared_deviations(y)
  return gap == 0 or gap < NEGLIGIBLE_D * math.sqrt(squares / (#x + #y - 2))
end

---The cut of a run of means that has the largest sum of squares between its two sides.
---@param means number[]
---@param first integer
---@param last integer
---@return integer last_on_the_left
local function best_cut(means, first, last)
  local centre = samples.mean(table.move(means, first, last, 1, {}))
  local best, largest, excess = first, 0, 0.0
  for cut = first, last - 1 do
    excess = excess + means[cut] - centre
    local squares = excess ^ 2 / (cut - first + 1) + excess ^ 2 / (last - cut)
    if squares > largest then
      best, largest = cut, squares
    end
  end
  return best
end

---The Scott-Knott effect size difference test (ESD, version 2). Treatments are sorted by mean, and
---a run of them is cut in two until its ends differ by a Cohen's d under 0.2.
---@param groups number[][] One sample a treatment, each of two or more values.
---@param options? { best?: "highest"|"lowest" } Which means are in group 1 (default "highest").
---@return integer[] group_numbers For each treatment, from 1 for the best.
function ranking.scott_knott(groups, options)
  local sign = check(options, { best = ranking.BEST }).best == "lowest" and -1 or 1
  samples.check_groups(groups, "scott_knott", 2)
  local means, order = lists.map(groups, samples.mean), lists.range(#groups)
  table.sort(order, function(a, b)
    return sign * means[a] > sign * means[b] or means[a] == means[b] and a < b
  end)
  local sorted_means, numbers, count = lists.pick(means, order), {}, 0
  local function divide(first, last)
    if differ_negligibly(groups[order[first]], groups[order[last]]) then
      count = count + 1
      for position = first, last do
        numbers[order[position]] = count
      end
    else
      local cut = best_cut(sorted_means, first, last)
      divide(first, cut)
      divide(cut + 1, last)
    end
  end
  divide(1, #groups)
  return numbers
end

return ranking
