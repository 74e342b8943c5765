-- Table 1, the subjects, and Figure 2, the tuned weights.
local ordo = require "ordo"
local corpora = require "replication.corpora"
local published = require "qtep.published"

local COUNTS = { "RTC", "RTM", "RF", "NTC", "NTM" }
local MOST_ROWS = 80
local ON_EVERY_PAIR = "Every pair is tuned, as in the paper's Figure 2. Scores use only the first "
  .. "pairs' weights, as its method says."
local ON_FIRST_PAIRS = "The paper's Figure 2 has every pair, but its method takes the weights from "
  .. "each project's first. These are those. The others bear on no score and are slow to tune, so "
  .. "they are drawn only with --tune-all."
local UNTUNED = [[Each subject here is one curated bug, and is called a pair below. The paper tunes
  its weights on a project's first pair, but weights tuned on one bug would only fit that bug. So
  every variant gets the means of the paper's own best weights, which come from other programs, and
  every bug counts in the verdicts. Among our controls, JMT-BF is also tuned as in the paper. The
  other controls run on %s (--control-bugs).]]

---@param report ordo.Report
---@param found qtep.Findings
local function add_subjects(report, found)
  local caption = "Regression test classes, methods and faults (RTC, RTM, RF); new test classes "
    .. "and methods (NTC, NTM); and NF, the mutants in a draw by the draws, from a pool that only "
    .. "new tests kill. The paper's Table 1 has 20 pairs of 7 projects, with 24 to 2,516 "
    .. "regression test methods and 1 to 11 faults."
  local sizes = found.sizes:join(found.origins):with {
    NF = function(row)
      return row.pool > 0 and ("%d×%d"):format(row.RF, found.options.draws) or nil
    end,
    tuning = function(row) return not found.is_judged(row) end,
  }:select {
    "project", "version", "RTC", "RTM", "RF", "NTC", "NTM", "NF", "pool", "tuning",
    #found.shares > 1 and "share" or nil,
  }
  if #sizes > MOST_ROWS then
    local means = { pairs = "count" }
    for _, count in ipairs(COUNTS) do
      means[count] = "mean"
    end
    sizes = sizes:group("project", means):select { "project", "pairs", table.unpack(COUNTS) }
    caption = ("%s These are means; pairs%s.results has each pair.")
      :format(caption, found.plan.body.suffix)
  end
  report:table("table1", sizes, { caption = caption, digits = 1 })
end

---The best weights of the 16 variants, a row each.
---@param found qtep.Findings
---@return ordo.Results
local function best_weights(found)
  local rows = {}
  for _, best in ipairs(found.tuning) do
    local variant = ordo.variant.parse(best.variant)
    if variant.inspection == "DP" or variant.inspection == "BF" then
      for _, weight in ipairs { "class", "method" } do
        rows[#rows + 1] = {
          project = best.project, coverage = variant.source, weight = weight, best = best[weight],
        }
      end
    end
  end
  return ordo.results(rows)
end

---@param report ordo.Report
---@param found qtep.Findings
return function(report, found)
  report:section "Subjects and weights"
  report:text([[The protocol of Wang, Nam and Tan (FSE 2017). Kind of fault: %s. A variant's letters
    give its coverage (J static or D dynamic, of Methods or Statements), its strategy (Total or
    Additional) and its inspection (DP, defect prediction, or BF, a bug finder). A scenario orders
    test Classes or Methods, of the Regression suite alone or with the New tests.]],
    table.concat(found.sizes:distinct "kind", ", "))
  if found.sizes:find(function(row) return row.python end) then
    report:text [[In Python the bug finder is Ruff, a module stands for a class of the program, and
      a test's class is its module if it has none. The paper studies only Java.]]
  end
  if found.plan.missing[1] then
    report:list(found.plan.missing)
  end
  if found.plan.repeated_faults > 0 then
    report:text([[Faults of a project that have the same trigger tests count once, in the first pair
      that has them. That leaves out %d.]], found.plan.repeated_faults)
  end
  if not found.is_tuned then
    local most = found.options.control_bugs
    report:text(UNTUNED, most == 0 and "every bug" or ("each project's first %d"):format(most))
  end
  local late = found.origins:where { share = corpora.LATE_TRIGGERS }
  if #late > 0 then
    report:text([[In %d of the %d regressions, every trigger test was written or edited after the
      commit that caused it, so the suite of the time could not have found it.]],
      #late, #found.origins)
  end
  add_subjects(report, found)
  local weights = best_weights(found)
  if not found.is_tuned or #weights == 0 then
    return
  end
  report:figure("figure2", ordo.plot.box(weights, {
    x = "project", value = "best", series = "weight", panel = "coverage",
    range = { 0, found.options.largest_weight }, y_label = "best weight",
  }), { caption = "The best class and method weights, over the 16 variants, with and without new "
    .. "tests. A weight that makes no difference is 1. "
    .. (found.options.tune_all and ON_EVERY_PAIR or ON_FIRST_PAIRS) })
  report:table("weights", weights:group({ "coverage", "weight" }, {
    mean = { "mean", "best" }, median = { "median", "best" },
    published = function(_, key) return published.weights[key.coverage][key.weight] end,
  }), { digits = 1, caption = "The best weights, beside the paper's means." })
end
