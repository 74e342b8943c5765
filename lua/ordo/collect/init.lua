---Measuring real programs. A request says what to measure, and a source (sources/) obtains its one
---or two builds. Their language (languages.lua) runs the tests. Then declared.lua checks a fault
---that the user names, or measure.lua finds the faults, and to_subject.lua makes the subject.
return {
  collection = require "ordo.collect.collection",
  folders = require "ordo.collect.folders",
  recipe = require "ordo.collect.recipe",
  request = require "ordo.collect.request",
}
