---APFD and its kin, and the sampling of faults.
return {
  apfd = require "ordo.score.apfd",
  sample = require "ordo.score.sample",
  sweep = require "ordo.score.sweep",
}
