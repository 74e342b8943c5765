---What techniques are made of.
require "ordo.order.change"
require "ordo.order.measures"

return {
  combinators = require "ordo.order.combinators",
  diversity = require "ordo.order.diversity",
  greedy = require "ordo.order.greedy",
  reasons = require "ordo.order.reasons",
  search = require "ordo.order.search",
  selection = require "ordo.order.selection".new,
  selections = require "ordo.order.selection",
  selector = require "ordo.order.technique".new_selector,
  strategies = require "ordo.order.strategies",
  technique = require "ordo.order.technique",
  together = require "ordo.order.together",
}
