---Subjects and corpora. A subject is one version of a program, with all that is known of its tests.
---
---- Each sort of data that a subject can hold, such as coverage or faults, is a **kind** (kinds/).
---- The data itself is held as **parts**, which load at first use (parts.lua).
---- A **view** is a subject whose parts are worked out from another's: for some of its tests, by
---  class, or **blinded**, with all hidden that a technique must not see (views.lua).
---- A **corpus** is a list of subjects, which may lie on disk in one of several layouts.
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
