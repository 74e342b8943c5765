---`ordo evaluate`: scores orders and selections against faults, beside what chance would give.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local flags = require "ordo.cli.technique_flags"
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local order_of = require "ordo.data".order
local outputs = require "ordo.util".outputs
local random = require "ordo.order".greedy.random
local results = require "ordo.results".table
local rng = require "ordo.util".rng
local say = require "ordo.util".say
local schedule = require "ordo.score".schedule
local score = require "ordo.score".apfd
local selection_of = require "ordo.order".selection
local subject_of = require "ordo.subject".subject
local suite_of = require "ordo.subject".gather_suite
local together = require "ordo.order".together
local wanted = require "ordo.read".wanted

local CHANCE = "random (expected)"
local USUAL_BUDGET = "50%"
local MOST_SHUFFLES, MOST_SHUFFLED_TESTS = 200, 200000
local PERCENTS = { 1, 5, 10, 25, 50, 75, 100 }

---@param parser any
local function declare(parser)
  parser:argument("order", "A list of tests, Kanonizo's CSV, or JUnit XML."):args "+"
  parser:option("--faults", "A kill matrix, a trigger list, or a test report with failures.")
    :argname "FILE":count(1)
  parser:option("--failures", "Whether each failing test is a fault (the default), or all are one.")
    :argname "each|one":choices { "each", "one" }
  parser:option("--tests", "The names of a bare matrix's rows, or Major's test map."):argname "FILE"
  parser:option("--reports", "Test reports with the true durations."):argname "PATH":count "*"
  parser:option("--by", "Whether a test is a method or a whole class."):argname "method|class"
    :choices { "method", "class" }
  parser:option("--selection", "A list of some of the order's tests, to score by what it saves and "
    .. "misses. May be repeated."):argname "FILE":count "*"
  parser:option("--reference", "The selection that safety and precision are measured against; by "
    .. "default the tests that detect a fault."):argname "FILE"
  flags.schedule(parser)
  parser:option("--plot", "Draw the detection curves: .svg, .pdf or .png."):argname "FILE"
  parser:option("--out", "Save the scores: .csv, .md, .tex or .html."):argname "FILE"
  outputs.declare(parser)
  parser:epilog "Example:\n  ordo evaluate order.txt other.txt --faults mutations.xml"
end

---A file's tests as positions in the suite. A test that is named again keeps its first place.
---@param read ordo.Reading
---@param suite ordo.GatheredSuite
---@param first string The file that the suite comes from.
---@return integer[] positions
---@return integer[] left_out
local function positions_in(read, suite, first)
  local names = suite:names_at_level(read.value)
  local matches, left_out = join.tests(names, suite.tests)
  local positions = {}
  for i, tests in ipairs(matches) do
    if not tests[1] then
      fail("%s has '%s', which %s lacks; the first order must have every test", read.path, names[i],
        first)
    end
    table.move(tests, 1, #tests, #positions + 1, positions)
  end
  return lists.distinct(positions), left_out
end

---@param read ordo.Reading
---@param suite ordo.GatheredSuite
---@param first string
---@return integer[]
local function order_in(read, suite, first)
  local positions, left_out = positions_in(read, suite, first)
  if left_out[1] then
    fail("%s lacks %d of the tests in %s, such as '%s'; orders must be of the same tests (give a "
      .. "subset as --selection)", read.path, #left_out, first, suite.tests[left_out[1]])
  end
  return positions
end

---@param path string
---@param suite ordo.GatheredSuite
---@param first string
---@return integer[] positions None for an empty file: a change may affect no test.
local function selection_in(path, suite, first)
  if files.is_file(path) and not files.read(path):find "%S" then
    return {}
  end
  return (positions_in(wanted.order(path), suite, first))
end

---@param cells ordo.Matrix
---@return integer[] triggers For each fault that some test detects, how many do.
local function trigger_counts(cells)
  return lists.filter(cells:column_counts(), function(count) return count > 0 end)
end

---@param read ordo.Reading
---@param faults ordo.Matrix Joined to the suite.
local function report_faults(read, faults)
  local _, all = faults:size()
  local detected, detectable = #trigger_counts(faults), #trigger_counts(read.value)
  local nameless = read.facts["detected by no named test"] or 0
  say.fact("faults", "%d scored, %d that no test detects%s", detected, all - detectable - nameless,
    nameless > 0 and (", %d detected without a named test (timed out)"):format(nameless) or "")
  if detected < detectable then
    say.warning("%d more faults are detected only by tests that the order lacks, and are left out",
      detectable - detected)
  end
  if detected == 0 then
    fail("%s: no test of the order detects a fault, so there is no score", read.path)
  end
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
local function curve_table(paths, orders, faults, durations)
  local tests, triggers, rows, columns = faults:size(), trigger_counts(faults), {}, { "order" }
  local costs = durations or lists.map(lists.range(tests), function() return 1 end)
  local curves, by_chance = {}, { order = CHANCE } ---@type table, table<string, any>
  for i, path in ipairs(paths) do
    rows[i], curves[i] = { order = path }, schedule(orders[path], costs):curve(faults)
  end
  for _, percent in ipairs(PERCENTS) do
    local executed, column = (tests * percent + 99) // 100, percent .. "%"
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
local function selection_table(args, selections, faults, durations)
  local tests, triggers = faults:size(), trigger_counts(faults)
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
    fail "a budget in seconds needs durations: give --reports, or a share such as 10%%"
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

---What a formula gives for a random order, and for the rest the mean of some shuffles.
---@param args table
---@param faults ordo.Matrix
---@param scores_of? fun(order: ordo.Order): table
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
    row[column] = #values == #drawn.APFD and lists.sum(values) / #values or nil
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
local function score_table(args, paths, orders, faults, durations)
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

---@param args table
local function run(args)
  local _ <close> = outputs.guard_command(args, { "out", "plot" })
  if args.reference and not args.selection[1] then
    fail "--reference is what a --selection is compared with, and none is given"
  end
  local paths = lists.distinct(args.order)
  local readings = lists.map(paths, wanted.order)
  local suite = suite_of.new(readings[1].value, args.by)
  local read = wanted.faults(args.faults, { tests = args.tests, failures = args.failures })
  local timed = readings[1].run or read.format ~= "defects4j-triggers" and read.run
  local runs = timed and not args.reports[1] and { new = suite:run_at_level(timed) } or nil
  local subject = subject_of.new {
    tests = suite.tests, faults = suite:faults_at_level(read),
    history = suite:add_history(wanted.history(args.reports), true),
    runs = runs,
  }
  local faults, durations = subject:faults(), subject:has "durations" and subject:durations() or nil
  local counts = subject:joins()["faults/real"] or { matched = #suite.tests }
  say.fact(read.path, "%d of the order's %d tests have a row", counts.matched, #suite.tests)
  report_faults(read, faults)
  if durations and lists.sum(durations) == 0 then
    say.warning "every duration is zero, so there is no APFDc"
    durations = nil
  end

  local orders, levels = {}, together.levels(suite.tests, args.together)
  for i, path in ipairs(paths) do
    local listed = order_in(readings[i], suite, paths[1])
    orders[path] = order_of.new(together.regroup(listed, levels), faults)
  end
  local scores, digits = score_table(args, paths, orders, faults, durations)
  print(scores:text { digits = digits })
  local curved, time_axis = lists.copy(paths), nil
  if args.selection[1] then
    local selections = {}
    for _, path in ipairs { args.reference or args.selection[1], table.unpack(args.selection) } do
      selections[path] = selection_of(faults, selection_in(path, suite, paths[1]))
    end
    local selection_scores = selection_table(args, selections, faults, durations)
    print(selection_scores:text { digits = 3 })
    scores, time_axis = scores:append(selection_scores), durations
    for _, path in ipairs(lists.distinct(args.selection)) do
      orders[path] = selections[path]:ordered(orders[paths[1]]) --[[@as any]]
      table.insert(curved, path)
    end
  end
  print(("Share of the faults detected, by share of the %s:")
    :format(time_axis and "suite's time" or "tests run"))
  io.stdout:write(curve_table(curved, orders, faults, time_axis):text { digits = 2 })
  if args.out then
    scores:save(args.out)
  end
  if args.plot then
    require "ordo.plot".public.curves(orders, faults, { durations = time_axis }):save(args.plot)
  end
end

---@type ordo.Command
return { declare = declare, run = run }
