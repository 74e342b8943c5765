---Fault-exposing potential: a test's chance of exposing a fault in a statement is taken to be the
---share of that statement's mutants that it kills.
local core = require "ordo.core.techniques"
local matrix = require "ordo.data".matrix
local paths = require "ordo.order".paths

---A mutant's name starts with its statement's.
---@param mutant string
---@return string
local function statement_of(mutant)
  return mutant:match "^[^ ]*"
end

---@param decay number How much of a statement's doubt a sure exposure would remove.
---@return fun(subject: ordo.Subject, given: table): ordo.Order
local function by_potential(decay)
  return function(subject, given)
    local kills = matrix.names(given.kills) and given.kills:align(subject:tests()) or given.kills
    local potentials = paths.through(kills, statement_of)
    return core.greedy(potentials.matrix,
      paths.as_shares(potentials, { decay = decay, reset = true, ties = given.ties })):list()
  end
end

---@type ordo.TechniqueFields[]
return {
  {
    name = "fep-total",
    summary = "tests with the most fault-exposing potential, judged by other mutants, go first",
    needs = { "kills" },
    options = { kills = "matrix" },
    order = by_potential(0),
  },
  {
    name = "fep-additional",
    summary = "the test that adds the most confidence, judged by other mutants, goes next",
    needs = { "kills" },
    options = { kills = "matrix" },
    order = by_potential(1),
  },
}
