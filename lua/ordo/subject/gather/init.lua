---Gathers the reports named on a command line into the fields of one subject.
local code = require "ordo.subject.gather.code"
local coverage_of = require "ordo.subject.gather.coverage"
local fail = require "ordo.util".fail
local say = require "ordo.util".say
local suite = require "ordo.subject.gather.suite"
local text = require "ordo.util".text
local wanted = require "ordo.read".wanted

local gather = {}

---Declares the options that `prioritize` and `import` share.
---@param parser any
function gather.declare(parser)
  local function option(name, argument, help)
    return parser:option(name, help):argname(argument)
  end
  parser:group("Coverage",
    option("--coverage", "FILE", "Coverage of each test. May be repeated."):count "*",
    option("--format", "NAME", "The coverage's format, if its content misleads."),
    option("--tests", "FILE", "The names of a bare matrix's rows, one a line."),
    option("--units", "FILE", "The names of its columns."),
    option("--classes", "PATH", "Compiled Java, as folders or jars, for static coverage."),
    option("--test-classes", "PATH", "The compiled tests."),
    option("--libraries", "PATH", "Libraries that the tests inherit from."),
    option("--analysis", "rta|cha", "How static analysis resolves calls."):choices { "rta", "cha" })
  parser:group("What else is known",
    option("--suite", "FILE", "The tests that exist now, one a line."),
    option("--reports", "PATH", "Earlier runs: JUnit XML, a folder of it, or a CSV. "
      .. "May be repeated."):count "*",
    option("--warnings", "FILE", "SpotBugs, PMD or SARIF. May be repeated."):count "*",
    option("--metrics", "FILE", "Metrics of classes or methods. May be given for each."):count "*",
    option("--diff", "FILE", "The change, as a unified diff; - reads standard input."),
    option("--diff-side", "old|new", "The version that the coverage was measured on. "
      .. "Default: old for --coverage, new for --classes."):choices { "old", "new" },
    option("--old-classes", "PATH", "An earlier build, in the place of --diff."),
    option("--by", "method|class", "Whether a test is a method or a whole class.")
      :choices { "method", "class" })
end

---@param args table
---@return ordo.Subject?
local function analyse(args)
  if not args.classes and (args.test_classes or args.old_classes or args.libraries) then
    fail "--test-classes, --old-classes and --libraries go with --classes, which is missing"
  elseif args.classes and not args.test_classes then
    fail "--classes needs --test-classes: the folder or jar of the compiled tests"
  elseif not (args.classes or args.coverage[1] or args.suite or args.reports[1]) then
    fail("nothing names the tests: give --coverage FILE, --reports PATH, --suite FILE, or "
      .. "--classes PATH with --test-classes PATH (see --help)")
  end
  return args.classes and require "ordo.subject.java".subject {
    classes = args.classes, test_classes = args.test_classes, libraries = args.libraries,
    old_classes = args.old_classes, analysis = args.analysis,
  }
end

---@class ordo.Gathered
---@field fields ordo.SubjectFields
---@field coverage? ordo.Matrix The finest that was given.
---@field suite ordo.GatheredSuite
---@field run? ordo.Run The run that the coverage came with.

---@param args table
---@return ordo.Gathered
function gather.read(args)
  local analysed = analyse(args)
  local measured, run = coverage_of.files(args)
  local coverage = measured or analysed and analysed:coverage()
  if coverage then
    local rows, units = coverage:size()
    say.fact("coverage", "%s, %s", text.count(rows, "test"),
      text.count(units, coverage:about().unit or "unit"))
  end
  local history, of_pytest = wanted.history(args.reports)
  local listed = args.suite and wanted.order(args.suite).value

  local tests
  if coverage then
    tests = suite.new(coverage:tests(), args.by, "the coverage")
  elseif #history > 0 then
    tests = suite.of_history(history, args.by, of_pytest)
  else
    tests = suite.new(listed, args.by, "the list")
  end
  if args.suite then
    tests:replace(listed, args.suite)
  elseif measured and analysed then
    tests:extend(analysed:tests(), args.test_classes)
  end
  history = tests:add_history(history, args.suite ~= nil)

  local fields = { coverage = {}, history = history }
  if measured then
    table.insert(fields.coverage, { source = "dynamic", matrix = tests:at_level(measured) })
  end
  if analysed then
    local static = tests:at_level(analysed:coverage())
    table.insert(fields.coverage, { source = "static", matrix = static })
  end
  fields.warnings = code.warnings(args.warnings, coverage)
  fields.metrics = code.metrics(args.metrics, coverage, analysed)
  fields.change = code.change(args, coverage, analysed)
  run = run and tests:run_at_level(run)
  return { fields = fields, coverage = coverage, suite = tests, run = run }
end

return gather
