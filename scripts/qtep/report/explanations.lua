-- Our controls that bear on why the gain differs from the paper's: the rules of 2017, the ceiling
-- and the placebo.
local ordo = require "ordo"
local published = require "qtep.published"
local show = require "replication.show"

local explanations = {}

local PLAIN = { variant = "JMT", weighting = "tuned" }
local FIRST_PAIR, EACH_PAIR, MEANS = "tuned on first pair", "tuned on each pair", "paper's means"
local MIXTURES = { [0] = "the faulty code", [1000000] = "all the code" }
local PLACEBO = {
  { suspects = "BF", weights = MEANS, weighting = "default" },
  { suspects = "BF", weights = FIRST_PAIR, weighting = "tuned" },
  { suspects = "BF", weights = EACH_PAIR, weighting = "own" },
  { suspects = "random", weights = MEANS, weighting = "random" },
  { suspects = "random", weights = EACH_PAIR, weighting = "own random" },
}

---JMT's gain in M-R on the judged pairs, or on the first pairs if there are no others. Weights from
---a project's first pair are not scored on that pair.
---@param found qtep.Findings
---@param variant string
---@param weighting string
---@return ordo.Comparison?
local function gain_over_jmt(found, variant, weighting)
  local scores = found.scores:where { scenario = "M-R", variant = { variant, "JMT" } }
  if (found.is_tuned or weighting == "tuned") and scores:find { held_out = true } then
    scores = scores:where { held_out = true }
  end
  return found:compare(scores, { variant = variant, weighting = weighting }, PLAIN)
end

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
local function add_old_rules(report, found)
  local scores = found.scopes[#found.scopes].scores
  -- Other tools' warnings have no counterpart among the old rules.
  scores = scores:join(scores:where { inspection = "BF2017" }:group({ "project", "version" }, {}))
  if #scores == 0 then
    return
  end
  local share = found.sizes:where(function(row) return row.old_warnings end)
    :group({}, { warnings = "sum", old_warnings = "sum" })[1]
  report:section "Our control: the FindBugs of 2017"
  report:text([[The paper ran FindBugs, and this corpus has the warnings of its successor. Of those
    that name a line, %.0f%% come from rules that FindBugs 3.0.1 lacks. The -BF2017 variants leave
    such rules out, and get their weights like the others. A rule that was only widened since then
    still counts.]],
    100 * (1 - share.old_warnings / math.max(1, share.warnings)))
  local rows = {}
  for _, baseline in ipairs(scores:where { inspection = "BF2017" }:distinct "baseline") do
    for _, scenario in ipairs { "M-R", "all" } do
      local own = scenario == "all" and scores or scores:where { scenario = scenario }
      for _, inspection in ipairs { "BF", "BF2017" } do
        table.insert(rows, {
          baseline = baseline, scenario = scenario == "all" and "all scenarios" or scenario,
          inspection = inspection,
          gain = show.interval(found:gain(own, { variant = baseline .. "-" .. inspection })),
        })
      end
    end
  end
  report:table("findbugs-2017", ordo.results(rows)
    :pivot { rows = "baseline", columns = { "scenario", "inspection" }, value = "gain" },
    { caption = "The gain over each baseline with today's rules and with the old ones, and its 95% "
      .. "interval (" .. found.scopes[#found.scopes].words .. ")." })
end

---@param found qtep.Findings
---@return ordo.Results points The mean precision, recall and gain of each kind of suspects.
local function ceiling_points(found)
  return found.ceiling:group({ "baseline", "suspects", "dilution" }, function(rows)
    local gain = assert(rows:interval("gain", { resamples = found.options.resamples }))
    local projects = rows:group("project", { precision = "mean", recall = "mean" })
    return {
      pairs = gain.n, precision = projects:mean "precision", recall = projects:mean "recall",
      gain = gain.estimate, low = gain.low, high = gain.high,
    }
  end):sort "-baseline"
end

---@param point ordo.Row
---@return string
local function described(point)
  if not point.dilution then
    return point.suspects
  end
  return MIXTURES[point.dilution] or ("%d clean for each faulty"):format(point.dilution)
end

---@param points ordo.Results
---@return ordo.Figure
local function gain_against_precision(points)
  local drawn = points:where(function(row) return (row.precision or 0) > 0 end)
    :with { percent = function(row) return 100 * row.precision end }
  return ordo.plot.lines(drawn, {
    x = "percent", value = "gain", series = "suspects", panel = "baseline", log = true,
    x_label = "suspect classes that are faulty (%)", y_label = "gain in APFD",
  })
end

---Says how good suspects must be to give the paper's gain, and how good the bug finder's are.
---@param report ordo.Report
---@param points ordo.Results
local function add_reading(report, points)
  local finder = points:find { baseline = "JMT", suspects = "BF" }
  if not finder or not finder.precision then
    return
  end
  local enough = points:where { baseline = "JMT", suspects = "mixed" }
    :where(function(point) return point.gain >= published.gains["M-R"] end):sort "precision"[1]
  local needed = enough and ([[The least precise mixture that gives JMT the paper's gain of %+.3f
    flags every faulty class at a precision of %.0f%%.]])
    :format(published.gains["M-R"], 100 * enough.precision)
  report:text([[%s The bug finder flags %.0f%% of the faulty classes at a precision of %.0f%%, and
    gains %+.3f.]], needed or "Not even the faulty code itself gives JMT the paper's gain.",
    100 * finder.recall, 100 * finder.precision, finder.gain)
end

---@param report ordo.Report
---@param found qtep.Findings
local function add_ceiling(report, found)
  if #found.ceiling == 0 then
    return
  end
  report:section "Our control: a ceiling"
  report:text([[Here the suspects are the classes known to hold a pair's faults, and their changed
    methods, mixed with more and more clean ones drawn at random. That uses the answer, so it is a
    bound and no technique. The mixtures flag every faulty class; an inspection below the curve
    loses by missing some, or by which clean code it flags. All get the paper's mean weights, in
    M-R.]])
  local points = ceiling_points(found)
  add_reading(report, points)
  report:figure("ceiling", gain_against_precision(points), {
    caption = "Gain against the suspects' precision, and where the bug finder (BF), the FindBugs "
      .. "of 2017 (BF2017) and CLAMI (DP) stand. BF2017 can have only pairs of Java.",
  })
  report:table("ceiling",
    ordo.results(points, { "low", "high", "dilution" }):with { suspects = described }
      :select { "baseline", "suspects", "pairs", "precision", "recall", "gain", "low", "high" }, {
      digits = { precision = "%", recall = "%", gain = "+", low = "+", high = "+" },
      caption = "The figure's points, with 95% intervals. Projects count equally.",
    })
  if #found.shares > 1 then
    local apart = ordo.results {}
    for _, share in ipairs(found.shares) do
      apart = apart:append(ceiling_points(found:within(share))
        :with { baseline = function(row) return row.baseline .. ", " .. share end })
    end
    report:figure("ceiling-by-share", gain_against_precision(apart),
      { caption = "The same in each share of the pairs." })
  end
end

---@param report ordo.Report
---@param found qtep.Findings
local function add_placebo(report, found)
  if not found.scores:find { weighting = "own" } then
    return
  end
  local regression = { scenario = { "C-R", "M-R" } }
  local scores, rows = found.scores:where(regression):where { variant = { "JMT", "JMT-BF" } }, {}
  for i, case in ipairs(PLACEBO) do
    local gain = gain_over_jmt(found, "JMT-BF", case.weighting) or {}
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

---@param report ordo.Report
---@param found qtep.Findings
function explanations.sections(report, found)
  add_old_rules(report, found)
  add_ceiling(report, found)
  add_placebo(report, found)
end

---@param found qtep.Findings
---@return ordo.Results
function explanations.summary(found)
  local rows, heading = {}, "Our controls: JMT's gain in M-R with"
  local function add(words, gain)
    if gain then
      table.insert(rows, { [heading] = words, Gain = show.interval(gain), Pairs = gain.n })
    end
  end
  local in_m_r = found.scores:where { scenario = "M-R", variant = { "JMT", "JMT-BF" } }
  if found.is_tuned then
    add("BF, untuned, on first pairs too",
      found:compare(in_m_r, { variant = "JMT-BF", weighting = "default" }, PLAIN))
    add("BF, on the paper's pairs, first ones too",
      found:compare(in_m_r:join(published.pairs:select { "project", "version" }),
        { variant = "JMT-BF", weighting = "tuned" }, PLAIN))
  elseif in_m_r:find { held_out = true } then
    add("BF, tuned on a project's first bug", gain_over_jmt(found, "JMT-BF", "tuned"))
  end
  add("the FindBugs rules of 2017", gain_over_jmt(found, "JMT-BF2017", found.plan.weighting))
  add("BF, tuned on the pair scored", gain_over_jmt(found, "JMT-BF", "own"))
  add("random suspects, tuned likewise", gain_over_jmt(found, "JMT-BF", "own random"))
  add("the faulty code as the suspects", #found.ceiling > 0 and found.ceiling
    :where { baseline = "JMT", dilution = 0 }
    :interval("gain", { resamples = found.options.resamples }))
  return ordo.results(rows, { heading, "Gain", "Pairs" })
end

return explanations
