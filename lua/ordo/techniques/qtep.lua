---QTEP (Wang, Nam and Tan, FSE 2017), with the weights that the paper recommends.
local ordo = require "ordo.primitives"

---By default a bug finder's warnings (BF) say what is suspect, and without them defect prediction.
---@param subject ordo.Subject
---@param given table
---@return ordo.Suspects
local function suspects_of(subject, given)
  return subject:suspects(given.inspection or subject:has "warnings" and "BF" or "DP")
end

---@type ordo.TechniqueFields
return {
  name = "qtep",
  summary = "total or additional, with more weight on code that an inspection suspects",
  needs = { "coverage", "inspection" },
  options = { inspection = "string", strategy = { "total", "additional" } },
  order = function(subject, given, coverage)
    local weights = ordo.qtep.weights(coverage, suspects_of(subject, given))
    local strategy = given.strategy == "total" and ordo.total or ordo.additional
    return strategy(coverage, { weights = weights, ties = given.ties })
  end,
  explain = function(subject, given, coverage, order)
    local suspects = suspects_of(subject, given)
    local in_methods = ordo.qtep.weights(coverage, suspects, { base = 0, class = 0, method = 1 })
    local in_classes = ordo.qtep.weights(coverage, suspects, { base = 0, class = 1, method = 0 })
    return ordo.reasons.coverage(coverage, {
      order = given.strategy ~= "total" and order or nil,
      kinds = {
        { label = "in suspect methods", weights = in_methods },
        { label = "in suspect classes", weights = in_classes },
      },
    })
  end,
}
