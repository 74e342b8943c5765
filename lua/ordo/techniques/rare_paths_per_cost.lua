---`ordo` and `ordo-change`, each over the cost.
local ordo = require "ordo.primitives"

-- Unit tests often take well under the usual least cost of a millisecond.
local LEAST_SECONDS = 0.0001

return {
  ordo.per_cost("ordo", { least = LEAST_SECONDS }),
  ordo.per_cost("ordo-change", { least = LEAST_SECONDS }),
}
