local correlation = require "ordo.stats.correlation"
local equivalence = require "ordo.stats.equivalence"
local power = require "ordo.stats.power"
local ranking = require "ordo.stats.ranking"
local resampling = require "ordo.stats.bootstrap"
local several = require "ordo.stats.groups"
local summary = require "ordo.stats.summary"
local two_samples = require "ordo.stats.two_samples"

---Statistics on lists of numbers, with R's conventions.
---@class ordo.stats
local stats = {
  mean = summary.mean,
  median = summary.median,
  sd = summary.sd,
  quantile = summary.quantile,
  fivenum = summary.fivenum,
  boxplot = summary.boxplot,
  wilcoxon = two_samples.wilcoxon,
  mann_whitney = two_samples.mann_whitney,
  a12 = two_samples.a12,
  spearman = correlation.spearman,
  kendall = correlation.kendall,
  anova = several.anova,
  kruskal_wallis = several.kruskal_wallis,
  friedman = several.friedman,
  nemenyi = ranking.nemenyi,
  scott_knott = ranking.scott_knott,
  equivalence = equivalence,
  power = power,
  adjust = several.adjust,
  bootstrap = resampling.bootstrap,
}

return stats
