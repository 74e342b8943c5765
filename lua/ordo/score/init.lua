---APFD and its kin, schedules, the scores of a selection, replay, and the sampling of faults.
require "ordo.score.selection"

local score = {
  apfd = require "ordo.score.apfd",
  sample = require "ordo.score.sample",
  schedule = require "ordo.score.schedule",
  sweep = require "ordo.score.sweep",
}

-- Replay opens corpora, which scoring an order does not have to wait for.
require "ordo.util".deferred.parts(score, {
  function() score.replay = require "ordo.score.replay" end,
})

return score
