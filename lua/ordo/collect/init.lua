---Measures real programs, for `ordo collect`. One subject is made in these stages:
---
---1. request.lua checks what the user asked for, on the command line or in a recipe.
---2. A source (sources/) obtains one or two builds of the program.
---3. If the user names the fault, declared.lua checks it. Otherwise measure.lua finds the faults.
---   Both run tests through the driver for the program's language (languages.lua).
---4. to_subject.lua turns the measurements into a subject.
---
---The files here use these words:
---
---- A **job** is a checked request, together with the workspace and the tools that it needs.
---- A **build** is one version of the program, ready to run.
---- A **suite** is one build's tests on one build's main code. It is **crossed** if they differ.
---- A **part** is those tests of one suite that go into the subject. A pair of releases has two
---  parts: the old tests, and the tests that the new release added.
---- A **step** is a piece of work whose result the workspace keeps, so that a collection that was
---  stopped can go on (workspace.lua).
return {
  collection = require "ordo.collect.collection",
  folders = require "ordo.collect.folders",
  recipe = require "ordo.collect.recipe",
  request = require "ordo.collect.request",
}
