---Statistics: numbers in, numbers out.
return {
  bootstrap = require "ordo.stats.bootstrap",
  public = require "ordo.stats.public",
  samples = require "ordo.stats.samples",
  summary = require "ordo.stats.summary",
  two_samples = require "ordo.stats.two_samples",
}
