---An order as a runner would run it, and its scores in time.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local options = require "ordo.util".options
local orders = require "ordo.data".order
local score = require "ordo.score.apfd"
local selections = require "ordo.order".selections
local together = require "ordo.order".together
local vector = require "ordo.data".vector

---@class ordo.ScheduleOptions
---@field together? ordo.Together A group runs where its first test stands, on one worker.
---@field workers? integer Whichever is free first takes the next test or group; 1 by default.
---@field budget? number|string Only the tests that end within it count: seconds, or a share of the
---sum of the durations, such as "10%".
---@field least? number No test takes less; 0 by default.

---When each test of an order or a selection runs.
---@class ordo.Schedule
---@field order integer[] The tests as they end.
---@field ends number[] By test, the seconds at which it ends; NaN for one that is left out.
---@field costs number[] By test.
---@field seconds number When the last test ends.
---@field executed integer How many tests end within the budget.
---@field time_saved? number The share of the sum of the costs that a selection leaves out.
---@field package whole number The sum of the costs.
---@field package source any The order or selection.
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

---Whichever worker is free first takes the next batch.
---@param workers integer
---@param batches integer[][]
---@param costs ordo.Vector
---@param ends ordo.Vector Is given the time at which each test ends.
local function run_on(workers, batches, costs, ends)
  local free_at = vector.zeros(math.min(workers, #batches))
  for _, batch in ipairs(batches) do
    local worker, time = free_at:argmin()
    for _, test in ipairs(batch) do
      time = time + costs[test]
      ends[test] = time
    end
    free_at[worker] = time
  end
end

---A test without a duration takes the mean of the others.
---@param durations (number|false)[]|ordo.Vector A vector has NaN where a list has false.
---@param count integer
---@param least number
---@return ordo.Vector
local function checked_costs(durations, count, least)
  if #options.expect(durations, "table", "the durations") ~= count then
    fail("there are %d durations for %d tests", #durations, count)
  end
  local seconds = vector.new(durations)
  if type(seconds[1]) == "boolean" then
    seconds = vector.full(count, 0 / 0)
  end
  local wrong = (seconds:lt(0) | seconds:eq(math.huge)):nonzero()[1]
  if wrong then
    fail("test %d has the duration %s (expected seconds, 0 or more)", wrong, durations[wrong])
  end
  return seconds:nan_to_num(seconds:mean() or 0):clamp(least) + 0.0
end

---@param order ordo.AnyOrder|ordo.Selection
---@param wanted? ordo.Together
---@return integer[] list The tests to run.
---@return ordo.Levels
local function list_and_levels(order, wanted)
  if selections.is(order) then
    return order:list(), together.levels(order.suite --[[@as string[] ]], wanted)
  end
  local list, is_named = orders.new(order):list(), options.kind(order) == "order"
  if not wanted then
    return list, together.levels {}
  elseif not is_named and type(wanted) == "string" then
    fail "a list of numbers has no classes to keep together (ordo.order gives it the tests' names)"
  end
  local tests, names = {}, is_named and order:names() or list
  for position, name in ipairs(names) do
    tests[list[position]] = tostring(name)
  end
  return list, together.levels(tests, wanted)
end

---Runs an order or a selection on paper, as a runner would.
---@param order ordo.AnyOrder|ordo.Selection
---@param durations (number|false)[]|ordo.Vector The true ones, by test: `subject:run().durations`.
---A test without one takes the mean of the others.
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
  local list, levels = list_and_levels(order, given.together)
  local count = selections.is(order) and #order.suite or #list
  local costs = checked_costs(durations, count, least)
  local whole = costs:sum()
  local budget = budget_seconds(given.budget, whole)
  list = levels[1] and together.regroup(list, levels) or list
  local ends = vector.full(count, 0 / 0)
  if workers == 1 then
    local order_run = vector.new(list)
    ends[order_run] = costs[order_run]:cumsum()
  else
    run_on(workers, together.split(list, levels[1] or lists.range(count)), costs, ends)
    list = lists.pick(list, ends[list]:argsort())
  end
  return setmetatable({
    order = list, ends = ends:tolist(), costs = costs:tolist(), seconds = ends:max() or 0,
    executed = ends:le(budget):sum(), source = order, whole = whole,
    time_saved = whole > 0 and costs[ends:isnan()]:sum() / whole or nil,
  }, Schedule)
end

---Where the schedule first detects each fault. The tests that a selection leaves out stand last.
---@param self ordo.Schedule
---@param faults ordo.Matrix
---@return ordo.Order
---@return ordo.Detection
local function detection(self, faults)
  if getmetatable(self) ~= Schedule then
    fail "expected a schedule (methods are called with a colon)"
  end
  local list, source = self.order, self.source
  if selections.is(source) then
    local tests = matrix.names(options.expect(faults, "matrix", "the faults"))
    selections.check_suite(source --[[@as ordo.Selection]], tests or source.suite)
    list = lists.joined(list, source:left_out())
  elseif options.kind(source) == "order" then
    -- Refuses the faults of another suite.
    score.apfd(source, faults)
  end
  local order = orders.new(list)
  return order, score.detection(order, faults)
end

---@class ordo.ScheduleScores
---@field apfd? number Over the tests as they end, whatever the budget. A selection has none.
---@field apfdc? number Over the sum of all durations, so more workers raise it. A fault that is
---missed adds nothing. Nil if no test takes any time.
---@field napfd number Over the tests that run and end within the budget.
---@field faults integer How many some test of the suite detects.
---@field missed integer How many of those the budget or the selection misses.
---@field first_failure? integer How many tests have ended when one first fails, within the budget.
---@field seconds_to_failure? number When that is.
---@field share_to_failure? number The same as a share of the sum of all durations.

---Scores the schedule.
---@param faults ordo.Matrix Tests by faults.
---@return ordo.ScheduleScores? scores Nil if no test detects any fault.
function Schedule:score(faults)
  local order, found = detection(self, faults)
  if not found.first then
    return nil
  end
  -- APFDc credits each fault with the time that is left once it is found, which is taken to be
  -- halfway through the test that finds it.
  local whole, time_left, missed = self.whole, 0, found.detected
  for _, position in ipairs(found.positions) do
    if position and position <= self.executed then
      local test = self.order[position]
      time_left = time_left + (whole - self.ends[test] + self.costs[test] / 2)
      missed = missed - 1
    end
  end
  local first = found.first <= self.executed and found.first or nil
  local wait = first and self.ends[self.order[first]]
  return {
    apfd = not selections.is(self.source) and score.apfd(order, faults) or nil,
    napfd = score.napfd(order, faults, self.executed),
    apfdc = whole > 0 and time_left / (whole * found.detected) or nil, first_failure = first,
    faults = found.detected, missed = missed,
    seconds_to_failure = wait, share_to_failure = wait and whole > 0 and wait / whole or nil,
  }
end

---@class ordo.CurvePoint
---@field seconds number
---@field found number The share of the detectable faults that has been found by then.

---Faults found against time spent: the corners of the curve, from the start to the last test.
---@param faults ordo.Matrix Tests by faults.
---@return ordo.CurvePoint[] points For `ordo.results`, and then `ordo.plot.lines`.
function Schedule:curve(faults)
  local _, found = detection(self, faults)
  local found_at = {}
  for _, position in ipairs(found.positions) do
    if position and position <= self.executed then
      found_at[position] = (found_at[position] or 0) + 1
    end
  end
  local points, count = { { seconds = 0.0, found = 0.0 } }, 0
  for _, position in ipairs(lists.sorted_keys(found_at)) do
    local seconds = self.ends[self.order[position]]
    table.insert(points, { seconds = seconds, found = count / found.detected })
    count = count + found_at[position]
    table.insert(points, { seconds = seconds, found = count / found.detected })
  end
  local last = self.ends[self.order[self.executed]] or 0.0
  table.insert(points, { seconds = last, found = points[#points].found })
  return points
end

---@return string
function Schedule:__tostring()
  return ("schedule of %d tests in %.3f s"):format(#self.order, self.seconds)
end

return schedule
