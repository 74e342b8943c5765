---Fills `ordo.selectors`: the techniques that select tests for a change, and those that minimize a
---suite.
local ordo = require "ordo.primitives"

for _, module in ipairs {
  "ekstazi",
  "changed_methods",
  "starts",
  "confidence",
  "greedy_cover",
  "cheapest_cover",
  "hgs",
} do
  local fields = require("ordo.techniques.selectors." .. module)
  ordo.selectors[fields.name] = ordo.selector(fields)
end

return ordo.selectors
