---Subjects and corpora. A subject is one version of a program, with all that is known of its tests.
---
---- Each sort of data that a subject can hold, such as coverage or faults, is a **kind** (kinds/).
---- The data itself is held as **parts**, which load at first use (parts.lua).
---- A **view** is a subject whose parts are worked out from another's: for some of its tests, by
---  class, or **blinded**, with all hidden that a technique must not see (views.lua).
---- A **corpus** is a list of subjects, which may lie on disk in one of several layouts.
require "ordo.subject.kinds"

local subjects = { kind = require "ordo.subject.kind", subject = require "ordo.subject.subject" }

-- Ordering needs only those two, and the rest would bring in every reader of files.
require "ordo.util".deferred.parts(subjects, {
  function()
    require "ordo.subject.histories"
    subjects.corpus = require "ordo.subject.corpus"
    subjects.details = require "ordo.subject.details"
    subjects.exported = require "ordo.subject.exported"
    subjects.gather = require "ordo.subject.gather"
    subjects.gather_code = require "ordo.subject.gather.code"
    subjects.gather_coverage = require "ordo.subject.gather.coverage"
    subjects.gather_suite = require "ordo.subject.gather.suite"
    subjects.java = require "ordo.subject.java"
    subjects.origins = require "ordo.subject.origins"
    subjects.upcoming = require "ordo.subject.upcoming"
  end,
})

return subjects
