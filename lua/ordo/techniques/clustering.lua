local core = require "ordo.core.techniques"
local inputs = require "ordo.order".inputs
local lists = require "ordo.util".lists
local order = require "ordo.order".greedy
local paths = require "ordo.order".paths
local proneness = require "ordo.order".proneness

local CLUSTERS = 150

---The covered shares of methods where each test has one per method, or else whole units.
---@param subject ordo.Subject
---@param given table
---@return ordo.Paths
local function shares_of(subject, given)
  local coverage, taken = inputs.coverage(subject, given), paths.of(subject, given)
  local _, units, entries = coverage:size()
  if taken and (taken.wholes ~= coverage or select(3, taken.matrix:size()) == entries) then
    return taken
  end
  local whole = lists.range(units)
  local share = lists.map(whole, function() return 1 end)
  return { matrix = coverage, whole = whole, share = share, wholes = coverage }
end

---@param taken ordo.Paths
---@param weights? number[] Of the methods.
---@param given table
---@return ordo.AnyOrder
local function in_rounds(taken, weights, given)
  local cells, ties = taken.matrix, given.ties and given.ties:list()
  local cluster_of =
    core.cluster(cells, paths.as_shares(taken, { clusters = given.clusters or CLUSTERS }))
  local within = core.greedy(cells,
    paths.as_shares(taken, { groups = cluster_of, weights = weights, reset = true, ties = ties }))

  local earliness, seen = {}, {}
  for _, test in ipairs(within:list()) do
    seen[cluster_of[test]] = (seen[cluster_of[test]] or 0) + 1
    earliness[test] = -seen[cluster_of[test]]
  end
  local worth = {}
  for path, share in ipairs(taken.share) do
    worth[path] = share * (weights and weights[taken.whole[path]] or 1)
  end
  return core.rank(cells, earliness, order.total(cells, { weights = worth, ties = ties })):list()
end

---@type ordo.TechniqueFields[]
return {
  {
    name = "clustering",
    summary = "one test from each cluster of similar coverage, in rounds",
    needs = { "coverage" },
    options = { clusters = "integer" },
    order = function(subject, given)
      return in_rounds(shares_of(subject, given), nil, given)
    end,
  },
  {
    name = "clustering-fp",
    summary = "clustering, with each method weighted by its fault-proneness",
    needs = { "coverage", "proneness" },
    options = { clusters = "integer", scores = "table", base = "number" },
    order = function(subject, given)
      local taken = shares_of(subject, given)
      return in_rounds(taken, proneness.weights(subject, taken.wholes, given), given)
    end,
  },
}
