---Measuring releases of real programs. A source (sources/) obtains two builds, their language
---(languages.lua) runs them, and the rules in this folder decide what is a fault.
return {
  collection = require "ordo.collect.collection",
  folders = require "ordo.collect.folders",
  recipe = require "ordo.collect.recipe",
  request = require "ordo.collect.request",
}
