---Fault-exposing potential: a test's chance of exposing a fault in a statement is taken to be the
---share of that statement's mutants that it kills.
local ordo = require "ordo.primitives"

---A mutant's name starts with its statement's.
---@param mutant string
---@return string
local function statement_of(mutant)
  return mutant:match "^[^ ]*"
end

---@param subject ordo.Subject
---@param kills ordo.Matrix
---@return ordo.Paths potential The share of each statement's mutants that each test kills.
local function potential_of(subject, kills)
  -- A matrix without names calls its tests "1", "2" and so on, and joins by position.
  local tests = kills:tests()
  local has_names = table.concat(tests, " ") ~= table.concat(ordo.lists.range(#tests), " ")
  return (has_names and kills:align(subject:tests()) or kills):paths(statement_of)
end

---@type ordo.Explain
local function explain(subject, given)
  local potential = potential_of(subject, given.kills)
  return ordo.reasons.format("kills other mutants of %d of the statements, for a potential of %.3g",
    potential.matrix:row_counts(), potential.matrix:row_sums(potential.share))
end

---@param decay number How much of a statement's doubt a sure exposure would remove.
---@return fun(subject: ordo.Subject, given: table): integer[]
local function by_potential(decay)
  return function(subject, given)
    local potential = potential_of(subject, given.kills)
    return ordo.greedy(potential, { decay = decay, ties = given.ties }):list()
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
    explain = explain,
  },
  {
    name = "fep-additional",
    summary = "the test that adds the most confidence, judged by other mutants, goes next",
    needs = { "kills" },
    options = { kills = "matrix" },
    order = by_potential(1),
    explain = explain,
  },
}
