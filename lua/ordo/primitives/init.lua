require "ordo.primitives.adaptive"

local batches = require "ordo.primitives.batches"
local data = require "ordo.data"
local lists = require "ordo.util".lists
local loops = require "ordo.primitives.loops"
local order = require "ordo.order"

---The part of the public API that techniques are made of. `require "ordo"` has the same functions
---under the same names. The built-in techniques import nothing else, so a copy of one runs as it
---is as a user's technique.
---@class ordo.primitives
local primitives = {
  fail = require "ordo.util".fail,
  rng = require "ordo.util".rng.new,
  lists = {
    distinct = lists.distinct, equal = lists.equal, filter = lists.filter, groups = lists.groups,
    map = lists.map, pick = lists.pick, range = lists.range, set = lists.set,
    sorted_keys = lists.sorted_keys, sum = lists.sum,
  },
  names = require "ordo.primitives.names",
  matrix = data.matrix.new,
  vector = data.vector.new,
  zeros = data.vector.zeros,
  ones = data.vector.ones,
  full = data.vector.full,
  arange = data.vector.arange,
  where = data.vector.where,
  qtep = require "ordo.suspects".qtep,

  order = data.order.new,
  total = order.greedy.total,
  additional = order.greedy.additional,
  random = order.greedy.random,
  rank = order.strategies.rank,
  by_rate = order.together.by_rate,
  greedy = order.strategies.greedy,
  two_optimal = order.strategies.two_optimal,
  cover = loops.cover,
  distances = loops.distances,
  aplcs = batches.aplcs,
  fronts = batches.fronts,
  search = order.search,
  diversity = order.diversity,

  technique = order.technique.new,
  techniques = order.technique.all,
  find_techniques = order.technique.find,
  reasons = order.reasons,
  selection = order.selection,
  selector = order.selector,
  selectors = order.technique.selectors,
  tiers = order.combinators.tiers,
  per_cost = order.combinators.per_cost,
}

return primitives
