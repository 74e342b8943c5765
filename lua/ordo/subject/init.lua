---Subjects and corpora: their kinds of data, views, blinding and storage.
require "ordo.subject.kinds"
require "ordo.subject.histories"

return {
  corpus = require "ordo.subject.corpus",
  details = require "ordo.subject.details",
  exported = require "ordo.subject.exported",
  gather = require "ordo.subject.gather",
  gather_code = require "ordo.subject.gather.code",
  gather_coverage = require "ordo.subject.gather.coverage",
  gather_suite = require "ordo.subject.gather.suite",
  java = require "ordo.subject.java",
  kind = require "ordo.subject.kind",
  origins = require "ordo.subject.origins",
  subject = require "ordo.subject.subject",
  upcoming = require "ordo.subject.upcoming",
}
