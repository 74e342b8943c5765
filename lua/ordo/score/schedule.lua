---An order as a runner would run it, and its scores in time.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local orders = require "ordo.data".order
local score = require "ordo.score.apfd"
local together = require "ordo.order".together

---@class ordo.ScheduleOptions
---@field together? ordo.Together A group runs where its first test stands, on one worker.
---@field workers? integer Whichever is free first takes the next test or group; 1 by default.
---@field budget? number|string Only the tests that end within it count: seconds, or a share of the
---sum of the durations, such as "10%".
---@field least? number No test takes less; 0 by default.

---When each test of an order runs.
---@class ordo.Schedule
---@field order integer[] The tests as they end.
---@field ends number[] By test, the seconds at which it ends.
---@field costs number[] By test.
---@field seconds number When the last test ends.
---@field executed integer How many tests end within the budget.
---@field private named? ordo.Order What was scheduled, if its tests have names.
local Schedule = { __name = "ordo.Schedule" }
Schedule.__index = Schedule

local RULES = {
  together = "string|table", workers = "integer", budget = "number|string", least = "number",
}

---@param budget? number|string
---@param whole number
---@return number
local function budget_seconds(budget, whole)
  local percent = type(budget) == "string" and tonumber(budget:match "^(.-)%s*%%$") or nil
  local amount = percent or tonumber(budget or math.huge)
  if not (amount and amount > 0) then
    return fail("the budget is '%s' (expected seconds above 0, or a share such as 10%%)", budget)
  end
  -- Sums in another order may round up, and all of the time must hold all of the tests.
  return percent and (percent >= 100 and math.huge or whole * percent / 100) or amount
end

---@param batches integer[][]
---@param costs number[]
---@param workers integer
---@return number[] ends By test.
local function run_on(batches, costs, workers)
  local free_at, ends = {}, {}
  for worker = 1, math.min(workers, #batches) do
    free_at[worker] = 0
  end
  for _, batch in ipairs(batches) do
    local first = 1
    for worker = 2, #free_at do
      first = free_at[worker] < free_at[first] and worker or first
    end
    for _, test in ipairs(batch) do
      free_at[first] = free_at[first] + costs[test]
      ends[test] = free_at[first]
    end
  end
  return ends
end

---@param durations (number|false)[]
---@param count integer
---@param least number
---@return number[]
local function checked_costs(durations, count, least)
  if #options.expect(durations, "table", "the durations") ~= count then
    fail("there are %d durations for %d tests", #durations, count)
  end
  local costs = {}
  for test = 1, count do
    local seconds = durations[test] or 0
    if not (math.type(seconds) and seconds >= 0 and seconds < math.huge) then
      fail("test %d has the duration %s (expected seconds, 0 or more)", test, tostring(seconds))
    end
    costs[test] = math.max(seconds, least) + 0.0
  end
  return costs
end

---Runs an order on paper, as a runner would.
---@param order ordo.AnyOrder
---@param durations (number|false)[] The true ones, by test: `subject:run().durations`.
---@param given? ordo.ScheduleOptions
---@return ordo.Schedule
local function schedule(order, durations, given)
  given = options.check(given, RULES)
  local workers, least = given.workers or 1, given.least or 0
  if workers < 1 then
    fail("there must be at least 1 worker, found %d", workers)
  elseif not (least >= 0 and least < math.huge) then
    fail("`least` must be 0 seconds or more, found %s", least)
  end
  local named = options.kind(order) == "order" and order or nil --[[@as ordo.Order?]]
  local list, tests = orders.new(order):list(), {}
  for position, name in ipairs(given.together and (named and named:names() or list) or {}) do
    tests[list[position]] = tostring(name)
  end
  if not named and type(given.together) == "string" then
    fail "a list of numbers has no classes to keep together (ordo.order gives it the tests' names)"
  end
  local costs = checked_costs(durations, #list, least)
  local budget = budget_seconds(given.budget, lists.sum(costs))
  local levels = together.levels(tests, given.together)
  list = together.regroup(list, levels)
  local batches = workers == 1 and { list } or together.split(list, levels[1] or lists.range(#list))
  local ends = run_on(batches, costs, workers)
  if workers > 1 then
    local position = lists.positions(list)
    table.sort(list, function(a, b)
      return ends[a] < ends[b] or ends[a] == ends[b] and position[a] < position[b]
    end)
  end
  return setmetatable({
    order = list, ends = ends, costs = costs, seconds = ends[list[#list]] or 0, named = named,
    executed = budget == math.huge and #list
      or #lists.filter(list, function(test) return ends[test] <= budget end),
  }, Schedule)
end

---@class ordo.ScheduleScores
---@field apfd number Over the tests as they end, whatever the budget.
---@field apfdc? number Over the sum of all durations, so more workers raise it. A fault that the
---budget misses adds nothing. Nil if no test takes any time.
---@field napfd number Over the tests that end within the budget.
---@field first_failure? integer How many tests have ended when one first fails, within the budget.
---@field seconds_to_failure? number When that is.
---@field share_to_failure? number The same as a share of the sum of all durations.

---Scores the schedule.
---@param faults ordo.Matrix Tests by faults.
---@return ordo.ScheduleScores? scores Nil if no test detects any fault.
function Schedule:score(faults)
  if getmetatable(self) ~= Schedule then
    fail "expected a schedule (methods are called with a colon)"
  elseif self.named then
    -- Refuses the faults of another suite.
    score.apfd(self.named, faults)
  end
  local order = orders.new(self.order)
  local found, whole, saved = score.detection(order, faults), lists.sum(self.costs), 0
  if not found.first then
    return nil
  end
  for _, position in ipairs(found.positions) do
    local test = position and position <= self.executed and self.order[position]
    saved = saved + (test and whole - self.ends[test] + self.costs[test] / 2 or 0)
  end
  local first = found.first <= self.executed and found.first or nil
  local wait = first and self.ends[self.order[first]]
  return {
    apfd = score.apfd(order, faults), napfd = score.napfd(order, faults, self.executed),
    apfdc = whole > 0 and saved / (whole * found.detected) or nil, first_failure = first,
    seconds_to_failure = wait, share_to_failure = wait and whole > 0 and wait / whole or nil,
  }
end

---@return string
function Schedule:__tostring()
  return ("schedule of %d tests in %.3f s"):format(#self.order, self.seconds)
end

return schedule
