---What techniques are made of.
return {
  greedy = require "ordo.order.greedy",
  inputs = require "ordo.order.inputs",
  paths = require "ordo.order.paths",
  proneness = require "ordo.order.proneness",
  search = require "ordo.order.search",
  technique = require "ordo.order.technique",
}
