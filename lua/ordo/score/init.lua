---APFD and its kin, schedules, replay, and the sampling of faults.
return {
  apfd = require "ordo.score.apfd",
  replay = require "ordo.score.replay",
  sample = require "ordo.score.sample",
  schedule = require "ordo.score.schedule",
  sweep = require "ordo.score.sweep",
}
