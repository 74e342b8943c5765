---Clustering by coverage (Mahdieh et al., 2022).
local ordo = require "ordo.primitives"

local CLUSTERS = 150

---What the tests are clustered by. That is the share of each method that a test covers, if the
---subject knows it, and otherwise simply the units that it covers.
---@param subject ordo.Subject
---@param coverage ordo.Matrix
---@return ordo.Paths
local function shares_of(subject, coverage)
  local _, units, entries = coverage:size()
  local paths = subject:paths(coverage)
  if paths then
    -- The distance between two tests needs each to have just one share of a method.
    local _, _, path_entries = paths.matrix:size()
    if paths.owners ~= coverage or path_entries == entries then
      return paths
    end
  end
  return {
    matrix = coverage, owner = ordo.arange(units), share = ordo.ones(units), owners = coverage,
  }
end

---@param subject ordo.Subject
---@param coverage ordo.Matrix
---@return table<integer, integer[]> clusterings By the number of clusters, each test's cluster.
local function clusterings_of(subject, coverage)
  return setmetatable({}, {
    __index = function(known, count)
      known[count] = ordo.diversity.clusters(shares_of(subject, coverage), count)
      return known[count]
    end,
  })
end

---Clustering takes most of the time, and depends on neither ties nor weights.
---@param subject ordo.Subject
---@param coverage ordo.Matrix
---@param given table
---@return integer[] cluster_of
local function clusters_of(subject, coverage, given)
  return subject:remember(clusterings_of, coverage)[given.clusters or CLUSTERS]
end

---@param order ordo.Order
---@param cluster_of integer[]
---@return integer[] turns By test, its position among the tests of its cluster.
---@return table<integer, integer> sizes By cluster.
local function turns_in(order, cluster_of)
  local turns, sizes = ordo.lists.range(#order), {}
  for _, test in ipairs(order:list()) do
    local cluster = cluster_of[test]
    sizes[cluster] = (sizes[cluster] or 0) + 1
    turns[test] = sizes[cluster]
  end
  return turns, sizes
end

---Orders each cluster by additional. A round takes every cluster's next test, by total.
---@param paths ordo.Paths
---@param cluster_of integer[]
---@param weights? number[] Of the methods.
---@param ties? ordo.Order
---@return integer[]
local function in_rounds(paths, cluster_of, weights, ties)
  local tie_list = ties and ties:list()
  local within = ordo.greedy(paths, { groups = cluster_of, weights = weights, ties = tie_list })
  local worth = ordo.vector(paths.share) * (weights and ordo.vector(weights)[paths.owner] or 1)
  local by_total = ordo.total(paths.matrix, { weights = worth, ties = tie_list })
  return ordo.rank(paths.matrix, -ordo.vector((turns_in(within, cluster_of))), by_total):list()
end

---@type ordo.Explain
local function explain(subject, given, coverage, order)
  local cluster_of = clusters_of(subject, coverage, given)
  local turns, sizes = turns_in(order, cluster_of)
  return ordo.reasons.format("is number %d of %d in cluster %d; %s", turns,
    ordo.lists.pick(sizes, cluster_of), cluster_of, ordo.reasons.coverage(coverage))
end

---@type ordo.TechniqueFields[]
return {
  {
    name = "clustering",
    summary = "one test from each cluster of similar coverage, in rounds",
    needs = { "coverage" },
    options = { clusters = "integer" },
    order = function(subject, given, coverage)
      return in_rounds(shares_of(subject, coverage), clusters_of(subject, coverage, given), nil,
        given.ties)
    end,
    explain = explain,
  },
  {
    name = "clustering-fp",
    summary = "clustering, with each method weighted by its fault-proneness",
    needs = { "coverage", "proneness" },
    options = { clusters = "integer", scores = "table", base = "number" },
    order = function(subject, given, coverage)
      local paths, base = shares_of(subject, coverage), given.base or 0.001
      local weights = subject:proneness(paths.owners, { scores = given.scores, base = base })
      return in_rounds(paths, clusters_of(subject, coverage, given), weights, given.ties)
    end,
    explain = explain,
  },
}
