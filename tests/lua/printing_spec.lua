-- Every type that the public API gives prints within 40 lines, and shows what matters.
local api = require "ordo.help.api"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local show = require "ordo.cli.repl.show"

local MOST_LINES = 40

local function printed(value, screen)
  return show.fitted({ value, n = 1 }, screen or { columns = 80 })
end

local function height(text)
  return select(2, text:gsub("\n", "")) + 1
end

local subject = ordo.corpus "java-releases":find "lang3 3.3-3.4"
local mutants = subject:faults "mutant"
local numbers = lists.range(60)
local squares = lists.map(numbers, function(number) return number * number end)

local function many_results()
  return ordo.results(lists.map(lists.range(6000), function(row)
    return { project = "p" .. row % 7, version = "v" .. row % 5, side = row % 2, apfd = row / 6000 }
  end))
end

local function order() return ordo.total(subject:coverage()) end
local function selection() return ordo.selectors["greedy-cover"](subject) end
local function schedule() return ordo.schedule(order(), subject:durations()) end

-- By type, what makes a large value of it, and then words that its printed form must have.
local SAMPLES = {
  Build = { function() return subject:history():build(1) end },
  ClamiResult = { function() return ordo.clami(subject:metrics()) end },
  CodeDetails = { function() return subject:class "ArrayUtils" end, "PZLA_", "wmc=" },
  Comparison = {
    function() return many_results():compare("apfd", { side = 0 }, { side = 1 }) end, "A12",
  },
  Corpus = { function() return ordo.corpus "java-releases" end, "commons-lang3: 3.3-3.4" },
  Cover = { function() return ordo.cover(subject:coverage()) end },
  CurvePoint = { function() return schedule():curve(mutants) end, "seconds" },
  Distances = { function() return ordo.distances(subject:coverage()) end },
  Detection = {
    function() return ordo.detection(order(), mutants) end, "first =", "undetected =",
  },
  Draws = { function() return ordo.sample.repeated(mutants, 5, 99, ordo.rng(1)) end },
  Equivalence = { function() return ordo.stats.equivalence(numbers, squares, { margin = 1 }) end },
  Figure = {
    function()
      return ordo.plot.box(many_results(), { x = "side", value = "apfd", panel = "project" })
    end,
  },
  Flagged = { function() return ordo.qtep.flagged(subject:coverage(), subject:suspects "BF") end },
  History = { function() return subject:history() end },
  Interval = { function() return ordo.stats.bootstrap(numbers, { resamples = 9 }) end, "low" },
  Matrix = { function() return subject:faults() end, "JavaVersion", "DurationFormatUtils" },
  Metrics = { function() return subject:metrics "method" end, "complexity" },
  NamedCode = { function() return subject:warnings():suspects() end, "classes =", "places =" },
  Nemenyi = {
    function() return ordo.stats.nemenyi(lists.map(lists.range(12), function(seed)
      return ordo.rng(seed):shuffled(numbers)
    end)) end,
    "critical_difference", "ranks",
  },
  Order = { order, "2,644 tests" },
  Paths = { function() return subject:paths(subject:coverage()) end },
  Power = { function() return ordo.stats.power(numbers, { simulations = 20 }) end, "detectable" },
  ReplayRow = {
    function() return ordo.replay(subject:history(), "original", { warmup = 0 }) end,
  },
  Report = { function() return ordo.report { title = "A report" } end, "A report" },
  Results = { many_results, "apfd", "more rows" },
  Rng = { function() return ordo.rng(1) end },
  Run = { function() return subject:run() end, "#testGetJavaVersion", "unexpectedly" },
  Schedule = { schedule },
  ScheduleScores = { function() return schedule():score(subject:faults()) end, "apfdc" },
  Selection = { selection, "2,644" },
  SelectionScores = { function() return selection():score(mutants) end },
  Selector = { function() return ordo.selectors["greedy-cover"] end, "greedy-cover" },
  Sources = {
    function()
      local texts = { tests = { ["p.T#m"] = ("line\n"):rep(99) }, diff = ("line\n"):rep(99) }
      return ordo.subject { tests = { "p.T#m" }, sources = texts }:sources()
    end,
  },
  Subject = { function() return subject end, "regression", "244 methods", "SpotBugs" },
  SubjectChange = { function() return subject:change() end, "244 methods", "ArrayUtils#add" },
  SuiteMatch = { function() return subject:joins() end },
  Suspects = { function() return subject:suspects "DP" end },
  Technique = { function() return ordo.techniques.qtep end, "qtep" },
  Test = { function() return ordo.stats.wilcoxon(numbers, squares) end, "p =" },
  TestDetails = { function() return subject:test "DiffBuilderTest#testObject" end, "verdict" },
  Variant = { function() return ordo.variant.parse "JMT-BF" end },
  Vector = { function() return order():positions() end },
  Warnings = { function() return subject:warnings() end, "292", "ArrayUtils" },
  Why = {
    function() return ordo.why(subject, "qtep", "total", { faults = "mutant" }) end, "650 faults",
  },
}

-- These need a JDK or a data set that is not bundled, or seconds of work. A Java program prints as
-- one line, and the others are plain tables, which the last example below covers.
local WITHOUT_SAMPLE = lists.set { "JavaMethod", "JavaProgram", "Shares", "VariantWeights" }

-- Scripts print these in full, to be read in a log.
local PRINTED_WHOLE = lists.set { "Figure", "Results" }

describe("printing", function()
  it("has a sample of every type that a public function gives", function()
    local missing = {}
    for _, entry in ipairs(api.entries()) do
      for _, result in ipairs(entry.doc.results) do
        for _, class in ipairs(api.types_in(result.type)) do
          local name = class.name:match "[^.]*$"
          if not (class.alias or SAMPLES[name] or WITHOUT_SAMPLE[name]) then
            missing[name] = entry.name
          end
        end
      end
    end
    assert.same({}, missing)
  end)

  for _, name in ipairs(lists.sorted_keys(SAMPLES)) do
    it(("keeps a large %s within %d lines"):format(name, MOST_LINES), function()
      local value = assert(SAMPLES[name][1]())
      local text = printed(value)
      assert.is_true(height(text) <= MOST_LINES, text)
      assert.not_matches("0x%x%x%x%x%x%x", text)
      for position = 2, #SAMPLES[name] do
        assert.matches(SAMPLES[name][position], text, 1, true)
      end
      if not PRINTED_WHOLE[name] then
        assert.is_true(height(tostring(value)) <= MOST_LINES, tostring(value))
      end
    end)
  end

  it("shortens each list of a plain table, so that every field shows", function()
    local text = printed { first = subject:tests(), second = subject:durations(), third = true }
    assert.is_true(height(text) <= MOST_LINES)
    assert.matches("first = .*%.%.%. [%d,]+ more.*second = .*third = true.*show%(_%)", text)
    for _, value in ipairs { subject:facts(), ("line\n"):rep(999), ("x"):rep(99999), ordo } do
      assert.is_true(height(printed(value)) <= MOST_LINES and #printed(value) < 5000)
    end
  end)

  it("fits every column of a wide table in a terminal", function()
    local why = ordo.why(subject, "qtep", "total")
    for _, wide in ipairs { why:ahead(), why:triggers "Duration" } do
      local text = printed(wide, { columns = 80, rows = 50 })
      for line in text:gmatch "[^\n]+" do
        assert.is_true(#line <= 80 and not line:find "%.%.%.$", line)
      end
      for _, column in ipairs(wide:columns()) do
        assert.matches(column, text)
      end
    end
  end)

  it("leaves nothing out when asked for all", function()
    local last = subject:change().methods[244]
    assert.matches(last, show.values({ subject:change(), n = 1 }, 80), 1, true)
  end)
end)
