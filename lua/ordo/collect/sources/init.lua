---Where programs come from.

---@class ordo.collect.Source
---@field OPTIONS table<string, string>? Keys that it adds to a recipe's library, with their types.
---  A source without this cannot be named in a recipe.
---@field check fun(request: ordo.collect.Request) Sets `language`, and `project` if it is missing.
---@field obtain fun(job: ordo.collect.Job, which: any, with_tests: boolean): ordo.collect.Build
---  `which` is the job's `old` or `new`. Fixed faults need no tests of the old build.

---@type table<string, ordo.collect.Source>
return {
  archive = require "ordo.collect.sources.archive",
  built = require "ordo.collect.sources.built",
  git = require "ordo.collect.sources.git",
  maven = require "ordo.collect.sources.maven",
  python = require "ordo.collect.sources.python",
  tree = require "ordo.collect.sources.tree",
}
