-- Our control for tuning: the gain of weights that are tuned on the very pair that scores them.
local ordo = require "ordo"
local published = require "qtep.published"

local PLAIN = { variant = "JMT", weighting = "default" }
local FIRST_PAIR, EACH_PAIR, MEANS = "tuned on first pair", "tuned on each pair", "paper's means"
local PLACEBO = {
  { suspects = "BF", weights = MEANS, weighting = "default" },
  { suspects = "BF", weights = FIRST_PAIR, weighting = "tuned" },
  { suspects = "BF", weights = EACH_PAIR, weighting = "own" },
  { suspects = "random", weights = MEANS, weighting = "random" },
  { suspects = "random", weights = EACH_PAIR, weighting = "own random" },
}

---Counts the cells of a Table 4 that are below their baseline, as printed with two decimals.
---@param scores ordo.Results Baselines and variants.
---@return string
local function negative_cells(scores)
  local negative, cells = 0, 0
  for _, line in scores:groups { "project", "scenario" } do
    local printed = {}
    for _, row in ipairs(line:group("variant", { apfd = "mean" })) do
      printed[row.variant] = tonumber(("%.2f"):format(row.apfd))
    end
    for variant, apfd in pairs(printed) do
      local baseline = ordo.variant.baseline(variant)
      if baseline ~= variant and printed[baseline] then
        cells = cells + 1
        negative = negative + (apfd < printed[baseline] and 1 or 0)
      end
    end
  end
  return ("%d of %d"):format(negative, cells)
end

---@param report ordo.Report
---@param found qtep.Findings
return function(report, found)
  if not found.scores:find { weighting = "own" } then
    return
  end
  local regression = { scenario = { "C-R", "M-R" } }
  local scores, rows = found.scores:where(regression):where { variant = { "JMT", "JMT-BF" } }, {}
  for i, case in ipairs(PLACEBO) do
    local gain = found:gain_over_jmt("JMT-BF", case.weighting) or {}
    local weighted = scores:where { variant = "JMT-BF", weighting = case.weighting }
    local baselines = scores:where(PLAIN):join(weighted:group({ "project", "version" }, {}))
    rows[i] = {
      suspects = case.suspects, weights = case.weights, pairs = gain.n, gain = gain.estimate,
      low = gain.low, high = gain.high,
      ["cells below JMT"] = negative_cells(baselines:append(weighted)),
    }
  end
  local paper = published.by_project:where(regression):where { variant = { "JMT", "JMT-BF" } }
  local in_m_r = paper:where { scenario = "M-R" }
  table.insert(rows, {
    suspects = "published", weights = FIRST_PAIR, ["cells below JMT"] = negative_cells(paper),
    gain = in_m_r:where { variant = "JMT-BF" }:mean "apfd"
      - in_m_r:where { variant = "JMT" }:mean "apfd",
  })
  local ours = found.all.scores:where { source = "static", inspection = { "none", "DP", "BF" } }
  report:section "Our control: a placebo"
  report:text([[The best of many weights gains something on the pair that chose it, whatever the
    suspects. This measures how much, by tuning JMT-BF on each pair that it is scored on, with the
    bug finder's suspects and with as many random ones. The paper says that it tunes on first pairs.
    In its Table 4, %s cells are below their baseline; in ours, %s.]],
    negative_cells(published.by_project), negative_cells(ours))
  report:table("placebo", ordo.results(rows,
    { "suspects", "weights", "pairs", "gain", "low", "high", "cells below JMT" }), {
    digits = { gain = "+", low = "+", high = "+" },
    caption = "JMT-BF's gain over JMT in M-R, and its 95% interval. A first pair is left out "
      .. "wherever it tunes the weights. The cells are each project's means in C-R and M-R, over "
      .. "its pairs and draws.",
  })
end
