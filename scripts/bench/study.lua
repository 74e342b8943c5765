-- A small study of the corpus in the current folder, for the commands that work on studies.
local ordo = require "ordo"

local options = ordo.options {}
ordo.study {
  subjects = ordo.corpus "corpus",
  grid = { technique = { "random", "total", "additional", "ordo" } },
  run = function(subject, cell, rng)
    local order = ordo.techniques[cell.technique](subject, { rng = rng })
    return { apfd = ordo.apfd(order, subject:faults()) }
  end,
}:save(options.out .. "/apfd.csv")
