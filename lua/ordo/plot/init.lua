---Figures.
return {
  figure = require "ordo.plot.figure",
  public = require "ordo.plot.public",
}
