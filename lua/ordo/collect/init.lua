---Measuring releases of real programs.
return {
  collect = require "ordo.collect.collect",
  recipe = require "ordo.collect.recipe",
  request = require "ordo.collect.request",
}
