---Accounts for the tests that did not run: says what a shard or a budget left out, and refuses a
---run that did not keep to them.
local budget = require "ordo.runners.budget"
local count = require "ordo.runners.plan".count
local lists = require "ordo.util".lists
local results = require "ordo.runners.results"
local run = require "ordo.data".run
local say = require "ordo.util".say
local some_of = require "ordo.runners.confirm".some_of
local text = require "ordo.util".text

local omissions = {}

---@param heading string
---@param tests string[]
local function name_all(heading, tests)
  if tests[1] then
    say.warning("the budget left out %s:\n  %s", heading, table.concat(tests, "\n  "))
  end
end

---@param session ordo.Session
local function tell_of_selection(session)
  local unlisted = session.affected and #session.affected:unlisted_tests() or 0
  local all, selected = unlisted, 0
  for _, plan in ipairs(session.plans) do
    all = all + count(plan.listing, plan.shard)
    selected = selected + count(plan.listing, plan.selected)
  end
  local confidence = session.options.confidence
  say.note("%s of %s left out, as %s", text.grouped(all - selected), text.count(all, "test"),
    confidence and ("unlikely to fail at a confidence of %g"):format(confidence) or "not affected")
end

---Tells the user how many tests a selection, a shard or a budget left out.
---@param session ordo.Session
---@param over_budget table<string, true> The tests that were planned, and came too late.
function omissions.tell(session, over_budget)
  if session:selects() then
    tell_of_selection(session)
  end
  if not session:must_leave_out() then
    return
  end
  local options = session.options
  local listed, in_shard, selected, dropped = 0, 0, 0, 0
  for _, plan in ipairs(session.plans) do
    local listing, is_planned = plan.listing, lists.set(plan.order)
    local left_out = lists.filter(plan.selected, function(test)
      return not is_planned[test] or over_budget[listing.tests[test]]
    end)
    listed = listed + count(listing)
    in_shard = in_shard + count(listing, plan.shard)
    selected = selected + count(listing, plan.selected)
    dropped = dropped + count(listing, left_out)
    if left_out[1] then
      local failing, only_of_change = budget.important(plan, left_out)
      name_all("tests that failed when they last ran", failing)
      name_all("the only tests that reach some of the changed code", only_of_change)
    end
  end
  if options.shard then
    say.note("shard %d/%d has %s of %s", options.shard.number, options.shard.of,
      text.grouped(in_shard), text.count(listed, "test"))
  end
  if options.budget then
    say.note("%s of %s did not run within the budget of %g s", text.grouped(dropped),
      text.count(selected, "test"), options.budget)
  end
end

---The tests that were planned to run, and of which the runner has reported nothing.
---@param session ordo.Session
---@param tidy ordo.TidyResults
---@return string[]
function omissions.missing(session, tidy)
  local missing = {}
  for _, plan in ipairs(session.plans) do
    for _, test in ipairs(results.missing(plan, tidy)) do
      missing[#missing + 1] = plan.listing.tests[test]
    end
  end
  return missing
end

---@param missing string[]
---@param tidy ordo.TidyResults
---@param plans ordo.Plan[]
---@return ordo.TidyResults with_missing In which they count as skipped.
function omissions.as_skipped(missing, tidy, plans)
  if not missing[1] then
    return tidy
  end
  local skipped = results.none()
  for _, test in ipairs(missing) do
    run.add(skipped, test, "skip")
  end
  return results.overriding(skipped, tidy, plans)
end

---Checks that the runner ran the tests of the shard or the budget, and no others.
---@param session ordo.Session
---@param settled ordo.Settled
---@param missing string[] The tests that a run which passed should have had.
---@return string? problem Why the run is not the shard, or not within the budget.
function omissions.breach(session, settled, missing)
  local runner = session.runner
  if not session.plans[1] and not session:is_empty() then
    local cause = runner.silence or "the runner listed none"
    return settled.ending.code == 0 and "no test was left out, since " .. cause or nil
  end
  local left_out = results.left_out(session.plans)
  local intruders = lists.filter(settled.results.tests, function(test)
    return left_out[test] and settled.results.verdict_of[test] ~= "skip"
  end)
  if intruders[1] then
    return ("%s ran tests that were left out: %s"):format(runner.name, some_of(intruders))
  elseif missing[1] then
    return ("%s did not run %s"):format(runner.name, some_of(missing))
  elseif session.options.budget and session:is_empty() and not session.options.shard
    and not session:selects() then
    return ("no test fits the budget of %g s; give a larger one"):format(session.options.budget)
  end
end

return omissions
