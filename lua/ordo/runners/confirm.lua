---Settles a run's verdict. Where Ordo's order or tracing may have caused it, the tests run again,
---untraced and in the runner's own order, and that run has the last word.
local doubts = require "ordo.runners.doubts"
local lists = require "ordo.util".lists
local results = require "ordo.runners.results"
local say = require "ordo.util".say
local selection = require "ordo.runners.selection"
local text = require "ordo.util".text

local confirm = {}

---@class ordo.Settled
---@field ending ordo.Ending
---@field results ordo.TidyResults
---@field first_results ordo.TidyResults Those in Ordo's order.
---@field traits table<ordo.Trait, string[]> What has been learnt, and of which tests.

local SHOWN_TESTS = 3

---Names the first few tests for a message, as in "a, b, c and 4 more".
---@param tests string[]
---@return string
function confirm.some_of(tests)
  local shown = lists.first(tests, SHOWN_TESTS)
  if #tests > #shown then
    shown[#shown + 1] = text.grouped(#tests - #shown) .. " more"
  end
  return text.list(shown, "and")
end

---@param found ordo.Doubt[]
---@return string[]
local function names_of(found)
  return lists.distinct(lists.map(found, function(doubt) return doubt.name end))
end

---@param first ordo.Session
---@param found ordo.Doubt[]
---@param tests table<string, true>
---@return boolean agrees Whether every doubtful test had the same verdict again.
local function recheck(first, found, tests)
  local second <close> = first:repeated("recheck", function(name) return tests[name] == true end)
  local _, again = second:execute()
  return not lists.find(found, function(doubt)
    return again.verdict_of[doubt.name] ~= doubt.verdict
  end)
end

---@param first ordo.TidyResults
---@param second ordo.TidyResults
---@return string[] tests Those with a verdict in each, and not the same.
local function changed_verdicts(first, second)
  return lists.filter(second.tests, function(test)
    return first.verdict_of[test] and first.verdict_of[test] ~= second.verdict_of[test]
  end)
end

---How to treat, from now on, the tests whose verdicts the second run changed. Where either the
---order or the tracing may have been the cause, the test is both pinned and left untraced. But
---`--affected` must always run an untraced test, which is too much to pay for one that was flaky
---once, so there a test is at first only pinned.
---@param session ordo.Session
---@param tests string[]
---@return table<ordo.Trait, string[]>
local function constraints_for(session, tests)
  local traits, is_changed = { pinned = {}, pinned_exactly = {}, untraced = {} }, lists.set(tests)
  for _, plan in ipairs(session.plans) do
    local is_displaced = doubts.displaced(plan)
    for test, name in ipairs(plan.listing.tests) do
      if is_changed[name] then
        local is_pinned = session.suite:has_trait(name, "pinned")
        local is_only_pinned = session.affected and not is_pinned
        if is_displaced(test) or is_only_pinned then
          -- If the test is pinned already, then that was not enough.
          table.insert(is_pinned and traits.pinned_exactly or traits.pinned, name)
        end
        if plan.coverage and not is_only_pinned then
          table.insert(traits.untraced, name)
        end
      end
    end
  end
  return traits
end

---@param session ordo.Session
---@param tests string[]
---@param traits table<ordo.Trait, string[]>
local function tell_of_change(session, tests, traits)
  local from_now = {}
  if traits.pinned[1] or traits.pinned_exactly[1] then
    from_now[1] = #tests == 1 and "keeps its place" or "keep their places"
  end
  if traits.untraced[1] then
    from_now[#from_now + 1] = #tests == 1 and "is not traced" or "are not traced"
  end
  local line =
    ("the run above, in %s's own order, is the one that counts"):format(session.runner.name)
  if from_now[1] then
    line = ("%s; from now on %s %s"):format(line, confirm.some_of(tests),
      text.list(from_now, "and"))
  end
  say.note("%s", line)
end

---A test may have failed for want of one that a selection left out, so some of those run after all.
---@param first ordo.Session
---@param found ordo.Doubt[]
---@return table<string, true> tests Those that a confirming run leaves out.
local function still_left_out(first, found)
  if first:confirms_with_every_test() then
    return {}
  end
  local left_out = results.left_out(first.plans)
  for _, doubt in ipairs(found) do
    if doubt.plan then
      for _, test in ipairs(selection.left_out_before(doubt.plan, doubt.test)) do
        left_out[doubt.plan.listing.tests[test]] = nil
      end
    end
  end
  return left_out
end

---Runs all the selected tests again. Its output shows only if it has another verdict.
---@param first ordo.Session
---@param found ordo.Doubt[]
---@param settled ordo.Settled Is brought up to date.
local function run_in_full(first, found, settled)
  local left_out, over_budget = still_left_out(first, found), settled.results.over_budget
  local second <close> = first:repeated("confirm", function(name)
    return not left_out[name] and not over_budget[name]
  end)
  local ending, again = second:execute()
  local changed = changed_verdicts(settled.results, again)
  first.refusal = first.refusal or second.refusal
  if not ending.interrupted then
    if ending.code ~= settled.ending.code or changed[1] then
      settled.traits = constraints_for(first, changed)
      second:show_hidden_output()
      tell_of_change(first, changed, settled.traits)
    end
    settled.results = results.overriding(again, settled.results, first.plans)
  end
  settled.ending = ending
end

---The tests that failed as the very first of their process, where nothing can have disturbed them.
---@param session ordo.Session
---@param settled ordo.Settled
---@return string[]
local function failed_first(session, settled)
  local plan = session.plans[1]
  local name = plan and not plan.listing.is_partial and plan.listing.tests[plan.order[1]]
  local has_failed = settled.first_results.verdict_of[name] == "fail"
    and settled.results.verdict_of[name] == "fail"
  return has_failed and { name } or {}
end

---@param session ordo.Session One that has run in Ordo's order.
---@param ending ordo.Ending
---@param tidy ordo.TidyResults
---@return ordo.Settled
function confirm.settle(session, ending, tidy)
  local settled = { ending = ending, results = tidy, first_results = tidy, traits = {} }
  if ending.interrupted or session.refusal then
    return settled
  end
  -- Without its store Ordo cannot tell which verdicts are in doubt, and so doubts them all.
  local is_known, found, needs_full_run = pcall(doubts.find, session, ending, tidy)
  if not is_known then
    found, needs_full_run = {}, true
  end
  if session.options.verify and session:altered_plans()[1] then
    needs_full_run = true
  end
  if found[1] or needs_full_run then
    say.note("confirming %s in %s's own order%s",
      found[1] and confirm.some_of(names_of(found)) or "the verdict", session.runner.name,
      session:is_traced() and ", without coverage" or "")
    local to_recheck = not needs_full_run and doubts.recheck(session, found)
    if to_recheck and recheck(session, found, to_recheck) then
      settled.traits.failed_recheck = lists.filter(names_of(found), function(name)
        return tidy.verdict_of[name] == "fail"
      end)
    else
      run_in_full(session, found, settled)
    end
  end
  settled.traits.failed_first = failed_first(session, settled)
  return settled
end

return confirm
