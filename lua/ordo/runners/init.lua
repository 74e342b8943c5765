---Running a suite in Ordo's order: the runners, and the store of what they did.
local corpus = require "ordo.runners.corpus"
local lists = require "ordo.util".lists
local run = require "ordo.runners.run"

table.insert(require "ordo.subject".corpus.layouts, 1, corpus)

return {
  NAMES = lists.map(require "ordo.runners.tools", function(runner) return runner.name end),
  branch_point = require "ordo.runners.snapshot".branch_point,
  preview = run.preview,
  run = run.command,
  status = require "ordo.runners.status".of,
  store = require "ordo.runners.store",
  with_new_tests_first = require "ordo.runners.ranking".with_new_tests_first,
}
