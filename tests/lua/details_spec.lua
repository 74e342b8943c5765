local host = require "support.host"
local ordo = require "ordo"
local toy = require "support.toy"

describe("a subject", function()
  local subject = toy()

  it("leads from a test to its units, faults and verdict", function()
    local test = subject:test "divide"
    assert.same({ "p.CalcTest#divide", 2, "fail", 2 },
      { test.name, test.number, test.verdict, test.seconds })
    assert.same({ "p.Calc#divide(int,int):7", "p.Calc#divide(int,int):8" }, test.units)
    assert.same({ regression = { "p.Calc" }, mutant = {} }, test.faults)
    assert.same({ "p.Calc#divide(int,int):7" }, subject:test(2, { release = "new" }).units)
  end)

  it("leads from a method to its tests and warnings", function()
    local method = subject:method "Calc#divide"
    assert.same({ "p.CalcTest#divide" }, method.tests)
    assert.same({ "DIVIDE", true }, { method.warnings[1].rule, method.changed })
    method = subject:method("add", { source = "static" })
    assert.same({ { "p.CalcTest#add", "p.ParserTest#parse" }, {}, false },
      { method.tests, method.warnings, method.changed })
    assert.equal("p.Parser#parse(java.lang.String)", subject:method "Parser#parse(String)".name)
  end)

  it("leads from a class to its tests and metrics", function()
    local class = subject:class "Parser"
    assert.same({ "p.ParserTest#parse" }, class.tests)
    assert.same({ lines = 40, branches = 12, is_buggy = 0 }, class.metrics)
    assert.equal(2, subject:class "Token".metrics.lines)
    assert.equal(1, #subject:class "Calc".warnings)
  end)

  it("finds warnings and metrics that other tools spell or place differently", function()
    local method = ordo.subject {
      project = "toy", version = "1", coverage = subject:coverage(),
      warnings = {
        { path = "src/p/Parser.java", line = 5 }, { path = "src/p/Calc.java", line = 3 },
      },
      metrics = { method = ordo.metrics {
        names = { "p.Calc#add(int,int)", "p.Parser#parse(String)" }, values = { lines = { 1, 30 } },
      } },
    }:method "parse"
    assert.same({ { { path = "src/p/Parser.java", line = 5 } }, { lines = 30 } },
      { method.warnings, method.metrics })
  end)

  it("shows a technique no more this way than any other", function()
    local blind = subject:blind()
    assert.same({}, blind:test "divide".faults)
    assert.is_nil(blind:test "divide".verdict)
    assert.is_nil(blind:method "divide".changed)
    assert.is_nil(blind:class "Calc".metrics.is_buggy)
  end)

  it("says which names a part could mean", function()
    assert.matches("any of 2 tests", host.failure(subject.test, subject, "CalcTest"))
  end)

  it("is found in its corpus by its name, in any letter case, or by a part", function()
    local corpus = ordo.corpus "java-releases"
    assert.equal("commons-csv 1.4-1.5", corpus["Commons-CSV 1.4-1.5"].name)
    assert.equal("commons-csv 1.4-1.5", corpus:find "csv@1.4".name)
    assert.matches("any of 6 subjects", host.failure(corpus.find, corpus, "csv"))
  end)

  it("withholds a fix even from a technique that asks for the change", function()
    local bug = ordo.subject {
      project = "toy", version = "1", coverage = subject:coverage(),
      change = { classes = { "p.Calc" }, bound = true, withheld = true },
    }
    assert.is_true(bug:has "change")
    assert.is_false(bug:blind { change = true }:has "change")
  end)

  it("shows techniques the other release's coverage in a view", function()
    assert.same({ 2, 3 }, subject:blind():coverage():row(2))
    assert.same({ 2 }, subject:view { release = "new" }:blind():coverage():row(2))
    assert.equal(subject, subject:view { release = "old" })
  end)
end)
