-- A distance-based technique: start with the test that covers the most, and then always take the
-- test that is farthest, by Jaccard distance, from the nearest of those already taken.
--
--     ordo prioritize --technique scripts/examples/farthest_first.lua ...
local ordo = require "ordo"

return ordo.technique {
  name = "farthest-first",
  summary = "the test farthest from those already placed goes next; on a tie, the larger",
  needs = { "coverage" },
  order = function(_, options, coverage)
    local distances = ordo.distances(coverage, { metric = "jaccard" })
    local totals = ordo.vector(coverage:row_counts())
    -- At first every distance is infinite, so the totals decide.
    while distances:left() > 0 do
      distances:take(distances.min:argmax(totals, options.ties))
    end
    return distances:order()
  end,
}
