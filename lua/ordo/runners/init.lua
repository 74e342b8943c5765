---Running a suite in Ordo's order: the runners, their hooks, and the store of what they did.
local corpus = require "ordo.runners.corpus"
local hooks = require "ordo.runners.hooks"
local lists = require "ordo.util".lists
local run = require "ordo.runners.run"

table.insert(require "ordo.subject".corpus.layouts, 1, corpus)

return {
  HOOKS = hooks.NAMES,
  NAMES = lists.map(require "ordo.runners.tools", function(runner) return runner.name end),
  hook = hooks.text,
  preview = run.preview,
  run = run.command,
  status = require "ordo.runners.status".of,
  store = require "ordo.runners.store",
}
