---Decides which of a runner's tests run, in what order, and whether their coverage is recorded.
local budget = require "ordo.runners.budget"
local constraints = require "ordo.runners.constraints"
local coverage = require "ordo.runners.coverage"
local fail = require "ordo.util".fail
local independence = require "ordo.runners.independence"
local lists = require "ordo.util".lists
local ranking = require "ordo.runners.ranking"
local selection = require "ordo.runners.selection"
local shards = require "ordo.runners.shards"
local stem = require "ordo.primitives".names.stem

local plan = {}

---@class ordo.Plan
---@field listing ordo.Listing
---@field order integer[] The tests to run.
---@field seconds number[] What each test is expected to take.
---@field reordered boolean Whether that is another order than the runner's.
---@field is_whole boolean Whether no test is left out.
---@field coverage boolean Whether the tests are traced.
---@field keeps_coverage? boolean Whether their lines are stored. `--affected` traces on every run,
---and mostly needs no lines.
---@field untraced table<integer, true> The tests whose coverage must not be recorded.
---@field past ordo.History Selected for the tests.
---@field changed ordo.FileChange[] What the tests have not yet been run on.
---@field is_change_known boolean
---@field edited table<string, true> The groups whose own file is part of that change.
---@field recordings ordo.RecordingInUse[]
---@field shard integer[] The tests of the shard.
---@field selected integer[] Those of them that are selected, before a budget took any away.
---@field selected_for? table<integer, string> Why, under `--affected` or `--confidence`.
---@field explain? fun(): string[] Why each test stands where it does.
---@field tests_of_changes fun(): integer[][] For each part of the change, the tests that reach it.

-- A test costs at least this, however quick its own code is.
local LEAST_SECONDS = 1e-4

---@param listing ordo.Listing
---@param tests? integer[] All of them by default.
---@return integer count Without those that are probably no tests.
function plan.count(listing, tests)
  local unlikely = listing.unlikely or {}
  if not next(unlikely) then
    return #(tests or listing.tests)
  end
  return #lists.filter(tests or lists.range(#listing.tests), function(test)
    return not unlikely[test]
  end)
end

---The subject's own expectation, except for a test that is only ever skipped or is no test.
---@param subject ordo.Subject
---@param made ordo.Plan
---@return number[]
local function expected_seconds(subject, made)
  local seconds, unlikely = lists.copy(subject:expected_durations()), made.listing.unlikely or {}
  local skipped = made.past:average("skipped", 1)
  for test = 1, #seconds do
    if seconds[test] < LEAST_SECONDS or skipped[test] == 1 or unlikely[test] then
      seconds[test] = LEAST_SECONDS
    end
  end
  return seconds
end

---@param listing ordo.Listing
---@param changed ordo.FileChange[]
---@return table<string, true>
local function edited_groups(listing, changed)
  if not changed[1] then
    return {}
  end
  local paths = lists.set(lists.map(changed, function(file) return file.path end))
  local stems = lists.set(lists.map(changed, function(file) return stem(file.path) end))
  return lists.set(lists.filter(lists.distinct(listing.groups), function(group)
    return paths[group] or not group:find "/" and stems[stem(group)]
  end))
end

---@param session ordo.Session
---@param made ordo.Plan
---@return integer[][]
local function tests_of_changes(session, made)
  local reaching, cells = {}, ranking.coverage_of_change(session, made)
  if cells then
    local _, units = cells:size()
    -- The last unit stands for the code that has not changed.
    reaching = lists.map(lists.range(units - 1), function(unit) return cells:column(unit) end)
  end
  local members, groups = lists.groups(made.listing.groups, tostring)
  for i, group in ipairs(groups) do
    reaching[#reaching + 1] = made.edited[group] and members[i] or nil
  end
  return reaching
end

---Gives the plan all the tests, the most urgent first.
---@param session ordo.Session
---@param made ordo.Plan
---@param subject ordo.Subject
---@param levels string[][]
---@return boolean is_together Whether the groups of each level stand together already.
local function rank(session, made, subject, levels)
  local options, order = session.options, nil
  if options.order then
    made.order, made.explain = ranking.by_file(made.listing, options.order)
    return false
  end
  local is_reversed = independence.wants_reversal(session, made)
  if is_reversed and session.purpose == "order" then
    for place = 1, #made.order do
      made.order[place] = #made.order + 1 - place
    end
    return false
  elseif is_reversed then
    session:note("while nothing has changed, the next run goes in reverse instead, to learn which "
      .. "tests pass without those before them")
  end
  -- A budget chooses single tests, so their groups are brought together only afterwards.
  if options.technique or lists.sum(made.past:latest "ran") > 0 then
    order, made.explain = ranking.by_technique(session, subject, options.budget and {} or levels)
  end
  made.order = order or made.order
  return not options.budget
end

---@param session ordo.Session
---@param made ordo.Plan
---@return boolean
local function wants_coverage(session, made)
  local options, listing = session.options, made.listing
  if listing.keeps_order and not session.affected then
    return false
  elseif options.coverage ~= nil then
    return options.coverage
  end
  -- Tracing slows tests, which a budget has no time for, and an order that is set has no use for.
  return not (options.budget or options.order)
    and coverage.is_wanted(made.recordings, plan.count(listing), session:known().now, made.changed)
end

---@param order integer[]
---@return boolean
local function is_rising(order)
  for i = 2, #order do
    if order[i] < order[i - 1] then
      return false
    end
  end
  return true
end

---@param session ordo.Session
---@param made ordo.Plan
---@param subject ordo.Subject
local function select_and_order(session, made, subject)
  local options, listing, suite = session.options, made.listing, session.suite
  if listing.indivisible and session:must_leave_out() then
    fail("no test can be left out, since %s", listing.indivisible)
  elseif listing.keeps_order then
    session:note("the tests keep %s's order, since %s", session.runner.name, listing.keeps_order)
  end
  -- A shard takes whole files and classes, even under `--mix`.
  local bundles = options.shard and constraints.bundles(listing, true)
  constraints.pin(listing, lists.set(suite:tests_with "pinned"),
    lists.set(suite:tests_with "pinned_exactly"))
  local levels = constraints.levels(listing, options.mix and session.runner.can_mix)
  local is_together = true
  if not listing.keeps_order or options.budget then
    is_together = rank(session, made, subject, levels)
  end
  local is_ranked = made.explain ~= nil or not is_rising(made.order)
  if bundles then
    shards.narrow(session, made, bundles)
  end
  made.shard = made.order
  if not listing.indivisible then
    selection.narrow(session, made, subject)
  end
  made.selected = made.order
  if options.budget then
    budget.narrow(session, made)
  end
  if listing.keeps_order then
    made.order = lists.sorted_keys(lists.set(made.order))
  elseif is_ranked then
    made.order = constraints.arrange(listing, made.order, is_together and {} or levels)
  end
end

---@param session ordo.Session
---@param listing ordo.Listing
---@return ordo.Plan
function plan.make(session, listing)
  local known, tests = session:known(), listing.tests
  local made = {
    listing = listing, order = lists.range(#tests), past = known.history:select(tests),
    untraced = {}, recordings = coverage.newest(session.suite, tests),
  }
  made.changed, made.is_change_known = known:untested_changes(made.past)
  made.edited = edited_groups(listing, made.changed)
  if known.base then
    made.changed = known:changes_since_base()
  end
  made.tests_of_changes = function() return tests_of_changes(session, made) end
  made.seconds, made.shard, made.selected = {}, made.order, made.order
  if tests[1] then
    local subject = ranking.subject(session, made)
    made.seconds = expected_seconds(subject, made)
    select_and_order(session, made, subject)
  end
  made.is_whole = #made.order == #tests
  made.reordered = not is_rising(made.order) or listing.is_partial == true and made.order[1] ~= nil

  local can_trace =
    session.runner.coverage ~= nil and session.is_stored and not listing.runs_nothing
  made.keeps_coverage = can_trace and wants_coverage(session, made)
  made.coverage = made.keeps_coverage or can_trace and session.affected ~= nil
  if made.coverage then
    local is_untraced = lists.set(session.suite:tests_with "untraced")
    for test, name in ipairs(tests) do
      made.untraced[test] = is_untraced[name]
    end
  end
  return made
end

---The plan of a session that repeats tests of the first, untraced and in the runner's order.
---@param listing ordo.Listing
---@param is_selected fun(test: string): boolean
---@param first ordo.Session
---@return ordo.Plan
function plan.repeated(listing, is_selected, first)
  local is_new_module = listing.module and not lists.filter(first.plans, function(earlier)
    return earlier.listing.module == listing.module
  end)[1]
  if is_new_module and (first:must_be_obeyed() or first:selects()) then
    -- The first session failed before this module, so its shard and budget are yet to be chosen.
    local made = first:plan(listing)
    table.sort(made.order)
    made.reordered, made.coverage = false, false
    return made
  end
  local tests, seconds_of = listing.tests, {}
  for _, earlier in ipairs(first.plans) do
    for test, name in ipairs(earlier.listing.tests) do
      seconds_of[name] = earlier.seconds[test]
    end
  end
  local order =
    lists.filter(lists.range(#tests), function(test) return is_selected(tests[test]) end)
  ---@type table
  local made = {
    listing = listing, order = order, is_whole = #order == #tests, reordered = false,
    coverage = false, untraced = {},
    seconds = lists.map(tests, function(name) return seconds_of[name] or LEAST_SECONDS end),
  }
  return made
end

return plan
