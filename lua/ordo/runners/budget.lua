---Chooses the tests that fit a budget of time, and says which important ones did not.
local constraints = require "ordo.runners.constraints"
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists

local budget = {}

---Takes each bundle that still fits, the most urgent first.
---@param order integer[]
---@param bundles string[]
---@param seconds number[]
---@param allowed number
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
      spent = spent + (fits[bundle] and cost[bundle] or 0)
    end
  end
  return lists.filter(order, function(test) return fits[bundles[test]] end), spent
end

---A runner that asks module by module gets for each its share of what is left of the budget.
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

---@param session ordo.Session
---@param plan ordo.Plan
function budget.narrow(session, plan)
  local listing, workers = plan.listing, plan.listing.workers or 1
  if not session:known().runs[1] then
    return session.runner.can_stop or fail("no durations are recorded, so %s cannot keep to a "
      .. "budget; run once without --budget", session.runner.name)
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
---@return string[] only_of_change
function budget.important(plan, left_out)
  local tests, is_left_out = plan.listing.tests, lists.set(left_out)
  local last_failed = plan.past:average("failed", 1)
  local failing = lists.filter(left_out, function(test) return last_failed[test] == 1 end)
  local is_only = {}
  for _, reaching in ipairs(plan.tests_of_changes()) do
    if #lists.filter(reaching, function(test) return is_left_out[test] end) == #reaching then
      for _, test in ipairs(reaching) do
        is_only[test] = last_failed[test] ~= 1 or nil
      end
    end
  end
  return lists.pick(tests, failing), lists.pick(tests, lists.sorted_keys(is_only))
end

return budget
