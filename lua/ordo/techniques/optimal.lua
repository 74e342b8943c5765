local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields
return {
  name = "optimal",
  summary = "a bound: the test that detects the most undetected faults goes next",
  needs = { "faults" },
  options = { faults = "string|matrix" },
  order = function(subject, given)
    local faults = type(given.faults) == "userdata" and given.faults or subject:faults(given.faults)
    return ordo.additional(faults, { ties = given.ties })
  end,
}
