local host = require "support.host"
local ordo = require "ordo"
local toy = require "support.toy"

describe("a subject", function()
  local subject = toy()

  it("joins its parts to its tests by name", function()
    assert.same({ 2 }, subject:faults():column(1))
    assert.same({}, subject:coverage():row(4))
    assert.same({ 4 }, subject:coverage { release = "new" }:row(4))
    assert.same({ matched = 1, missing = 3, dropped = 0 }, subject:joins()["faults/regression"])
    assert.same({ "pass", "pass", "pass", false }, subject:run "old".verdicts)
    assert.same({ 1, 2, 6, 3 }, subject:durations())
  end)

  it("derives coarser coverage, and says what it lacks", function()
    assert.same({ 2 }, subject:coverage { source = "static", unit = "method" }:row(2))
    assert.is_false(subject:has("coverage", { unit = "branch" }))
    assert.matches("toy 1.0%-1.1 has no branch coverage %(it has dynamic statement",
      host.failure(subject.coverage, subject, { unit = "branch" }))
    assert.matches("did you mean 'mutant'", host.failure(subject.faults, subject, "mutants"))
    assert.matches("called with a colon", host.failure(subject.coverage))
  end)

  it("has views of the regression suite and of test classes", function()
    assert.equal(3, (subject:view { tests = "regression" }:faults "mutant":size()))
    local classes = subject:view { by = "class" }
    assert.same({ "p.CalcTest", "p.ParserTest" }, classes:tests())
    assert.same({ 2, 3 }, classes:faults "mutant":row(2))
    assert.same({ "fail", "pass" }, classes:run().verdicts)
    assert.same({ 3, 6 }, classes:durations())
  end)

  it("hides the answers from a technique, in its views too", function()
    local given = subject:blind()
    for _, blind in ipairs { given, given:view { by = "class" }, given:blind { change = true } } do
      assert.is_false(blind:has "faults" or blind:has "change" or blind:has("run", "new"))
      assert.is_false(blind:has("coverage", { source = "dynamic", release = "new" }))
      assert.same({}, blind:facts())
      assert.same({}, blind:joins())
      assert.same({ "lines", "branches" }, blind:metrics().columns)
      assert.equal("pass", blind:history()[1].verdicts[1])
    end
    assert.same({ "p.Calc" }, subject:blind { change = true }:change().classes)
  end)

  it("hides the durations of the run being scored, and keeps earlier ones", function()
    local tests = { "a", "b" }
    local function run(...) return { tests = tests, verdicts = {}, durations = { ... } } end
    local fields = { tests = tests, faults = ordo.matrix { { 1 }, {} }, runs = { new = run(7, 9) } }
    assert.is_false(ordo.subject(fields):blind():has "durations")
    assert.matches("durations", ordo.techniques.quickest:lacks(ordo.subject(fields)))
    fields.history = { run(2, 1) }
    assert.same({ 7, 9 }, ordo.subject(fields):durations())
    assert.same({ 2, 1 }, ordo.subject(fields):blind():durations())
    assert.same({ 2, 1 }, ordo.subject(fields):blind():blind():durations())
  end)

  it("gives CLAMI the cutoff that its suspects are asked with", function()
    local metrics = ordo.metrics {
      names = { "p.A", "p.B", "p.C", "p.D", "p.E" }, values = { lines = { 1, 2, 3, 4, 5 } },
    }
    local measured = ordo.subject { tests = { "t" }, metrics = { class = metrics } }
    for _, cutoff in ipairs { 30, 70 } do
      local flags = measured:suspects("DP", { cutoff = cutoff }).classes
      assert.same({ cutoff == 30, true }, { flags["p.C"], flags["p.E"] })
    end
    assert.matches("did you mean 'cutoff'",
      host.failure(measured.suspects, measured, "DP", { cutof = 90 }))
  end)

  it("refuses parts of another suite", function()
    local coverage = ordo.matrix({ { 1 } }, { tests = { "p.T#a" } })
    assert.matches("no test matches", host.failure(ordo.subject,
      { coverage = coverage, faults = ordo.matrix({ { 1 } }, { tests = { "q.U#b" } }) }))
    assert.matches("2 rows without names, but the suite has 1 test",
      host.failure(ordo.subject, { coverage = coverage, faults = ordo.matrix { { 1 }, {} } }))
  end)
end)

describe("QTEP's weights", function()
  local subject = toy()
  local function weights(...)
    local made = ordo.qtep.weights(...)
    return table.move(made, 1, #made, 1, {})
  end

  it("add the method's and the class's weight to the base", function()
    local suspects = { classes = { "p.Parser" }, methods = { "p.Calc#add", "p.Parser#parse" } }
    assert.same({ 101, 1, 1, 111, 11 },
      weights(subject:coverage(), suspects, { class = 10, method = 100 }))
  end)

  it("default to the paper's means, by the source of coverage", function()
    local found = subject:suspects "BF"
    assert.same({ 1 + 18.7, 1 + 11.6 + 18.7, 1, 1 },
      weights(subject:coverage { unit = "method" }, found))
    assert.equal(1 + 13.1 + 16.7, weights(subject:coverage { source = "static" }, found)[2])
    assert.same({ 1, 1, 1, 1, 1 }, weights(subject:coverage(), subject:suspects "none"))
  end)

  it("come from inspections that see no test class and no label", function()
    assert.same({ ["p.Calc"] = true, ["p.Parser"] = false, ["p.Parser$Token"] = false },
      subject:suspects "BF".classes)
    assert.same({ ["p.Calc"] = false, ["p.Parser"] = true, ["p.Parser$Token"] = false },
      subject:suspects "DP".classes)
  end)

  it("combine by union and by intersection", function()
    local coverage, given = subject:coverage(), { class = 10, method = 100 }
    assert.same({ 11, 111, 111, 11, 1 }, weights(coverage, subject:suspects "union", given))
    assert.same({ 1, 1, 1, 1, 1 }, weights(coverage, subject:suspects "intersection", given))
  end)

  it("refuse suspects of other code, and a negative weight", function()
    local coverage = subject:coverage()
    assert.matches("no suspect matches", host.failure(weights, coverage, { classes = { "q.X" } }))
    assert.matches("the class weight is %-1", host.failure(weights, coverage, {}, { class = -1 }))
  end)
end)
