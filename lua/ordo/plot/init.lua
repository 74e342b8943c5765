---Figures.
return {
  figure = require "ordo.plot.figure",
  style = require "ordo.plot.style",
  public = require "ordo.plot.public",
}
