-- RQ4 (section 5.3): Table 7, Figure 5 and the correlations of sections 5.1 and 5.2.
local ordo = require "ordo"
local accuracy = require "qtep.accuracy"
local findings = require "qtep.findings"
local published = require "qtep.published"

local RATES = {
  precision = "precision", recall = "recall",
  ["suspects that are clean"] = "false_alarms", ["clean code flagged"] = "clean_flagged",
}
local COLUMNS = {
  "data", "level", "inspection", "precision", "recall",
  "suspects that are clean", "clean code flagged",
}

---@param found qtep.Findings
---@param traced ordo.Results
---@return ordo.Results
local function weighted_rates(found, traced)
  local rows = found.labelled:with { data = "pairs with buggy code" }
  if found.is_tuned then
    rows = rows:append(found.labelled:where(found.is_judged):with { data = found.judged.words })
  end
  rows = rows:append(traced:with { data = "every pair, as in the paper" })
  return ordo.results(rows:group({ "data", "level", "inspection" }, function(part)
    local rates = {}
    for heading, rate in pairs(RATES) do
      rates[heading] = accuracy.weighted(part, rate)
    end
    return rates
  end), COLUMNS)
end

---@param found qtep.Findings
---@return ordo.Results
local function correlations(found)
  local rows = {}
  for _, scope in ipairs(found.scopes) do
    local by_pair = found:alarms_and_scores(scope)
    for _, case in ipairs { { "DP", "gain" }, { "BF", "gain" }, { "both", "apfd" } } do
      local inspection, score = table.unpack(case)
      local own = inspection == "both" and by_pair or by_pair:where { inspection = inspection }
      local projects =
        own:group({ "project", "inspection" }, { false_alarms = "mean", [score] = "mean" })
      local over_pairs = findings.spearman(own, score) or {}
      local over_projects = findings.spearman(projects, score) or {}
      rows[#rows + 1] = {
        data = scope.words, inspection = inspection, against = score == "apfd" and "APFD" or score,
        published = published.correlations[inspection], ["by project"] = over_projects.statistic,
        ["by pair"] = over_pairs.statistic, p = over_pairs.p,
      }
    end
  end
  return ordo.results(rows,
    { "data", "inspection", "against", "published", "by project", "by pair", "p" })
end

---@param report ordo.Report
---@param traced ordo.Results
local function add_traces(report, traced)
  local by_pair = traced:group({ "project", "version" }, { traces = "first", frameless = "first" })
  report:table("traces", by_pair:group("project", function(rows)
    local sums = rows:group({}, { traces = "sum", frameless = "sum" })[1]
    return {
      pairs = #rows, traces = sums.traces, ["traces with no production frame"] = sums.frameless,
      ["pairs left out"] = #rows:where(function(row) return row.frameless == row.traces end),
    }
  end), {
    caption = "Code counts as buggy when a trigger test's stack trace passes through it. A failed "
      .. "assertion usually leaves no production frame. A pair with only such traces has no buggy "
      .. "code, and is left out of the verdicts and the correlations.",
  })
end

---@param report ordo.Report
---@param found qtep.Findings
---@param traced ordo.Results
local function add_rates(report, found, traced)
  local left_out = ("Only in %d of %d pairs do the traces reach production code. In the others "
    .. "every suspect is clean, whatever the inspection, and there is no recall.")
    :format(#found.labelled:group({ "project", "version" }, {}), #found.plan.pairs)
  report:table("table7", weighted_rates(found, traced), {
    digits = 4,
    caption = "Precision, recall and two kinds of false positive rate, as in the paper's Table 7. "
      .. "Each pair is weighted by its number of classes or methods. " .. left_out,
  })
  local function rates(heading)
    return found.labelled
      :with { kind = heading, rate = function(row) return row[RATES[heading]] end }
  end
  local both_kinds = rates "suspects that are clean":append(rates "clean code flagged")
  report:figure("figure5", ordo.plot.box(both_kinds, {
    x = "level", value = "rate", series = "inspection", panel = "kind", range = { 0, 1 },
    y_label = "false positive rate",
  }), {
    caption = "The false positive rates of each pair, as in the paper's Figure 5. It does not "
      .. "define its rate; the left one fits its figures, and is used below. " .. left_out
      .. " So they are not drawn.",
  })
  report:table("correlations", correlations(found), {
    digits = { published = 2, ["by project"] = 2, ["by pair"] = 2, p = "p" },
    caption = "Spearman's correlation of the false positive rate (the mean of both levels) with "
      .. "the variants' mean gain, or APFD. The p is that by pair.",
  })
end

---@param report ordo.Report
---@param located ordo.Results
local function add_faulty_classes(report, located)
  report:table("faulty-classes", located:group("inspection", {
    pairs = "count", ["of faulty classes"] = { "mean", "share_faulty" },
    ["of all classes"] = { "mean", "share_flagged" },
  }):select { "inspection", "pairs", "of faulty classes", "of all classes" }, {
    digits = { ["of faulty classes"] = "%", ["of all classes"] = "%" },
    caption = "Not in the paper, and needing no traces: the mean share flagged, where the corpus "
      .. "knows which classes hold the faults. Chance would flag equal shares of both.",
  })
end

---@param report ordo.Report
---@param found qtep.Findings
return function(report, found)
  local function having(count)
    return found.accuracy:where(function(row) return row[count] > 0 end)
  end
  local traced, located = having "traces", having "faulty"
  if #traced + #located > 0 then
    report:section "RQ4: what the inspections find"
  end
  if #traced > 0 then
    add_traces(report, traced)
    add_rates(report, found, traced)
  end
  if #located > 0 then
    add_faulty_classes(report, located)
  end
end
