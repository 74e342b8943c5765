---Finds the verdicts that Ordo's order or its tracing may have caused, and says what it takes to
---settle them.
---
---Such a verdict is a doubt. One way to settle it is to run all the tests again in the runner's own
---order. The quicker way is a recheck, which runs only the test and a few of those before it.
local lists = require "ordo.util".lists
local results = require "ordo.runners.results"
local selection = require "ordo.runners.selection"

local doubts = {}

---@class ordo.Doubt
---@field name string
---@field verdict? string Nil for a test that should have run and did not.
---@field plan? ordo.Plan Nil for a test that the runner did not list.
---@field test? integer Its number in the listing.
---@field is_displaced boolean Whether other tests ran before it than in the runner's order.

-- A recheck repeats the tests just before a doubtful one, for this long or for this share of the
-- time that all the tests before it take.
local RECHECK_SECONDS, RECHECK_SHARE = 0.1, 0.02
-- A suite that takes less than this is run again in full, which is hardly slower.
local QUICK_SUITE_SECONDS = 0.25
-- A runner spends about this long on a test, beside the test's own time.
local OVERHEAD_SECONDS = 0.001

---The first place from which a plan's order is not the runner's.
---@param plan ordo.Plan
---@return number place Infinite if there is none.
local function first_displaced(plan)
  local listing = plan.listing
  if not plan.reordered then
    return math.huge
  elseif listing.is_partial or listing.whole_groups or (listing.workers or 1) > 1 then
    -- The listing only approximates the order in which such a runner would run the tests.
    return 1
  end
  -- Tests are numbered in the runner's order, so a test is out of place if a lower number follows.
  local order, earliest_after, place = plan.order, math.huge, 1
  for at = #order, 1, -1 do
    if order[at] > earliest_after then
      place = at
    else
      earliest_after = order[at]
    end
  end
  return place
end

---A test is displaced if other tests run before it than would in the runner's order.
---@param plan ordo.Plan
---@return fun(test: integer): boolean is_displaced
function doubts.displaced(plan)
  local from, place_of = first_displaced(plan), nil
  return function(test)
    place_of = place_of or lists.positions(plan.order)
    return (place_of[test] or 0) >= from or selection.left_out_before(plan, test)[1] ~= nil
  end
end

---A failure is in doubt, and so is any other verdict that may hide one: a pass after a failure,
---and a skip after a run.
---@param suite ordo.StoredSuite
---@param plan ordo.Plan
---@param verdict_of table<string, string>
---@param found ordo.Doubt[] Gets them.
local function add_doubts_of_plan(suite, plan, verdict_of, found)
  local is_displaced = doubts.displaced(plan)
  local failed, skipped = plan.past:average("failed", 1), plan.past:average("skipped", 1)
  for test, name in ipairs(plan.listing.tests) do
    local verdict = verdict_of[name]
    local is_newly_skipped = verdict == "skip" and skipped[test] == 0
    -- If the test failed with no test before it, then no order was to blame, and it has been fixed.
    local is_newly_passing = verdict == "pass" and failed[test] == 1
      and not suite:has_trait(name, "failed_first")
    local is_news = verdict == "fail" or is_newly_skipped or is_newly_passing
    local is_traced = plan.coverage and not plan.untraced[test]
    if is_news and (is_displaced(test) or is_traced) then
      found[#found + 1] = {
        name = name, verdict = verdict, plan = plan, test = test, is_displaced = is_displaced(test),
      }
    end
  end
end

---The failures of tests that the runner never listed. Nothing is known of where they ran.
---@param plans ordo.Plan[]
---@param failures string[]
---@return ordo.Doubt[]
local function unlisted_failures(plans, failures)
  local is_listed = {}
  for _, plan in ipairs(plans) do
    for _, name in ipairs(plan.listing.tests) do
      is_listed[name] = true
    end
  end
  local unlisted = lists.filter(failures, function(name) return not is_listed[name] end)
  return lists.map(unlisted, function(name)
    return { name = name, verdict = "fail", is_displaced = true }
  end)
end

---@param session ordo.Session
---@param ending ordo.Ending
---@param tidy ordo.TidyResults
---@return ordo.Doubt[] found
---@return boolean is_ending_in_doubt Whether the command failed, though no test is known to have.
function doubts.find(session, ending, tidy)
  local found, altered = {}, session:altered_plans()
  if #altered == 0 then
    return found, false
  end
  for _, plan in ipairs(altered) do
    add_doubts_of_plan(session.suite, plan, tidy.verdict_of, found)
    if ending.code == 0 then
      for _, test in ipairs(results.missing(plan, tidy)) do
        found[#found + 1] = { name = plan.listing.tests[test], is_displaced = plan.reordered }
      end
    end
  end
  local failures = results.failures(tidy)
  if #failures > 0 then
    lists.extend(found, unlisted_failures(session.plans, failures))
  end
  return found, ending.code ~= 0 and #failures == 0
end

---Whether the same verdict in a recheck would settle a doubt. For a failure it does if the test is
---known not to need the earlier tests that a recheck leaves out. For a pass it does if the test
---failed in a recheck before, since then a recheck is known to show its failure.
---@param suite ordo.StoredSuite
---@param doubt ordo.Doubt
---@return boolean
local function can_be_rechecked(suite, doubt)
  local plan, name = doubt.plan, doubt.name
  if not plan or not plan.listing.can_recheck or suite:has_trait(name, "pinned") then
    return false
  elseif doubt.verdict == "pass" then
    return suite:has_trait(name, "failed_recheck")
  elseif not doubt.is_displaced then
    return true
  end
  local may_be_edited = not plan.is_change_known or plan.edited[plan.listing.groups[doubt.test]]
  return not may_be_edited and suite:has_trait(name, "independent")
end

---A plan's tests in the runner's order, with the times at which they are expected to end.
---@class ordo.Timeline
---@field order integer[]
---@field place_of table<integer, integer>
---@field end_of number[] By place, in seconds. Place 0 is the start.

---@param plan ordo.Plan
---@return ordo.Timeline
local function timeline_of(plan)
  local order, end_of = lists.sorted_keys(lists.set(plan.order)), { [0] = 0 }
  for place, test in ipairs(order) do
    end_of[place] = end_of[place - 1] + plan.seconds[test] + OVERHEAD_SECONDS
  end
  return { order = order, place_of = lists.positions(order), end_of = end_of }
end

---The places of the tests that the recheck of one test runs.
---@param timeline ordo.Timeline
---@param test integer
---@param chains table<integer, string>
---@return integer[]
local function places_to_recheck(timeline, test, chains)
  local own_place, places = timeline.place_of[test] or 0, {}
  local own_start = timeline.end_of[own_place - 1] or 0
  local earliest_start = own_start - math.max(RECHECK_SECONDS, own_start * RECHECK_SHARE)
  for place = own_place, 1, -1 do
    local is_near = timeline.end_of[place - 1] >= earliest_start
    if not is_near and not chains[test] then
      break
    elseif is_near or chains[timeline.order[place]] == chains[test] then
      table.insert(places, place)
    end
  end
  return places
end

---The tests to run again in a recheck: each doubtful one, its chain, and those just before it in
---the runner's order. The last are for a test that needs any one of many others to run first,
---which a run in reverse does not show.
---@param session ordo.Session
---@param found ordo.Doubt[]
---@return table<string, true>? tests Nil if only a full run can settle the doubts, or is as quick.
function doubts.recheck(session, found)
  local chosen, timelines = {}, {}
  local recheck_seconds, full_seconds = 0, 0
  for _, doubt in ipairs(found) do
    if not can_be_rechecked(session.suite, doubt) then
      return nil
    end
    local plan = doubt.plan --[[@as ordo.Plan]]
    if not timelines[plan] then
      timelines[plan] = timeline_of(plan)
      full_seconds = full_seconds + timelines[plan].end_of[#plan.order]
    end
    local timeline = timelines[plan]
    for _, place in ipairs(places_to_recheck(timeline, doubt.test, plan.listing.chains or {})) do
      local name = plan.listing.tests[timeline.order[place]]
      if not chosen[name] then
        chosen[name] = true
        recheck_seconds = recheck_seconds + timeline.end_of[place] - timeline.end_of[place - 1]
      end
    end
  end
  local saves_time = full_seconds > QUICK_SUITE_SECONDS and recheck_seconds < full_seconds / 2
  return saves_time and chosen or nil
end

return doubts
