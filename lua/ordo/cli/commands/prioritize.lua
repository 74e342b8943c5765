---`ordo prioritize`: from a project's reports to an order of its tests.
local code = require "ordo.subject".gather_code
local coverage_of = require "ordo.subject".gather_coverage
local explain = require "ordo.cli.explain"
local fail = require "ordo.util".fail
local flags = require "ordo.cli.technique_flags"
local gather = require "ordo.subject".gather
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local runners = require "ordo.runners"
local say = require "ordo.util".say
local technique_of = require "ordo.order".technique
local techniques = require "ordo.techniques"
local upcoming = require "ordo.subject".upcoming
local wanted = require "ordo.read".wanted

local SUPPLIED_BY = {
  coverage = "--coverage or --classes",
  durations = "--reports", history = "--reports", change = "--diff or --old-classes",
  inspection = "--warnings or --metrics", proneness = "--warnings or --metrics", kills = "--kills",
}

local EXAMPLES = [[
Examples:
  ordo prioritize --coverage coverage.json --reports junit.xml > order.txt
  git diff main | ordo prioritize --coverage lcov.info --diff - --explain
  ordo prioritize --classes target/classes --test-classes target/test-classes]]

---@param parser any
local function declare(parser)
  gather.declare(parser)
  local usable = lists.filter(lists.sorted_keys(techniques), function(name)
    return not techniques[name].bound
  end)
  parser:group("Ordering",
    parser:option("--technique", "soonest by default. A Lua file that returns a technique, a "
      .. "program, or one of " .. table.concat(usable, ", ") .. "."):argname "NAME|FILE",
    flags.together(parser),
    parser:option("--ties", "The technique that breaks ties."):argname "NAME",
    parser:option("--set", "An option of the technique."):argname "NAME=VALUE":count "*",
    parser:option("--kills", "A kill matrix, for a technique that learns from one."):argname "FILE",
    parser:option("--unit", "Merge the coverage into methods or classes."):argname "UNIT"
      :choices { "statement", "branch", "block", "method", "class" },
    parser:option("--seed", "For techniques that make random choices.", "1"):argname "N"
      :convert(flags.integer),
    parser:flag("--explain", "Say on standard error why each test stands where it does."))
  parser:flag("-z --null", "End each name with a NUL, and print it as it is.")
  parser:epilog(EXAMPLES)
end

---@param args table
---@param gathered ordo.Gathered
---@return ordo.Subject
local function subject_from(args, gathered)
  local fields = gathered.fields
  local chosen = fields.coverage[1]
  fields.tests, fields.coverage = gathered.suite.tests, { chosen }
  if args.unit and chosen then
    chosen.matrix = coverage_of.merged(chosen.matrix, args.unit)
    local by_level = fields.metrics --[[@as table]]
    by_level.method = code.method_metrics(by_level.method, gathered.coverage, args.unit)
  end
  local suite = gathered.suite
  fields.former_tests = lists.filter(suite.tests, function(test) return suite.former[test] end)
  -- A test that the coverage lacks is taken to be new. If there is no coverage, `upcoming` takes
  -- the tests that the reports lack instead.
  fields.new_tests = chosen and lists.filter(suite.tests, function(test)
    return suite.uncovered[test] and not suite.former[test]
  end)
  -- Of the run that came with the coverage, only the durations are used. Its verdicts may be the
  -- very ones that the order will be scored on.
  fields.durations = gathered.run
  return upcoming(fields)
end

---@param args table
---@param gathered ordo.Gathered
---@return ordo.TechniqueOptions
local function technique_options(args, gathered)
  local coverage = gathered.fields.coverage[1]
  local unit = coverage and (coverage.matrix:about().unit or "statement")
  local given = flags.set(args.set,
    { seed = args.seed, ties = args.ties, unit = unit, together = args.together })
  if args.kills then
    local suite = gathered.suite
    local kills = suite:faults_at_level(wanted.faults(args.kills, {}), gathered.coverage)
    given.kills = kills:align(suite.tests)
    say.fact(args.kills, "%d of %d tests have a row", given.kills:about().matched, #suite.tests)
  end
  return given
end

---@param technique ordo.Technique
---@param subject ordo.Subject
---@param given ordo.TechniqueOptions
local function check_inputs(technique, subject, given)
  local lack = technique:lacks(subject, given)
  if lack then
    local needs = lists.filter(technique.needs, function(need)
      return SUPPLIED_BY[need] and not (need == "coverage" and subject:has "coverage")
    end)
    fail("the technique '%s' needs %s%s", technique.name, lack,
      needs[1] and "; give " .. table.concat(lists.pick(SUPPLIED_BY, needs), " and ") or "")
  end
  if subject:has "durations" and lists.sum(subject:durations()) == 0 then
    say.warning "every duration is zero, so all tests count as equally quick"
  end
end

---@param lines string[]
---@param ending? string
local function print_lines(lines, ending)
  local written, problem = io.stdout:write(table.concat(lines, ending or "\n"), ending or "\n")
  if written then
    written, problem = io.stdout:flush()
  end
  if not written then
    fail("cannot write the order: %s", problem)
  end
end

---@param args table
local function run(args)
  local technique, gathered = technique_of.new(args.technique or "soonest"), gather.read(args)
  local subject, given = subject_from(args, gathered), technique_options(args, gathered)
  if technique.name == "qtep" and subject:has "warnings" and subject:has "metrics" then
    given.inspection = given.inspection or "union"
  end
  technique = runners.with_new_tests_first(technique, subject)
  check_inputs(technique, subject, given)
  local order = technique(subject, given):list()

  local summary = technique.summary ~= "" and (" (%s)"):format(technique.summary) or ""
  say.fact("technique", "%s%s", technique.name, summary)
  if args.explain then
    local coverage = given.unit and subject:coverage { unit = given.unit }
    local lines = explain(subject, coverage, order, technique:reasons(subject, given, order))
    io.stderr:write(table.concat(lines, "\n"), "\n")
  end
  local tests = lists.pick(gathered.suite.tests, order)
  print_lines(args.null and tests or lists.map(tests, names.as_line), args.null and "\0")
end

---@type ordo.Command
return { declare = declare, run = run }
