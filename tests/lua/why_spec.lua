local host = require "support.host"
local ordo = require "ordo"
local toy = require "support.toy"

describe("why", function()
  -- The toy's one regression lies in p.Calc, whose changed method has a warning. Its trigger is
  -- test 2, and the tests take 1, 2, 6 and (the mean of those) 3 seconds.
  local subject = toy()

  it("gives each fault's trigger with its position and time under both orders", function()
    local why = ordo.why(subject, { 3, 4, 1, 2 }, { 2, 1, 3, 4 })
    assert.equal(1, #why)
    local row = why[1]
    assert.same({ "p.Calc", "CalcTest#divide", 4, 1, 3, 12, 2 }, {
      row.fault, row.triggers, row.position_a, row.position_b, row.difference, row.seconds_a,
      row.seconds_b,
    })
    assert.equal("3 tests, with 2 of ParserTest and 1 of CalcTest", row.ahead_a)
    assert.matches("^CalcTest#add: covers 1 statement", row.grounds_a)
    assert.is_nil(row.grounds_b)
  end)

  it("says whether the faulty code was a suspect", function()
    local faults = ordo.matrix({ { 1 }, { 2 }, { 3, 4 }, {} }, { units = {
      "p.Calc#add(int,int):3 Math", "p.Calc#divide(int,int):7 Math", "p.Parser", "tests of p.X",
    } })
    local why = ordo.why(subject, "qtep", "total", { faults = faults })
    assert.same({ "class", "method", "no" }, why:column "suspect_bf")
    assert.same({ "Calc#add(int,int)", "Calc#divide(int,int)", "Parser" }, why:column "code")
  end)

  it("finds a real bug's code in its fix", function()
    local coverage = subject:coverage()
    local bug = ordo.subject {
      project = "toy", version = "1", coverage = coverage, warnings = subject:warnings(),
      faults = ordo.matrix({ { 1 } }, { tests = { "p.CalcTest#divide" }, units = { "toy 1" } }),
      change = { classes = { "p.Calc" }, methods = { "p.Calc#divide(int,int)" }, bound = true },
    }
    local row = ordo.why(bug, "total", "qtep")[1]
    assert.same({ "Calc#divide(int,int)", "method" }, { row.code, row.suspect_bf })
    assert.is_nil(row.seconds_a)
  end)

  it("finds a commit's regression in the changed methods that its triggers run", function()
    local commit = ordo.subject {
      project = "toy", version = "1", coverage = subject:coverage(),
      faults = {
        regression = ordo.matrix({ { 1 } }, { tests = { "p.CalcTest#add" }, units = { "toy 1" } }),
      },
      change = {
        classes = { "p.Calc", "p.Parser" },
        methods = { "p.Calc#add(int,int)", "p.Parser#parse(java.lang.String)" },
      },
    }
    assert.equal("Calc#add(int,int)", ordo.why(commit, "total", "additional")[1].code)
  end)

  it("agrees with a walk through each order, for every mutant of a real subject", function()
    local real = ordo.corpus "java-releases":find "csv 1.4-1.5"
    local faults, seconds = real:faults "mutant", real:run().durations
    local why = ordo.why(real, "JMT-BF", { "random", seed = 7 }, { faults = "mutant" })
    assert.equal(select(2, faults:size()), #why)
    for label, order in pairs {
      a = ordo.variant.order("JMT-BF", real), b = ordo.techniques.random(real, { seed = 7 }),
    } do
      local elapsed, found_at, found_after = 0, {}, {}
      for position = 1, #order do
        elapsed = elapsed + (seconds[order[position]] or real:durations()[order[position]])
        for _, fault in ipairs(faults:row(order[position])) do
          found_at[fault] = found_at[fault] or position
          found_after[fault] = found_after[fault] or elapsed
        end
      end
      for fault, row in ipairs(why) do
        assert.equal(found_at[fault], row["position_" .. label])
        assert.equal(found_after[fault], row["seconds_" .. label])
      end
    end
  end)

  it("lists a fault's triggers, and what ran ahead on the side that is later", function()
    local why = ordo.why(subject, { 4, 3, 2, 1 }, { 1, 2, 3, 4 }, { faults = "mutant" })
    assert.same({ 2, 1 }, why:triggers(2):column "position_a")
    assert.same({ 9, 12 }, why:triggers(2):column "seconds_b")
    assert.same({ "CalcTest#add", "CalcTest#divide", "ParserTest#parse" },
      why:ahead(2):column "test")
    assert.same({ "ParserTest#empty" }, why:ahead(2, "a"):column "test")
    assert.matches("order b finds it at test 3, after 9.000 s", why:explain(2), 1, true)
  end)

  it("gives the scores as reasons for a technique that has no others", function()
    local mine = ordo.technique { name = "mine", score = function() return { 9, 0.5, 1, 2 } end }
    local row = ordo.why(subject, mine, "total")[1]
    assert.same({ "scores 0.5", "ParserTest#parse: scores 1" }, { row.reason_a, row.grounds_a })
  end)

  it("is a table of results like any other", function()
    local why = ordo.why(subject, "qtep", "original", { faults = "mutant" })
    assert.equal(3, #ordo.results(host.file("why.csv", why:csv())))
    assert.equal(1, #why:where { position_b = 1 })
  end)

  it("draws two curves, against tests or seconds", function()
    local why = ordo.why(subject, "qtep", "original")
    assert.matches("original %*+ +qtep #+", tostring(why:plot()))
    assert.matches("Seconds", why:plot { x = "seconds" }:svg())
  end)

  it("tells two sides of one name apart", function()
    local why = ordo.why(subject, "total", "total")
    assert.matches("^total %(a%) against total %(b%)", tostring(why))
  end)

  it("refuses what it cannot compare", function()
    assert.matches("subject first", host.failure(ordo.why, subject:coverage(), "qtep", "total"))
    assert.matches("b must be an order", host.failure(ordo.why, subject, "qtep"))
    assert.matches("did you mean 'qtep'", host.failure(ordo.why, subject, "qtpe", "total"))
    local other = ordo.total(ordo.matrix({ {}, {}, {}, { 1 } }, { tests = { "a", "b", "c", "d" } }))
    assert.matches("other tests", host.failure(ordo.why, subject, other, "total"))
  end)
end)
