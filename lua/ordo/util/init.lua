---Errors, options, files, processes and progress. Nothing here knows of tests.
return {
  container = require "ordo.util.container",
  escape = require "ordo.util.escape",
  exit = require "ordo.util.exit",
  fail = require "ordo.util.fail",
  files = require "ordo.util.files",
  lists = require "ordo.util.lists",
  machine = require "ordo.util.machine",
  memoized = require "ordo.util.memoized",
  options = require "ordo.util.options",
  places = require "ordo.util.places",
  process = require "ordo.util.process",
  progress = require "ordo.util.progress",
  rng = require "ordo.util.rng",
  say = require "ordo.util.say",
  text = require "ordo.util.text",
}
