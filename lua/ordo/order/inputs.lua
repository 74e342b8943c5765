---What techniques take from a subject.
local core = require "ordo.core.matrix"
local matrix = require "ordo.data".matrix

local inputs = {}

---@param subject ordo.Subject
---@param given ordo.TechniqueOptions
---@return ordo.Matrix
function inputs.coverage(subject, given)
  return subject:coverage { source = given.source, unit = given.unit, release = given.release }
end

---Makes `compute` remember its result for as long as its first argument lives.
---@generic F: function
---@param compute F
---@return F
function inputs.remembered(compute)
  local results = setmetatable({}, { __mode = "k" })
  return function(key, ...)
    results[key] = results[key] or { compute(key, ...) }
    return results[key][1]
  end
end

---A matrix with the subject's tests and no units, which gives an order its names.
---@type fun(subject: ordo.Subject): ordo.Matrix
inputs.suite = inputs.remembered(function(subject)
  local tests = subject:tests()
  return matrix.label(core.builder():finish(#tests), { tests = tests })
end)

---@param name string
---@return fun(subject: ordo.Subject): boolean
local function has(name)
  return function(subject) return subject:has(name) end
end

---@type table<ordo.Need, { words: string, met: fun(subject: ordo.Subject, given: table): any }>
inputs.NEEDS = {
  coverage = { words = "coverage", met = has "coverage" },
  durations = { words = "the tests' durations, from an earlier run", met = has "durations" },
  history = { words = "a history of earlier runs", met = has "history" },
  change = { words = "the change", met = has "change" },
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

return inputs
