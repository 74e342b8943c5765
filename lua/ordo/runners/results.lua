---What a session's tests did, set beside its plans.
local lists = require "ordo.util".lists
local run = require "ordo.data".run

local results = {}

---What a runner reports. A test may have several rows.
---@class ordo.RunResults: ordo.Run
---@field flaky? table<integer, true> The rows that passed only when the runner tried them again.
---@field over_budget? table<string, true> The tests that were due after the budget was spent.

---The same with one row for each test, and the verdict "pass", "fail" or "skip".
---@class ordo.TidyResults: ordo.RunResults
---@field flaky table<integer, true>
---@field over_budget table<string, true>
---@field verdict_of table<string, string>

local GRAVITY = { skip = 1, pass = 2, fail = 3 }

---@return ordo.TidyResults
function results.none()
  local empty = run.new() --[[@as ordo.TidyResults]]
  empty.flaky, empty.over_budget, empty.verdict_of = {}, {}, {}
  return empty
end

---The rows come in the runner's own order.
---@param reported ordo.RunResults
---@param plans ordo.Plan[]
---@return ordo.TidyResults
function results.tidy(reported, plans)
  local tidy, seconds_of, is_flaky = results.none(), {}, {}
  local verdict_of, verdicts, durations = tidy.verdict_of, reported.verdicts, reported.durations
  for row, test in ipairs(reported.tests) do
    local verdict, earlier = GRAVITY[verdicts[row]] and verdicts[row] or "fail", verdict_of[test]
    if not earlier or GRAVITY[verdict] > GRAVITY[earlier] then
      verdict_of[test] = verdict
    end
    local seconds, so_far = durations[row] or false, seconds_of[test]
    seconds_of[test] = seconds and so_far and seconds + so_far or seconds or so_far or false
  end
  for row in pairs(reported.flaky or {}) do
    is_flaky[reported.tests[row]] = verdict_of[reported.tests[row]] == "pass"
  end

  local count = 0
  local function take(tests)
    for _, test in ipairs(tests) do
      local seconds = seconds_of[test]
      if seconds ~= nil then
        count, seconds_of[test] = count + 1, nil
        tidy.tests[count], tidy.verdicts[count] = test, verdict_of[test]
        tidy.durations[count], tidy.flaky[count] = seconds, is_flaky[test] or nil
      end
    end
  end
  for _, plan in ipairs(plans) do
    take(plan.listing.tests)
  end
  if next(seconds_of) then
    take(reported.tests)
  end
  tidy.over_budget = reported.over_budget or {}
  return tidy
end

---@param tidy ordo.TidyResults
---@return string[]
function results.failures(tidy)
  local failed = {}
  for row, verdict in ipairs(tidy.verdicts) do
    if verdict == "fail" then
      failed[#failed + 1] = tidy.tests[row]
    end
  end
  return failed
end

---The results of a second session, and of the first for the tests that the second did not reach.
---@param second ordo.TidyResults
---@param first ordo.TidyResults
---@param plans ordo.Plan[]
---@return ordo.TidyResults
function results.overriding(second, first, plans)
  local both = results.none()
  for _, part in ipairs { second, first } do
    for row, test in ipairs(part.tests) do
      if part == second or not second.verdict_of[test] then
        run.add(both, test, part.verdicts[row], part.durations[row])
        both.flaky[#both.tests] = part.flaky[row]
      end
    end
  end
  both.over_budget = first.over_budget
  return results.tidy(both, plans)
end

---The tests that a plan meant to run, of which there is no word. Tests that were skipped or absent
---when they were last due do not count.
---@param plan ordo.Plan
---@param tidy ordo.TidyResults
---@return integer[]
function results.missing(plan, tidy)
  local listing, verdict_of = plan.listing, tidy.verdict_of
  if listing.runs_nothing or listing.is_partial then
    return {}
  end
  local missing = lists.filter(plan.order, function(test)
    return not verdict_of[listing.tests[test]]
  end)
  if not missing[1] then
    return missing
  end
  -- A runner that lists only groups leaves Ordo to guess their tests.
  local group_ran, unlikely = {}, listing.unlikely or {}
  if listing.whole_groups then
    for test, name in ipairs(listing.tests) do
      group_ran[listing.groups[test]] = group_ran[listing.groups[test]] or verdict_of[name]
    end
  end
  local skipped = plan.past:average("skipped", 1)
  return lists.filter(missing, function(test)
    return not (group_ran[listing.groups[test]] or unlikely[test] or skipped[test] == 1
      or tidy.over_budget[listing.tests[test]])
  end)
end

---The tests that every plan left out.
---@param plans ordo.Plan[]
---@return table<string, true>
function results.left_out(plans)
  local left_out = {}
  for _, plan in ipairs(plans) do
    if not plan.is_whole then
      for _, name in ipairs(plan.listing.tests) do
        left_out[name] = true
      end
    end
  end
  if next(left_out) then
    for _, plan in ipairs(plans) do
      for _, test in ipairs(plan.order) do
        left_out[plan.listing.tests[test]] = nil
      end
    end
  end
  return left_out
end

return results
