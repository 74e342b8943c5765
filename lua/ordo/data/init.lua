---The values that the other layers pass around, their names, and the join of those names.
return {
  history = require "ordo.data.history",
  join = require "ordo.data.join",
  labels = require "ordo.data.labels",
  matrix = require "ordo.data.matrix",
  metrics = require "ordo.data.metrics",
  names = require "ordo.data.names",
  order = require "ordo.data.order",
  run = require "ordo.data.run",
  warnings = require "ordo.data.warnings",
}
