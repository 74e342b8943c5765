---Grids of experiments, and the workers, journals and shards that run them.
local study = { invocation = require "ordo.study.invocation" }

-- Every script needs `invocation`, but only those that run a study need the rest.
require "ordo.util".deferred.parts(study, {
  function()
    study.journal = require "ordo.study.journal"
    study.options = require "ordo.study.options"
    study.pending = require "ordo.study.pending"
    study.replication = require "ordo.study.replication"
    study.shards = require "ordo.study.shards"
    study.study = require "ordo.study.study"
    study.variant = require "ordo.study.variant"
  end,
})

return study
