-- Our control for the suspects' quality: the gain when they are the faulty code, and as that fades.
local ordo = require "ordo"
local published = require "qtep.published"

local MIXTURES = { [0] = "the faulty code", [1000000] = "all the code" }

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
return function(report, found)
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
