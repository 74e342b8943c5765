---Chooses the tests that fit a budget of time, and says which important ones did not.
local constraints = require "ordo.runners.constraints"
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists

local budget = {}

---Goes through an order, and takes each bundle that still fits. A bundle is a set of tests that can
---only be run or left out together.
---@param order integer[]
---@param bundles string[] The name of each test's bundle.
---@param seconds number[] Each test's expected duration.
---@param allowed number In seconds.
---@return integer[] chosen
---@return number spent
function budget.choose(order, bundles, seconds, allowed)
  local cost, fits, spent = {}, {}, 0
  for _, test in ipairs(order) do
    cost[bundles[test]] = (cost[bundles[test]] or 0) + seconds[test]
  end
  for _, test in ipairs(order) do
    local bundle = bundles[test]
    if fits[bundle] == nil then
      fits[bundle] = spent + cost[bundle] <= allowed
      if fits[bundle] then
        spent = spent + cost[bundle]
      end
    end
  end
  return lists.filter(order, function(test) return fits[bundles[test]] end), spent
end

---Maven asks for a plan for one module at a time. Each module gets a share of what is left of the
---budget: its part of the time that all the remaining modules are expected to take.
---@param session ordo.Session
---@param plan ordo.Plan
---@return number
local function share_of_module(session, plan)
  if not session.seconds_unasked then
    local recorded = session:known().history:average("seconds", 1)
    session.seconds_unasked = lists.sum(lists.filter(recorded, tonumber))
  end
  local asked = lists.sum(plan.seconds)
  local share = asked / math.max(session.seconds_unasked, asked)
  session.seconds_unasked = session.seconds_unasked - asked
  return share
end

---Cuts a plan's order down to the tests that fit the budget.
---@param session ordo.Session
---@param plan ordo.Plan
function budget.narrow(session, plan)
  local listing, workers = plan.listing, plan.listing.workers or 1
  if not session:known().runs[1] then
    if not session.runner.can_stop then
      fail("no durations are recorded, so %s cannot keep to a budget; run once without --budget",
        session.runner.name)
    end
    return
  end
  local allowed = (session.options.budget - session.budget_spent) * workers
  if listing.module then
    allowed = allowed * share_of_module(session, plan)
  end
  local bundles = constraints.bundles(listing, listing.whole_groups == true)
  local chosen, spent = budget.choose(plan.order, bundles, plan.seconds, allowed)
  if plan.order[1] and not chosen[1] and not listing.module then
    fail("no test fits the budget of %g s; give a larger one", session.options.budget)
  end
  plan.order = chosen
  if listing.module then
    session.budget_spent = session.budget_spent + spent / workers
  end
end

---The left-out tests that the user must hear of: those that failed when they last ran, and those
---that reach changed code which no test of this run reaches.
---@param plan ordo.Plan
---@param left_out integer[]
---@return string[] failing
---@return string[] only_of_change Without those that are in `failing`.
function budget.important(plan, left_out)
  local tests, is_left_out = plan.listing.tests, lists.set(left_out)
  local last_failed = plan.past:average("failed", 1)
  local failing = lists.filter(left_out, function(test) return last_failed[test] == 1 end)
  local is_only = {}
  for _, reaching in ipairs(plan.tests_of_changes()) do
    local one_that_runs = lists.find(reaching, function(test) return not is_left_out[test] end)
    if not one_that_runs then
      for _, test in ipairs(reaching) do
        if last_failed[test] ~= 1 then
          is_only[test] = true
        end
      end
    end
  end
  return lists.pick(tests, failing), lists.pick(tests, lists.sorted_keys(is_only))
end

return budget
