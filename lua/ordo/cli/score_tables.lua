---The tables that `ordo evaluate` prints, each with what a random order would give.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local random = require "ordo.order".greedy.random
local results = require "ordo.results".table
local rng = require "ordo.util".rng
local say = require "ordo.util".say
local schedule = require "ordo.score".schedule
local score = require "ordo.score".apfd

local score_tables = {}

local CHANCE = "random (expected)"
local USUAL_BUDGET = "50%"
local MOST_SHUFFLES, MOST_SHUFFLED_TESTS = 200, 200000
local PERCENTS = { 1, 5, 10, 25, 50, 75, 100 }

---@param cells ordo.Matrix
---@return integer[] triggers For each fault that some test detects, how many do.
function score_tables.trigger_counts(cells)
  return lists.filter(cells:column_counts(), function(count) return count > 0 end)
end

---The share of the faults that the first tests of a random order are expected to find.
---@param triggers integer[]
---@param tests integer
---@param executed integer
---@return number
local function expected_share(triggers, tests, executed)
  local groups, counts = lists.groups(triggers, tonumber)
  local found = 0
  for i, count in ipairs(counts) do
    -- The chance that every one of a fault's `count` triggers comes after the executed tests.
    local all_later = 1
    for trigger = 0, count - 1 do
      all_later = all_later * math.max(tests - executed - trigger, 0) / (tests - trigger)
    end
    found = found + #groups[i] * (1 - all_later)
  end
  return found / #triggers
end

---@param curve ordo.CurvePoint[]
---@param spent number
---@return number found
local function found_within(curve, spent)
  local found = 0.0
  for _, point in ipairs(curve) do
    if point.seconds <= spent then
      found = point.found
    end
  end
  return found
end

---The detection curves at a few shares of the tests, or with durations, of the suite's time.
---@param paths string[]
---@param orders table<string, ordo.Order|ordo.Selection>
---@param faults ordo.Matrix
---@param durations? number[]
---@return ordo.Results
function score_tables.curves(paths, orders, faults, durations)
  local tests, triggers = faults:size(), score_tables.trigger_counts(faults)
  local rows, columns = {}, { "order" }
  local costs = durations or lists.map(lists.range(tests), function() return 1 end)
  local curves, by_chance = {}, { order = CHANCE } ---@type table, table<string, any>
  for i, path in ipairs(paths) do
    rows[i], curves[i] = { order = path }, schedule(orders[path], costs):curve(faults)
  end
  for _, percent in ipairs(PERCENTS) do
    local column = percent .. "%"
    -- A share of the tests is rounded up to whole tests.
    local executed = (tests * percent + 99) // 100
    local spent = durations and lists.sum(durations) * percent / 100 or executed
    table.insert(columns, column)
    for i, curve in ipairs(curves) do
      rows[i][column] = found_within(curve, percent == 100 and math.huge or spent)
    end
    by_chance[column] = expected_share(triggers, tests, executed)
  end
  if not durations then
    table.insert(rows, by_chance)
  end
  return results.new(rows, columns)
end

---@param args table
---@param selections table<string, ordo.Selection>
---@param faults ordo.Matrix
---@param durations? number[]
---@return ordo.Results
function score_tables.selections(args, selections, faults, durations)
  local tests, triggers = faults:size(), score_tables.trigger_counts(faults)
  local rows = lists.map(lists.distinct(args.selection), function(path)
    local scores = selections[path]:score(faults, {
      durations = durations, reference = selections[args.reference], together = args.together,
      workers = args.workers, budget = durations and args.budget,
    })
    return {
      selection = path, tests = scores.selected, ["tests saved"] = scores.tests_saved,
      ["time saved"] = scores.time_saved, missed = scores.missed,
      ["by chance"] = #triggers * (1 - expected_share(triggers, tests, scores.selected)),
      safety = scores.safety, precision = scores.precision,
    }
  end)
  return results.new(rows, {
    "selection", "tests", "tests saved", "time saved", "missed", "by chance", "safety", "precision",
  })
end

---Without durations, every test takes the same time.
---@param args table
---@param faults ordo.Matrix
---@param durations? number[]
---@return fun(order: ordo.Order): table scores By column.
local function scorer(args, faults, durations)
  if args.budget and not durations and not args.budget:find "%%" then
    fail "a budget in seconds needs durations: give --reports, or a share such as 10%"
  end
  local costs = durations or lists.map(faults:row_counts(), function() return 1 end)
  local function within(order, budget)
    local runner = { together = args.together, workers = args.workers, budget = budget }
    return assert(schedule(order, costs, runner):score(faults))
  end
  return function(order)
    local scores = within(order, args.budget)
    return {
      APFD = scores.apfd, APFDc = durations and scores.apfdc,
      ["first failure"] = scores.first_failure, seconds = durations and scores.seconds_to_failure,
      NAPFD = args.budget and scores.napfd or durations and within(order, USUAL_BUDGET).napfd,
    }
  end
end

---The scores of a random order. Each is exact where a formula gives it, and otherwise the mean of
---some shuffles.
---@param args table
---@param faults ordo.Matrix
---@param scores_of? fun(order: ordo.Order): table Nil if formulas give every score.
---@return table row
local function chance_row(args, faults, scores_of)
  local row, drawn, draws, tests = { order = CHANCE }, {}, rng.new(1), faults:size()
  local shuffles = math.min(MOST_SHUFFLES, MOST_SHUFFLED_TESTS // tests + 1)
  if scores_of then
    for _ = 1, shuffles do
      for column, value in pairs(scores_of(random(faults, { rng = draws }))) do
        drawn[column] = drawn[column] or {}
        table.insert(drawn[column], value)
      end
    end
  end
  for column, values in pairs(drawn) do
    -- A score that some shuffles lack, because the budget ran out first, has no fair mean.
    if #values == #drawn.APFD then
      row[column] = lists.sum(values) / #values
    end
  end
  if not (args.together or args.workers or args.budget) then
    local failing = #lists.filter(faults:row_counts(), function(count) return count > 0 end)
    row.APFD, row["first failure"] = score.expected_apfd(faults), (tests + 1) / (failing + 1)
  end
  return row
end

---@param args table
---@param paths string[]
---@param orders table<string, ordo.Order>
---@param faults ordo.Matrix
---@param durations? number[]
---@return ordo.Results scores
---@return table<string, integer> digits
function score_tables.orders(args, paths, orders, faults, durations)
  local scores_of, rows = scorer(args, faults, durations), {}
  for i, path in ipairs(paths) do
    rows[i] = scores_of(orders[path])
    rows[i].order = path
  end
  local is_exact = not (durations or args.together or args.workers or args.budget)
  rows[#rows + 1] = chance_row(args, faults, not is_exact and scores_of or nil)
  local digits = {
    APFD = 4, APFDc = durations and 4, ["first failure"] = 1, seconds = durations and 3,
    NAPFD = (durations or args.budget) and 4,
  }
  local columns = lists.filter({ "APFD", "APFDc", "first failure", "seconds", "NAPFD" },
    function(column) return digits[column] end)
  if digits.NAPFD then
    say.fact("budget", "NAPFD counts the tests that end within %s", args.budget or USUAL_BUDGET
      .. " of the suite's time (see --budget)")
  end
  return results.new(rows, { "order", table.unpack(columns) }), digits
end

return score_tables
