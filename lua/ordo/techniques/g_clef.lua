---G-clef (Paterson et al., ICST 2019).
local ordo = require "ordo.primitives"

---@param _ ordo.Subject
---@param coverage ordo.Matrix
---@return integer[][] units Those of each top-level class.
local function classes_of(_, coverage)
  local classes, class_of = coverage:owners "class"
  local outer_classes = ordo.lists.map(classes, ordo.names.outer_class)
  return (ordo.lists.groups(class_of:tolist(), function(class) return outer_classes[class] end))
end

---For each unit, how many classes are no more fault-prone than its own; equals go by input order.
---@param classes integer[][]
---@param of_unit number[]
---@return ordo.Vector
local function class_standings(classes, of_unit)
  local members = ordo.matrix(classes, { units = #of_unit })
  local positions = ordo.rank(members, members:row_maxima(of_unit)):positions()
  return (-positions + (#classes + 1)) * members
end

---For each test, the rank of the most fault-prone class that it covers, from 1. A test that covers
---nothing comes after the last class.
---@param subject ordo.Subject
---@param given table
---@param coverage ordo.Matrix
---@return ordo.Vector
local function best_class_ranks(subject, given, coverage)
  local classes = subject:remember(classes_of, coverage)
  local proneness = subject:proneness(coverage, { scores = given.scores })
  return -ordo.vector(coverage:row_maxima(class_standings(classes, proneness))) + (#classes + 1)
end

---@type ordo.TechniqueFields
return {
  name = "g-clef",
  summary = "class by class from the most fault-prone: all the tests that cover it, by additional",
  needs = { "coverage", "proneness" },
  options = { scores = "table", strategy = { "total", "additional" } },
  order = function(subject, given, coverage)
    return ordo.greedy(coverage, {
      groups = best_class_ranks(subject, given, coverage),
      decay = given.strategy == "total" and 0 or 1, ties = given.ties,
    })
  end,
  explain = function(subject, given, coverage)
    local reasons = ordo.reasons.coverage(coverage)
    local ranks = best_class_ranks(subject, given, coverage)
    for test, units in ipairs(coverage:row_counts()) do
      if units > 0 then
        reasons[test] = ("%s, in classes that rank at best number %d by fault-proneness")
          :format(reasons[test], ranks[test])
      end
    end
    return reasons
  end,
}
