local core = require "ordo.core.techniques"
local lists = require "ordo.util".lists
local numbered = require "ordo.data".order.numbered
local options = require "ordo.util".options
local paths = require "ordo.order.paths"
local rng = require "ordo.util".rng
local unit_count = require "ordo.data".matrix.unit_count

---Ordering and grouping tests by how unlike their coverage is.
---@class ordo.diversity
local diversity = {}

---@class ordo.MinHashOptions: ordo.RandomOptions
---@field take? "pw"|"one"|"log"|"sqrt"|"all" Of the candidates, the farthest (the default), or so
---many at random.
---@field ties? ordo.AnyOrder

---FAST: the candidates are the tests whose MinHash is unlike that of the tests placed so far.
---@param coverage ordo.Matrix
---@param given? ordo.MinHashOptions
---@return ordo.Order
function diversity.minhash(coverage, given)
  given = options.check(given, {
    take = { "pw", "one", "log", "sqrt", "all" }, ties = "order|table", rng = "rng",
    seed = "integer",
  })
  -- FAST's authors hash each unit's id as their files spell it, which is its position.
  local labels = lists.range(unit_count(options.expect(coverage, "matrix", "the coverage")))
  local ties = numbered(given.ties, coverage)
  return core.fast(coverage, { variant = given.take or "pw", labels = labels, ties = ties },
    rng.of(given))
end

---Clusters the tests by the Euclidean distance of their coverage, with average linkage.
---@param coverage ordo.Matrix|ordo.Paths
---@param count integer How many clusters to make, at most.
---@return integer[] clusters Each test's, from 1.
function diversity.clusters(coverage, count)
  return core.cluster(paths.for_engine(coverage, { clusters = count }))
end

return diversity
