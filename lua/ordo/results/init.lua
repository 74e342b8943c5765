---Tables of results.
return {
  frame = require "ordo.results.frame",
  layout = require "ordo.results.layout",
  macros = require "ordo.results.macros",
  stored = require "ordo.results.stored",
  table = require "ordo.results.table",
}
