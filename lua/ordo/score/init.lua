---APFD and its kin, schedules, the scores of a selection, replay, and the sampling of faults.
require "ordo.score.selection"

return {
  apfd = require "ordo.score.apfd",
  replay = require "ordo.score.replay",
  sample = require "ordo.score.sample",
  schedule = require "ordo.score.schedule",
  sweep = require "ordo.score.sweep",
}
