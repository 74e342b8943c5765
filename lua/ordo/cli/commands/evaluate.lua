---`ordo evaluate`: scores orders and selections against faults, beside what chance would give.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local flags = require "ordo.cli.technique_flags"
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local order_of = require "ordo.data".order
local outputs = require "ordo.util".outputs
local say = require "ordo.util".say
local score_tables = require "ordo.cli.score_tables"
local selection_of = require "ordo.order".selection
local subject_of = require "ordo.subject".subject
local suite_of = require "ordo.subject".gather_suite
local together = require "ordo.order".together
local wanted = require "ordo.read".wanted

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
    lists.extend(positions, tests)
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

---@param read ordo.Reading
---@param faults ordo.Matrix Joined to the suite.
local function report_faults(read, faults)
  local _, all = faults:size()
  local detected = #score_tables.trigger_counts(faults)
  local detectable = #score_tables.trigger_counts(read.value)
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
  local scores, digits = score_tables.orders(args, paths, orders, faults, durations)
  print(scores:text { digits = digits })
  local curved, time_axis = lists.copy(paths), nil
  if args.selection[1] then
    local selections = {}
    for _, path in ipairs { args.reference or args.selection[1], table.unpack(args.selection) } do
      selections[path] = selection_of(faults, selection_in(path, suite, paths[1]))
    end
    local selection_scores = score_tables.selections(args, selections, faults, durations)
    print(selection_scores:text { digits = 3 })
    scores, time_axis = scores:append(selection_scores), durations
    for _, path in ipairs(lists.distinct(args.selection)) do
      orders[path] = selections[path]:ordered(orders[paths[1]]) --[[@as any]]
      table.insert(curved, path)
    end
  end
  print(("Share of the faults detected, by share of the %s:")
    :format(time_axis and "suite's time" or "tests run"))
  io.stdout:write(score_tables.curves(curved, orders, faults, time_axis):text { digits = 2 })
  if args.out then
    scores:save(args.out)
  end
  if args.plot then
    require "ordo.plot".public.curves(orders, faults, { durations = time_axis }):save(args.plot)
  end
end

---@type ordo.Command
return { declare = declare, run = run }
