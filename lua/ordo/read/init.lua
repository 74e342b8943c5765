---Files and class files to values.
return {
  changes = require "ordo.read.java.changes",
  classpath = require "ordo.read.java.classpath",
  csv = require "ordo.read.formats.csv",
  facts = require "ordo.read.facts",
  history_table = require "ordo.read.formats.history",
  incidence = require "ordo.read.incidence",
  program = require "ordo.read.java.program",
  numbers = require "ordo.read.numbers",
  openers = require "ordo.read.formats.ordo".openers,
  public = require "ordo.read.public",
  reading = require "ordo.read.reading",
  source = require "ordo.read.source",
  summary_rows = require "ordo.read.summary_rows",
  tables = require "ordo.read.csv",
  wanted = require "ordo.read.wanted",
}
