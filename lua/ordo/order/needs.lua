---What a technique can need of a subject: each in words, and whether it is met.

---@param name string
---@return fun(subject: ordo.Subject): boolean
local function has(name)
  return function(subject) return subject:has(name) end
end

---@type table<ordo.Need, { words: string, met: fun(subject: ordo.Subject, given: table): any }>
return {
  coverage = { words = "coverage", met = has "coverage" },
  durations = { words = "the tests' durations, from an earlier run", met = has "durations" },
  history = { words = "a history of earlier runs", met = has "history" },
  change = { words = "the change", met = has "change" },
  class_dependencies = {
    words = "the dependencies between its compiled classes", met = has "class_dependencies",
  },
  new_tests = { words = "a list of the new tests", met = has "new_tests" },
  sources = {
    words = "source text, which for an unpublished release comes from the folder ORDO_SOURCES",
    met = has "sources",
  },
  inspection = {
    words = "warnings or metrics",
    met = function(subject, given)
      return given.inspection or subject:has("suspects", "BF") or subject:has("suspects", "DP")
    end,
  },
  proneness = {
    words = "metrics, warnings, earlier faults or the option `scores`",
    met = function(subject, given)
      return given.scores or subject:has "metrics" or subject:has "warnings"
        or subject:has "earlier_faults"
    end,
  },
  kills = {
    words = "the option `kills`: a matrix of tests by mutants, other than those being scored",
    met = function(_, given) return given.kills end,
  },
  faults = {
    words = "the faults",
    met = function(subject, given) return given.faults or subject:has "faults" end,
  },
}
