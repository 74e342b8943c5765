---Grids of experiments, and the workers, journals and shards that run them. study.lua is the place
---to start. The files here use these words:
---
---- An **invocation** is one execution of a script, with its flags and the studies that it has run.
---- A **cell** is one subject with one value of each axis. Running it gives an **outcome**.
---- A **journal** keeps outcomes on disk, so that a later invocation can reuse them.
---- A study's **identity** is the checksums of all that its cells depend on. Outcomes are reused
---  only while it stays the same.
---- A **shard** is an invocation that runs a share of the cells, for a **merge** to join.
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
