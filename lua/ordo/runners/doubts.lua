---Finds the verdicts that Ordo's order or its tracing may have caused, and says what it takes to
---settle them.
local lists = require "ordo.util".lists
local results = require "ordo.runners.results"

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

---@param plan ordo.Plan
---@return fun(test: integer): boolean is_displaced
function doubts.displaced(plan)
  local from, place_of = first_displaced(plan), nil
  return function(test)
    place_of = place_of or lists.positions(plan.order)
    return (place_of[test] or 0) >= from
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
    local is_news = verdict == "fail" or verdict == "skip" and skipped[test] == 0
      or verdict == "pass" and failed[test] == 1 and not suite:has_trait(name, "failed_first")
    if is_news and (is_displaced(test) or plan.coverage and not plan.untraced[test]) then
      found[#found + 1] = {
        name = name, verdict = verdict, plan = plan, test = test, is_displaced = is_displaced(test),
      }
    end
  end
end

---@param session ordo.Session
---@param ending ordo.Ending
---@param tidy ordo.TidyResults
---@return ordo.Doubt[] found
---@return boolean is_ending_in_doubt Whether the command failed, though no test is known to have.
function doubts.find(session, ending, tidy)
  local found, is_listed = {}, {}
  local altered = session:altered_plans()
  for _, plan in ipairs(altered) do
    add_doubts_of_plan(session.suite, plan, tidy.verdict_of, found)
    if ending.code == 0 then
      for _, test in ipairs(results.missing(plan, tidy)) do
        found[#found + 1] = { name = plan.listing.tests[test], is_displaced = plan.reordered }
      end
    end
  end
  local failures = altered[1] and results.failures(tidy) or {}
  if failures[1] then
    for _, plan in ipairs(session.plans) do
      for _, name in ipairs(plan.listing.tests) do
        is_listed[name] = true
      end
    end
    for _, name in ipairs(lists.filter(failures, function(name) return not is_listed[name] end)) do
      found[#found + 1] = { name = name, verdict = "fail", is_displaced = true }
    end
  end
  return found, altered[1] ~= nil and ending.code ~= 0 and not failures[1]
end

---Whether the same verdict after only a few other tests would settle a doubt. A failure must not be
---for want of an earlier test. A pass must be where the test was seen to fail before.
---@param suite ordo.StoredSuite
---@param doubt ordo.Doubt
---@return boolean
local function can_be_rechecked(suite, doubt)
  local plan, name = doubt.plan, doubt.name
  if not plan or not plan.listing.can_recheck or suite:has_trait(name, "pinned") then
    return false
  elseif doubt.verdict == "pass" then
    return suite:has_trait(name, "failed_recheck")
  end
  return not doubt.is_displaced or plan.is_change_known and suite:has_trait(name, "independent")
    and not plan.edited[plan.listing.groups[doubt.test]]
end

---A plan's tests in the runner's order, with the time that they take up to each place.
---@param plan ordo.Plan
---@return { order: integer[], place_of: table<integer, integer>, until_place: number[] }
local function timeline(plan)
  local order, until_place = lists.sorted_keys(lists.set(plan.order)), { [0] = 0 }
  for place, test in ipairs(order) do
    until_place[place] = until_place[place - 1] + plan.seconds[test] + OVERHEAD_SECONDS
  end
  return { order = order, place_of = lists.positions(order), until_place = until_place }
end

---The tests to run again in a recheck: each doubtful one, its chain, and those just before it in
---the runner's order. The last are for a test that needs any one of many others to run first,
---which a run in reverse does not show.
---@param session ordo.Session
---@param found ordo.Doubt[]
---@return table<string, true>? tests Nil if only a full run can settle the doubts, or is as quick.
function doubts.recheck(session, found)
  local chosen, timelines, spent, whole = {}, {}, 0, 0
  for _, doubt in ipairs(found) do
    if not can_be_rechecked(session.suite, doubt) then
      return nil
    end
    local plan = doubt.plan --[[@as ordo.Plan]]
    if not timelines[plan] then
      timelines[plan] = timeline(plan)
      whole = whole + timelines[plan].until_place[#plan.order]
    end
    local line, tests, chains = timelines[plan], plan.listing.tests, plan.listing.chains or {}
    local place = line.place_of[doubt.test] or 0
    local before = line.until_place[place - 1] or 0
    local start = before - math.max(RECHECK_SECONDS, before * RECHECK_SHARE)
    for at = place, 1, -1 do
      local test, is_near = line.order[at], line.until_place[at - 1] >= start
      if not is_near and not chains[doubt.test] then
        break
      elseif (is_near or chains[test] == chains[doubt.test]) and not chosen[tests[test]] then
        chosen[tests[test]], spent = true, spent + line.until_place[at] - line.until_place[at - 1]
      end
    end
  end
  return whole > QUICK_SUITE_SECONDS and spent < whole / 2 and chosen or nil
end

return doubts
