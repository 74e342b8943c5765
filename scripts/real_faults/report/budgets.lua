-- How the finding about the searches changes with their budget.
local ordo = require "ordo"

local COLUMNS = {
  "kind", "technique", "budget", "APLC", "APFD", "over baseline", "low", "high", "over additional",
}

---@param found real_faults.Findings
---@return ordo.Results
local function by_budget(found)
  local scores = found.budgets:append(found.overall)
  return ordo.results(found.budgets:sort { "-kind", "technique", "budget" }
    :group({ "kind", "technique", "budget" }, function(rows, key)
      local function over(technique)
        local other = { kind = key.kind, technique = technique }
        return assert(scores:compare("apfd", key, other, found.confidence))
      end
      local gain = over "baseline"
      return {
        APLC = rows:group("project", { aplc = "mean" }):mean "aplc", APFD = gain.a,
        ["over baseline"] = gain.estimate, low = gain.low, high = gain.high,
        ["over additional"] = over "additional".estimate,
      }
    end), COLUMNS)
end

---@param report ordo.Report
---@param found real_faults.Findings
return function(report, found)
  report:section "The searches' budget"
  local rows = by_budget(found)
  report:table("budgets", rows, {
    digits = { ["over baseline"] = "+", low = "+", high = "+", ["over additional"] = "+" },
    caption = ("The searches at each budget of evaluations, on all faults of a kind in %d "
      .. "versions. The gain over the baseline has a 99%% interval. Projects count equally.")
      :format(#found.plan.budget_versions),
  })
  report:figure("budgets", ordo.plot.lines(rows, {
    x = "budget", value = "over baseline", series = "technique", panel = "kind", log = true,
    x_label = "evaluations", y_label = "APFD over the baseline",
  }), { caption = "What a larger budget buys." })
end
