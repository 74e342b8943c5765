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
  local weightings = { found.plan.weighting, "default", "exact" }
  local scores = found.scores:where { inspection = PAPERS_VARIANTS, weighting = weightings }
  local labels = scores:group({ "variant", "inspection", "weighting" }, function(_, key)
    local has_weights = key.inspection == "DP" or key.inspection == "BF"
    if has_weights or key.weighting == found.plan.weighting or key.weighting == "exact" then
      local label = key.variant == "RT" and "RT (random)" or key.variant
      return { label = label, weights = weights_label(key) }
    end
  end)
  return scores:join(labels)
    :select { "project", "version", "share", "held_out", "scenario", "label", "weights", "apfd" }
    :rename { label = "variant" }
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
  for position, share in ipairs(found.shares) do
    local suffix = position > 1 and "-" .. share:gsub("[^%w_.]", "-") or ""
    report:table("apfd-by-project" .. suffix,
      in_m_r:where { share = share }
        :pivot { rows = rows, columns = "project", value = "apfd", over = "versions" },
      { caption = ("Mean APFD in M-R over all pairs (%s). Tuned weights come from the project's "
        .. "first pair; the default weights are the paper's means."):format(share) })
  end
  local scopes = scores:with { pairs = "all pairs" }
  if found.is_tuned then
    scopes = scopes:append(scores:where { held_out = true }:with { pairs = "held out" })
  end
  report:table("apfd-by-scenario", scopes
    :pivot { rows = rows, columns = { "pairs", "scenario" }, value = "apfd", over = "projects" },
    { caption = "Mean APFD by scenario. Held-out pairs are those that were not used for tuning. A "
      .. "variant's mean has only the projects that it can run on." })
  if #found.accuracy > 0 then
    add_flagged(report, found)
  end
end
