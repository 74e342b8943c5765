local core = require "ordo.core.techniques"
local inputs = require "ordo.order".inputs
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local proneness = require "ordo.order".proneness

---@type fun(coverage: ordo.Matrix): integer[][] The units of each top-level class.
local classes_of = inputs.remembered(function(coverage)
  return (lists.groups(coverage:units(), function(unit)
    return names.outer_class((names.split_unit(unit)))
  end))
end)

---For each unit, how many classes are no more fault-prone than its own; equals go by input order.
---@param classes integer[][]
---@param of_unit number[]
---@return integer[]
local function class_standings(classes, of_unit)
  local of_class = core.row_maxima(matrix.new(classes, { units = #of_unit }), of_unit)
  local standings = {}
  for position, class in ipairs(core.rank(matrix.new(classes), of_class):list()) do
    for _, unit in ipairs(classes[class]) do
      standings[unit] = #classes + 1 - position
    end
  end
  return standings
end

---@type ordo.TechniqueFields
return {
  name = "g-clef",
  summary = "class by class from the most fault-prone: all the tests that cover it, by additional",
  needs = { "coverage", "proneness" },
  options = { scores = "table", strategy = { "total", "additional" } },
  order = function(subject, given)
    local coverage = inputs.coverage(subject, given)
    local classes = classes_of(coverage)
    local standings = class_standings(classes, proneness.of(subject, coverage, given))
    local turns = lists.map(core.row_maxima(coverage, standings), function(standing)
      return #classes + 1 - standing
    end)
    return core.greedy(coverage, {
      groups = turns, decay = given.strategy == "total" and 0 or 1, reset = true, ties = given.ties,
    })
  end,
}
