---The heuristic of Harrold, Gupta and Soffa (TOSEM 1993). A unit's cardinality is the number of
---tests that cover it. The units of the lowest cardinality are covered first, each time by the test
---that covers the most of them. A tie goes to the test that covers the most of the next
---cardinality, and so on upwards.
local ordo = require "ordo.primitives"

---Of two sorted lists, the one with more of the lowest cardinality in which they differ wins.
---@param challenger number[]
---@param holder number[]
---@return boolean
local function beats(challenger, holder)
  for i, cardinality in ipairs(challenger) do
    if cardinality ~= holder[i] then
      return cardinality < (holder[i] or math.huge)
    end
  end
  return false
end

---@param coverage ordo.Matrix
---@param uncovered ordo.Vector Each unit's cardinality, or NaN if it is covered or cannot be.
---@param tie_order ordo.Vector
---@return integer test
local function next_test(coverage, uncovered, tie_order)
  local counts = coverage * uncovered:eq(uncovered:min())
  local best, best_cardinalities
  for _, test in ipairs(tie_order[counts:eq(counts:max())[tie_order]]) do
    local own = uncovered[coverage:row_indices(test)]
    local cardinalities = own[~own:isnan()]:sort():tolist()
    if not best or beats(cardinalities, best_cardinalities) then
      best, best_cardinalities = test, cardinalities
    end
  end
  return best
end

---@type ordo.TechniqueFields
return {
  name = "hgs",
  summary = "tests that cover the units which the fewest tests cover, until all is covered",
  needs = { "coverage" },
  select = function(_, given, coverage)
    local tests, covered = coverage:size(), 0 / 0
    local uncovered, chosen = ordo.ones(tests) * coverage, {}
    uncovered:masked_fill_(uncovered:eq(0), covered)
    local function take(test)
      table.insert(chosen, test)
      uncovered[coverage:row_indices(test)] = covered
    end

    -- A test that alone covers some unit has no rival.
    for _, test in ipairs((coverage * uncovered:eq(1)):nonzero()) do
      take(test)
    end
    local tie_order = given.ties and ordo.vector(given.ties) or ordo.arange(tests)
    while uncovered:min() do
      take(next_test(coverage, uncovered, tie_order))
    end
    return chosen
  end,
}
