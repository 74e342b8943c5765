---CTest's tests in the order in which it starts them, with the orders that the project declares.
local lists = require "ordo.util".lists
local property = require "ordo.runners.tools.ctest.project".property

local listing = {}

local FIXTURE_PROPERTIES = { "FIXTURES_SETUP", "FIXTURES_CLEANUP", "FIXTURES_REQUIRED" }

---A test's name as it comes back from a report. Tests that share one count as one test.
---@param name string
---@return string
function listing.name(name)
  return (name:gsub("%c", " "):gsub("^ +", ""):gsub(" +$", ""))
end

---A chain is a set of tests that DEPENDS or a fixture joins, directly or through other tests.
---@param tests table[]
---@return table<string, string> chain_of The name of the chain, for each test that is in one.
local function find_chains(tests)
  local joined_to, is_joined = {}, {}
  local function leader(name)
    while joined_to[name] do
      name = joined_to[name]
    end
    return name
  end
  local function join(name, other)
    is_joined[name], is_joined[other] = true, true
    if leader(name) ~= leader(other) then
      joined_to[leader(name)] = leader(other)
    end
  end
  for _, test in ipairs(tests) do
    for _, other in ipairs(property(test, "DEPENDS") or {}) do
      join(listing.name(test.name), listing.name(other))
    end
    for _, kind in ipairs(FIXTURE_PROPERTIES) do
      for _, fixture in ipairs(property(test, kind) or {}) do
        -- The tab keeps a fixture apart from a test of the same name.
        join(listing.name(test.name), "\t" .. fixture)
      end
    end
  end
  local chain_of = {}
  for name in pairs(is_joined) do
    chain_of[name] = leader(name)
  end
  return chain_of
end

---CTest lists tests as they are declared. It starts them by falling COST, each after those that it
---depends on. Tests of equal cost form a phase, so a declared cost keeps its effect.
---@param tests table[]
---@return string[] names
---@return integer[] phases
local function in_starting_order(tests)
  local first_named, costs = {}, {}
  for i, test in ipairs(tests) do
    first_named[test.name] = first_named[test.name] or test
    costs[i] = property(test, "COST") or 0
  end
  local by_cost = lists.range(#tests)
  table.sort(by_cost, function(left, right)
    return costs[left] > costs[right] or costs[left] == costs[right] and left < right
  end)

  local names, phases, is_placed, phase = {}, {}, {}, 0
  local function place(test)
    local name = listing.name(test.name)
    if is_placed[name] then
      return
    end
    is_placed[name] = true
    for _, other in ipairs(property(test, "DEPENDS") or {}) do
      if first_named[other] then
        place(first_named[other])
      end
    end
    names[#names + 1], phases[#phases + 1] = name, phase
  end
  for rank, i in ipairs(by_cost) do
    if costs[i] ~= costs[by_cost[rank - 1]] then
      phase = phase + 1
    end
    place(tests[i])
  end
  return names, phases
end

---@param tests table[] As CTest's JSON has them.
---@return ordo.Listing
function listing.of(tests)
  local names, phases = in_starting_order(tests)
  local chain_of, chains = find_chains(tests), {}
  for test, name in ipairs(names) do
    chains[test] = chain_of[name]
  end
  return { tests = names, groups = names, phases = phases, chains = chains }
end

return listing
