-- Tables that the paper lacks: every variant's mean score, and how much the inspections flag.

local PAPERS_VARIANTS = { "random", "none", "DP", "BF" }

---@param row ordo.Row
---@return string
local function weights_label(row)
  if row.variant == "RT" then
    return row.weighting == "exact" and "(exact expectation)" or "(mean of the runs)"
  end
  return row.inspection == "none" and "equal" or row.weighting
end

---The paper's variants under tuned and default weights, and each baseline once.
---@param found qtep.Findings
---@return ordo.Results
local function labelled_scores(found)
  return found.scores
    :where { inspection = PAPERS_VARIANTS, weighting = { "tuned", "default", "exact" } }
    :where(function(row) return row.weighting ~= "default" or row.variant:find "-" end)
    :with {
      weights = weights_label,
      variant = function(row) return row.variant == "RT" and "RT (random)" or row.variant end,
    }
end

---@param report ordo.Report
---@param found qtep.Findings
local function add_flagged(report, found)
  local flagged = found.accuracy:pivot {
    rows = "project", columns = { "level", "inspection" }, value = "share_flagged",
    over = "versions",
  }
  local digits = {}
  for _, column in ipairs(flagged:columns()) do
    digits[column] = "%"
  end
  report:table("flagged", flagged, {
    digits = digits,
    caption = "The mean share of the classes, nested ones included, and of the methods that each "
      .. "inspection flags.",
  })
  if found.other_warnings then
    report:text([[Here -BF does not mean FindBugs. This corpus's warnings are %s. The closer the
      share flagged is to 100%%, the closer -BF is to its baseline. Claims about the bug finder are
      marked not testable.]], found.other_warnings)
  end
end

---@param report ordo.Report
---@param found qtep.Findings
return function(report, found)
  report:section "Mean APFD"
  local scores, rows = labelled_scores(found), { "variant", "weights" }
  local in_m_r = scores:where { scenario = "M-R" }
  for position, corpus in ipairs(found.corpora) do
    local suffix = position > 1 and "-" .. corpus:gsub("[^%w_.]", "-") or ""
    report:table("apfd-by-project" .. suffix,
      in_m_r:where { corpus = corpus }
        :pivot { rows = rows, columns = "project", value = "apfd", over = "versions" },
      { caption = ("Mean APFD in M-R over all pairs of %s. Tuned weights come from the project's "
        .. "first pair; the default weights are the paper's means."):format(corpus) })
  end
  local both = scores:with { pairs = "all pairs" }
    :append(scores:where { held_out = true }:with { pairs = "held out" })
    :pivot { rows = rows, columns = { "pairs", "scenario" }, value = "apfd", over = "projects" }
  report:table("apfd-by-scenario", both,
    { caption = "Mean APFD by scenario. The held-out pairs are those that were not used for "
      .. "tuning. A variant's mean has only the projects that it can run on." })
  if #found.accuracy > 0 then
    add_flagged(report, found)
  end
end
