---Decides which of a runner's tests run, and in what order.
local constraints = require "ordo.runners.constraints"
local evidence = require "ordo.runners.evidence"
local lists = require "ordo.util".lists
local selection = require "ordo.runners.selection"
local subject = require "ordo.subject".subject
local techniques = require "ordo.techniques"

local plan = {}

---@class ordo.Plan
---@field question ordo.Question
---@field order integer[] The tests to run.
---@field seconds number[] What each test is expected to take.
---@field changed string[]
---@field over_budget integer How many tests of the shard the budget leaves out.
---@field reordered boolean
---@field coverage boolean Whether to record it.
---@field explain? fun(): (string[]?) Why each test stands where it does.

-- A test costs at least this, however quick its own code is.
local LEAST_SECONDS = 1e-4

---@param question ordo.Question
---@param tests? integer[] All of them by default.
---@return integer
function plan.count(question, tests)
  local count, unlikely = 0, question.unlikely or {}
  for i = 1, #(tests or question.tests) do
    count = count + (unlikely[tests and tests[i] or i] and 0 or 1)
  end
  return count
end

---@param past ordo.History
---@return number[] seconds A new test gets the mean of the others, and one that is only ever
---skipped takes no time.
---@return integer known
local function expected_seconds(past)
  local seconds, sum, known = past:average("seconds", 0.5), 0, 0
  for _, each in ipairs(seconds) do
    if each then
      sum, known = sum + each, known + 1
    end
  end
  local mean = sum / math.max(known, 1)
  local skipped = known < #seconds and past:average("skipped", 1) or {}
  for test, each in ipairs(seconds) do
    seconds[test] = math.max(each or skipped[test] == 1 and 0 or mean, LEAST_SECONDS)
  end
  return seconds --[[@as number[] ]], known
end

---@param session ordo.Session
---@param made ordo.Plan
---@param past ordo.History
---@param changes ordo.FileChange[]
---@param measured table[]
local function rank(session, made, past, changes, measured)
  local question, fields = made.question, { tests = made.question.tests, history = past }
  if changes[1] then
    fields.change = evidence.change(changes)
    fields.coverage = measured[1] and session:evidence():reach(measured, question.tests, changes)
  end
  local known, given = subject.new(fields), { overhead = session.runner.overhead }
  if session:keeps_together() and not session.options.budget then
    given.together = { question.groups, question.classes }
  end
  made.order = techniques.soonest(known, given):list()
  made.explain = function() return techniques.soonest:reasons(known, given) end
end

---The shards of one commit share a split, so that what one records cannot shift the next.
---@param session ordo.Session
---@param made ordo.Plan
---@param shard { number: integer, of: integer }
local function take_shard(session, made, shard)
  local together, part = session:keeps_together(), made.question.part or ""
  local bundles = constraints.bundles(made.question, together)
  local function split()
    return selection.split(bundles, made.seconds, shard.of, part)
  end
  local key = ("%s %d %s %s"):format(session:evidence().now.revision, shard.of, together, part)
  made.order = selection.shard(made.order, bundles, session.suite:split(key, split), shard)
end

---A runner that asks module by module gets for each its share of what is left of the budget.
---@param session ordo.Session
---@param made ordo.Plan
---@param budget number
local function take_budget(session, made, budget)
  local question = made.question
  local left = (budget - session.budget_spent) * (question.workers or 1)
  if question.part then
    local asked = lists.sum(made.seconds)
    session.seconds_unasked = session.seconds_unasked
      or lists.sum((expected_seconds(session:evidence().history)))
    left = left * asked / math.max(session.seconds_unasked, asked, LEAST_SECONDS)
    session.seconds_unasked = session.seconds_unasked - asked
  end
  local bundles = constraints.bundles(question, question.whole_groups == true)
  local chosen, spent = selection.budget(made.order, bundles, made.seconds, left)
  made.over_budget = plan.count(question, made.order) - plan.count(question, chosen)
  made.order = chosen
  session.budget_spent = session.budget_spent + spent / (question.workers or 1)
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
---@param question ordo.Question
---@return ordo.Plan
function plan.make(session, question)
  local options, known, tests = session.options, session:evidence(), question.tests
  local past = known.history:select(tests)
  local seconds, timed = expected_seconds(past)
  for test in pairs(question.unlikely or {}) do
    seconds[test] = LEAST_SECONDS
  end
  local changes, measured = known:untested_changes(past), known:newest_coverage(tests)
  local made = {
    question = question, order = lists.range(#tests), seconds = seconds, over_budget = 0,
    changed = evidence.change(changes).classes, coverage = options.coverage,
  }
  if made.coverage == nil then
    -- Tracing slows tests, which a budget has no time for.
    made.coverage = not options.budget
      and known:wants_coverage(measured, plan.count(question), changes)
  end

  constraints.pin(question, known.pins)
  if timed > 0 and not session.only then
    rank(session, made, past, changes, measured)
  end
  if session.only then
    made.order =
      lists.filter(made.order, function(test) return session.only[tests[test]] ~= false end)
  else
    if options.shard then
      take_shard(session, made, options.shard)
    end
    if options.budget then
      take_budget(session, made, options.budget)
    end
  end
  if timed > 0 and not session.only then
    -- Without a budget, `rank` has kept the groups together already.
    made.order = constraints.arrange(question, made.order,
      session:keeps_together() and options.budget ~= nil)
  end
  made.reordered = not is_rising(made.order)
  return made
end

return plan
