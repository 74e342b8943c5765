-- The controls that the paper lacks: does it matter which code is flagged?
local ordo = require "ordo"

local WEIGHTINGS = { default = "inspection", random = "random suspects", largest = "largest units" }
local COLUMNS = { "data", "inspection", "control", "pairs", "gain", "low", "high", "p" }

---@param found qtep.Findings
---@return ordo.Results
local function gains(found)
  local rows = {}
  for _, scope in ipairs(found.scopes) do
    for _, inspection in ipairs { "DP", "BF" } do
      for _, control in ipairs { "random", "largest" } do
        local gain = found:over_control(inspection, control, scope)
        if gain then
          table.insert(rows, {
            data = scope.words, inspection = inspection, control = WEIGHTINGS[control],
            pairs = gain.n, gain = gain.estimate, low = gain.low, high = gain.high, p = gain.p,
          })
        end
      end
    end
  end
  return ordo.results(rows, COLUMNS)
end

---@param report ordo.Report
---@param found qtep.Findings
return function(report, found)
  local scores = found.scores
    :where { inspection = { "DP", "BF" }, weighting = { "default", "random", "largest" } }
  scores = scores:join(scores:where { weighting = "random" }:group({ "project", "version" }, {}))
  if #scores == 0 then
    return
  end
  report:section "Our control: other suspects"
  report:text([[Weighting any part of the code changes an order, and both inspections tend to flag
    large units. So each is set against as many classes and methods drawn at random, and against as
    many of the largest, by their units of coverage. All get the paper's mean weights, so that
    tuning favours none.]])
  local means = scores:group({ "variant", "weighting", "project" }, { apfd = "mean" })
    :with { suspects = function(row) return WEIGHTINGS[row.weighting] end }
    :pivot { rows = "variant", columns = "suspects", value = "apfd", over = "projects" }
  report:table("controls", means,
    { caption = "Mean APFD by the source of the suspects, over the pairs and scenarios." })
  report:table("control-gains", gains(found), {
    digits = { gain = "+", low = "+", high = "+", p = "p" },
    caption = "What an inspection's variants gain over each control, with a 95% interval and "
      .. "Wilcoxon's p.",
  })
end
