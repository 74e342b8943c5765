---Grids of experiments, and the workers, journals and shards that run them.
return {
  invocation = require "ordo.study.invocation",
  journal = require "ordo.study.journal",
  options = require "ordo.study.options",
  pending = require "ordo.study.pending",
  replication = require "ordo.study.replication",
  shards = require "ordo.study.shards",
  study = require "ordo.study.study",
  variant = require "ordo.study.variant",
}
