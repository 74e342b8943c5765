---Learns which tests pass without those that the runner puts before them. When such a test fails,
---it is not for want of something that they set up, so its failure is cheap to confirm.
local lists = require "ordo.util".lists

local independence = {}

-- The share of the tests of which this may be unknown without it mattering.
local STRAGGLERS = 0.1

---One run in reverse shows it for every test. It is made when the order has nothing else to go by:
---no file has changed, and no test is new or failing.
---@param session ordo.Session
---@param plan ordo.Plan
---@return boolean
function independence.wants_reversal(session, plan)
  local options, tests = session.options, plan.listing.tests
  if options.technique or session:must_leave_out() or session:selects()
    or not plan.listing.can_recheck
    or not session.is_stored or plan.changed[1] or not plan.is_change_known then
    return false
  end
  local is_independent, unknown = lists.set(session.suite:tests_with "independent"), 0
  local skipped, failed = plan.past:average("skipped", 1), plan.past:average("failed", 1)
  local unlikely = plan.listing.unlikely or {}
  for test, name in ipairs(tests) do
    if failed[test] == 1 or not skipped[test] and not unlikely[test] then
      return false
    elseif skipped[test] == 0 and not is_independent[name] then
      unknown = unknown + 1
    end
  end
  return unknown > #tests * STRAGGLERS
end

---The tests that a plan puts before all that the runner puts before them. Tests of an earlier phase
---or of the same chain do not count, since those always come first.
---@param plan ordo.Plan
---@return integer[]
function independence.moved_ahead(plan)
  local phases, chains, ahead = plan.listing.phases or {}, plan.listing.chains or {}, {}
  local earliest, earliest_before_chain, previous = math.huge, math.huge, nil
  for _, test in ipairs(plan.order) do
    if phases[test] ~= phases[previous] then
      earliest, earliest_before_chain = math.huge, math.huge
    elseif not chains[test] or chains[test] ~= chains[previous] then
      earliest_before_chain = earliest
    end
    if test < earliest_before_chain then
      ahead[#ahead + 1] = test
    end
    earliest, previous = test < earliest and test or earliest, test
  end
  return ahead
end

---Stores what a run has shown, and forgets what was known of the tests that have been edited.
---@param suite ordo.StoredSuite
---@param plan ordo.Plan
---@param verdict_of table<string, string>
function independence.learn(suite, plan, verdict_of)
  local listing = plan.listing
  if next(plan.edited) then
    local edited = lists.filter(lists.range(#listing.tests), function(test)
      return plan.edited[listing.groups[test]]
    end)
    suite:remove_trait(lists.pick(listing.tests, edited), "independent")
  end
  if listing.can_recheck and not listing.keeps_order then
    suite:add_trait(lists.filter(lists.pick(listing.tests, independence.moved_ahead(plan)),
      function(name) return verdict_of[name] == "pass" end), "independent")
  end
end

return independence
