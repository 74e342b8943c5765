---Fills `ordo.techniques`. A file gives a technique, or a list of them for variants of one idea.
local ordo = require "ordo.primitives"

for _, module in ipairs {
  "rare_paths",
  "rare_paths_per_cost",
  "soonest",
  "triage",
  "total",
  "additional",
  "qtep",
  "cost_additional",
  "unified",
  "two_optimal",
  "spanning",
  "exposing",
  "fault_prone",
  "g_clef",
  "searches",
  "clustering",
  "adaptive_random",
  "fast",
  "latest_failure",
  "failure_rate",
  "decayed_failures",
  "transitions",
  "co_occurrence",
  "retrieval",
  "decay_and_names",
  "bandit",
  "online_ranker",
  "quickest",
  "random",
  "original",
  "optimal",
} do
  local declared = require("ordo.techniques." .. module)
  if declared.name then
    declared = { declared }
  end
  for _, fields in ipairs(declared) do
    ordo.techniques[fields.name] = ordo.technique(fields)
  end
end

require "ordo.techniques.selectors"

return ordo.techniques
