local ordo = require "ordo.primitives"

local LEAST_SECONDS = 0.0001

return {
  ordo.per_cost("ordo", { least = LEAST_SECONDS }),
  ordo.per_cost("ordo-change", { least = LEAST_SECONDS }),
}
