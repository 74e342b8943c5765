---The values that the other layers pass around, their names, and the join of those names.
return {
  change = require "ordo.data.change",
  history = require "ordo.data.history",
  join = require "ordo.data.join",
  labels = require "ordo.data.labels",
  lookup = require "ordo.data.lookup",
  matrix = require "ordo.data.matrix",
  metrics = require "ordo.data.metrics",
  names = require "ordo.data.names",
  order = require "ordo.data.order",
  owners_of = require "ordo.data.owners",
  run = require "ordo.data.run",
  vector = require "ordo.data.vector",
  warnings = require "ordo.data.warnings",
}
