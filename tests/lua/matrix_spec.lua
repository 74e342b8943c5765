local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"

local function rows_of(matrix)
  return lists.map(lists.range((matrix:size())), function(test) return matrix:row(test) end)
end

describe("a matrix", function()
  local coverage = ordo.matrix({ { 3, 1, 1 }, { 2 }, {}, { 4 } }, {
    tests = { "p.ATest#one", "p.BTest#one", "p.ATest#two", "p.BTest#two" },
    units = { "p.A#f(int):3", "p.A#f(int):4", "p.A#g():9", "p.B$In#f():2" },
    unit = "statement",
  })

  it("sorts its rows and drops repeats", function()
    assert.same({ { 1, 3 }, { 2 }, {}, { 4 } }, rows_of(coverage))
    assert.same({ 4, 4, 4 }, { coverage:size() })
    assert.same({ 2, 1, 0, 1 }, coverage:row_counts())
    assert.same({ 1 }, coverage:column(3))
  end)

  it("numbers tests that have no names, and gives out copies of names", function()
    assert.same({ "1", "2" }, ordo.matrix { { 1 }, {} }:tests())
    coverage:tests()[1] = "changed"
    assert.equal("p.ATest#one", coverage:tests()[1])
  end)

  it("selects by number or name, in the order given", function()
    local chosen = coverage:select { tests = { 4, "p.ATest#one" }, units = { 4, 1, 1 } }
    assert.same({ { 1 }, { 2, 3 } }, rows_of(chosen))
    assert.same({ "p.BTest#two", "p.ATest#one" }, chosen:tests())
    assert.matches("cannot select test 5",
      host.failure(coverage.select, coverage, { tests = { 5 } }))
  end)

  it("merges tests into classes and statements into methods or classes", function()
    local merged = coverage:merge { tests = "class", units = "method" }
    assert.same({ "p.ATest", "p.BTest" }, merged:tests())
    assert.same({ "p.A#f(int)", "p.A#g()", "p.B$In#f()" }, merged:units())
    assert.same({ { 1, 2 }, { 1, 3 } }, rows_of(merged))
    assert.same({ "p.A", "p.B$In" }, coverage:merge { units = "class" }:units())
  end)

  it("refuses to merge into methods that its units do not name", function()
    local lines = ordo.matrix({ { 1 } }, { units = { "src/a.py:3" } })
    assert.matches("names no method", host.failure(lines.merge, lines, { units = "method" }))
  end)

  it("joins another suite by name and counts what matched", function()
    local aligned = coverage:align { "p.BTest#two", "p.CTest#new", "p.ATest#one" }
    assert.same({ { 4 }, {}, { 1, 3 } }, rows_of(aligned))
    local about = aligned:about()
    assert.same({ 2, 1, 2 }, { about.matched, about.missing, about.dropped })
    assert.matches("no test matches", host.failure(coverage.align, coverage, { "q.Other#test" }))
  end)

  it("names the row and item that it cannot take", function()
    assert.matches("row 2: item 1 is 0", host.failure(ordo.matrix, { { 1 }, { 0 } }))
    assert.matches("item 1 is 1099511627776", host.failure(ordo.matrix, { { 1 << 40 } }))
    assert.matches("has 1 test, but there are 2 names",
      host.failure(ordo.matrix, { { 1 } }, { tests = { "a", "b" } }))
  end)

  it("prints the faults that it detects, with a trigger of each", function()
    local faults = ordo.matrix({ {}, { 1 }, { 1 } },
      { tests = { "T#a", "T#b", "T#c" }, units = { "bug", "hidden" }, unit = "fault" })
    assert.equal("matrix of 3 tests by 2 faults, 2 entries\n  bug: T#b and 1 more\n"
      .. "  1 fault that no test detects", tostring(faults))
  end)

  it("prints its size and first rows", function()
    assert.matches("^matrix of 4 tests by 4 statements, 4 entries\n  p.ATest#one: 2 statements\n",
      tostring(coverage))
  end)
end)
