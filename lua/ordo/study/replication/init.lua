---Replication packages: a folder with a study's inputs under study/, its results under results/,
---and a manifest that says how to run it.
return {
  differences = require "ordo.study.replication.differences",
  manifest = require "ordo.study.replication.manifest",
  pack = require "ordo.study.replication.pack",
  restore = require "ordo.study.replication.restore",
}
