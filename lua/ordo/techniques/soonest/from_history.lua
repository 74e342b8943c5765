---The signals that come from the tests' earlier results.
local memory = require "ordo.techniques.soonest.memory"
local ordo = require "ordo.primitives"
local shares = require "ordo.techniques.soonest.shares"

local power = shares.power

-- The builds in which tests broke fade by so much each, and so many of them count.
local BREAK_DECAY, BREAKS_KEPT = 0.9, 30

-- A test's failures fade by so much with each of its runs, so they never sum to more than 20.
local FAILURE_DECAY, MOST_FAILURES = 0.95, 20

---Of the tests that broke together, only the quickest has to run to show that they did.
---@param clues ordo.Clues
---@return ordo.Vector? shares
local function quickest_to_show_breaks(clues)
  local breaks, weights, broke_in = clues.memory.breaks, {}, {}
  for age = 1, math.min(#breaks, BREAKS_KEPT) do
    weights[age] = power(BREAK_DECAY, age)
    for _, name in ipairs(breaks[#breaks + 1 - age]) do
      broke_in[name] = broke_in[name] or {}
      table.insert(broke_in[name], age)
    end
  end
  local tests, broken, rows = clues.suite.tests, {}, {}
  for test = 1, #tests do
    if broke_in[tests[test]] then
      table.insert(broken, test)
      table.insert(rows, broke_in[tests[test]])
    end
  end
  if not broken[1] then
    return nil
  end
  local gains = shares.gains_of_quickest_cover(ordo.matrix(rows, { units = #weights }), weights,
    clues.costs[broken])
  return shares.exactly(ordo.zeros(#tests):put_(broken, gains))
end

---@param signals ordo.Signals
---@param clues ordo.Clues
return function(signals, clues)
  local history, tests, records = clues.subject:history(), clues.suite.tests, clues.memory.tests
  local runs = history:sum "ran"
  local failing, breaking, broke = ordo.zeros(#tests), ordo.zeros(#tests), ordo.zeros(#tests)
  for test = 1, #tests do
    local record = records[tests[test]]
    if record then
      local runs_since = runs[test] - record.runs
      failing[test] = record.failing * power(memory.FAILING_DECAY, runs_since)
      breaking[test] = record.breaking * power(memory.BREAKING_DECAY, runs_since)
      broke[test] = record.broke
    end
  end
  signals.failing = shares.at_most(failing)
  signals.broke_lately = shares.at_most(breaking)
  signals.broke = shares.at_most(broke)
  signals.failed = shares.at_most(ordo.vector(history:sum("failed", FAILURE_DECAY)), MOST_FAILURES)
  signals.stands_for = quickest_to_show_breaks(clues)

  local last_run = ordo.vector(history:latest "ran")
  signals.young = shares.at_most(clues.prior / (ordo.vector(runs) + 1))
  signals.missed = shares.at_most(clues.prior * (last_run:gt(0) & last_run:lt(#history)))
end
