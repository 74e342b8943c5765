local ordo = require "ordo.primitives"

local CLUSTERS = 150

---The covered shares of methods where each test has one per method, or else whole units.
---@param subject ordo.Subject
---@param coverage ordo.Matrix
---@return ordo.Paths
local function shares_of(subject, coverage)
  local paths, _, units, entries = subject:paths(coverage), coverage:size()
  if paths and (paths.owners ~= coverage or select(3, paths.matrix:size()) == entries) then
    return paths
  end
  local owner = ordo.lists.range(units)
  local share = ordo.lists.map(owner, function() return 1 end)
  return { matrix = coverage, owner = owner, share = share, owners = coverage }
end

---Orders each cluster by additional. A round takes every cluster's next test, by total.
---@param paths ordo.Paths
---@param weights? number[] Of the methods.
---@param given table
---@return integer[]
local function in_rounds(paths, weights, given)
  local ties = given.ties and given.ties:list()
  local cluster_of = ordo.diversity.clusters(paths, given.clusters or CLUSTERS)
  local within = ordo.greedy(paths, { groups = cluster_of, weights = weights, ties = ties })

  local earliness, seen = {}, {}
  for _, test in ipairs(within:list()) do
    seen[cluster_of[test]] = (seen[cluster_of[test]] or 0) + 1
    earliness[test] = -seen[cluster_of[test]]
  end
  local worth = {}
  for path, share in ipairs(paths.share) do
    worth[path] = share * (weights and weights[paths.owner[path]] or 1)
  end
  local by_total = ordo.total(paths.matrix, { weights = worth, ties = ties })
  return ordo.rank(paths.matrix, earliness, by_total):list()
end

---@type ordo.Explain
local function explain(subject, given, coverage, order)
  local paths = shares_of(subject, coverage)
  local cluster_of = ordo.diversity.clusters(paths, given.clusters or CLUSTERS)
  local taken, round = {}, {}
  for _, test in ipairs(order:list()) do
    local cluster = cluster_of[test]
    taken[cluster] = (taken[cluster] or 0) + 1
    round[test] = taken[cluster]
  end
  local sizes = ordo.lists.map(cluster_of, function(cluster) return taken[cluster] end)
  return ordo.reasons.format("is number %d of %d in cluster %d; %s", round, sizes, cluster_of,
    ordo.reasons.coverage(coverage))
end

---@type ordo.TechniqueFields[]
return {
  {
    name = "clustering",
    summary = "one test from each cluster of similar coverage, in rounds",
    needs = { "coverage" },
    options = { clusters = "integer" },
    order = function(subject, given, coverage)
      return in_rounds(shares_of(subject, coverage), nil, given)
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
      return in_rounds(paths, weights, given)
    end,
    explain = explain,
  },
}
