local files = require "ordo.util.files"
local host = require "support.host"
local reports = require "support.reports"
local shared = require "support.shared"

-- Fault 1 is found by a; fault 2 by c and d; fault 3 by none.
local FAULTS = host.file("faults.csv",
  "test,fault,detected\np.T#a,1,1\np.T#b,3,0\np.U#c,2,1\np.U#d,2,1\n")
local FORWARD = host.file("forward", "p.T#a\np.T#b\np.U#c\np.U#d\n")
local MIXED = host.file("mixed", "p.U#d\np.T#a\np.T#b\np.U#c\n")

local function evaluate(...)
  return host.run { "evaluate", ... }
end

describe("ordo evaluate", function()
  it("scores each order beside chance", function()
    local outcome = evaluate(FORWARD, MIXED, "--faults", FAULTS)
    -- 1 - (1 + 3) / 8 + 1 / 8, and 1 - (2 + 1) / 8 + 1 / 8. By chance, positions 5/2 and 5/3.
    assert.matches("forward +0%.6250 +1%.0\n", outcome.output)
    assert.matches("mixed +0%.7500 +1%.0\n", outcome.output)
    assert.matches("random %(expected%) +0%.6042 +1%.[23]\n", outcome.output)
    assert.matches("2 scored, 1 that no test detects", outcome.errors)
  end)

  it("gives the detection curve", function()
    local output = evaluate(FORWARD, "--faults", FAULTS).output
    assert.matches("forward +0.50 +0.50 +0.50 +0.50 +0.50 +1.00 +1.00", output)
    -- Two of four tests find the faults with chances 1/2 and 5/6.
    assert.matches("%(expected%) +0.38 +0.38 +0.38 +0.38 +0.67 +0.88 +1.00", output)
  end)

  it("saves the scores and the picture", function()
    local folder = host.folder()
    assert(evaluate(FORWARD, "--faults", FAULTS, "--out", folder .. "/scores.csv",
      "--plot", folder .. "/curve.svg").ok)
    assert.matches("forward,0.625,1", files.read(folder .. "/scores.csv"), 1, true)
    assert.matches("Faults detected", files.read(folder .. "/curve.svg"))
  end)

  it("takes a report's failures as faults, and its durations as costs", function()
    local report = host.file("junit.xml", '<testsuite><testcase name="slow" time="3"/>'
      .. '<testcase name="bad" time="1"><failure/></testcase></testsuite>')
    -- Half of bad's second lies after the fault is found, out of four.
    assert.matches("0%.2500 +0%.1250 +2%.0", evaluate(report, "--faults", report).output)
  end)

  it("scores in time, as the runner would run the order", function()
    local report = host.file("times.csv", "run,test,verdict,seconds\n"
      .. "1,p.T#a,pass,1\n1,p.T#b,pass,2\n1,p.U#c,pass,3\n1,p.U#d,pass,4\n")
    local function row(...)
      return evaluate(MIXED, "--faults", FAULTS, "--reports", report, ...).output
        :match "mixed +([^\n]*)":gsub(" +", " "), nil
    end
    -- d ends at 4 s and a at 5 s, or with classes together at 8 s, of 10 s.
    assert.equal("0.7500 0.6750 1.0 4.000 0.5000", (row()))
    assert.equal("0.6250 0.5250 1.0 4.000 0.2500", (row("--together", "class")))
    assert.equal("0.6250 0.8750 1.0 1.000 0.5000", (row("--workers", "2")))
    assert.equal("0.7500 0.0000 - - 0.0000", (row("--budget", "3s")))
    assert.matches("needs durations: .* such as 10%%\n",
      evaluate(MIXED, "--faults", FAULTS, "--budget", "3").errors)
  end)

  it("warns of durations that are all zero, and prints no NaN", function()
    local report = host.file("junit.xml",
      '<testsuite><testcase name="bad" time="0"><failure/></testcase></testsuite>')
    local outcome = evaluate(report, "--faults", report)
    assert.matches("warning: every duration is zero", outcome.errors)
    assert.not_matches("nan", outcome.output:lower())
  end)

  it("counts timed-out mutants apart", function()
    local order = host.file("order", "shop.CartTest#one\n")
    assert.matches("1 scored, 1 that no test detects, 1 detected without a named test",
      evaluate(order, "--faults", reports.path "mutations.xml").errors)
  end)

  it("refuses kills by class for an order of methods, unless they are merged", function()
    local folder = host.folder()
    files.write(folder .. "/killMap.csv", "TestNo,MutantNo\n2,1\n")
    files.write(folder .. "/testMap.csv", "TestNo,TestName\n1,p.T\n2,p.U\n")
    assert.matches("names test classes.*%-%-by class", evaluate(FORWARD, "--faults", folder).errors)
    assert.matches("forward +0%.2500",
      evaluate(FORWARD, "--faults", folder, "--by", "class").output)
  end)

  it("refuses orders of different tests, and faults that none detects", function()
    local short = host.file("short", "p.T#b\n")
    assert.matches("lacks 3 of the tests", evaluate(FORWARD, short, "--faults", FAULTS).errors)
    local outcome = evaluate(short, "--faults", FAULTS)
    assert.is_false(outcome.ok)
    assert.matches("2 more faults are detected only by tests that the order lacks", outcome.errors)
  end)

  it("scores selections by what they save and miss", function()
    local times = host.file("times.csv", "run,test,verdict,seconds\n"
      .. "1,p.T#a,pass,1\n1,p.T#b,pass,2\n1,p.U#c,pass,3\n1,p.U#d,pass,4\n")
    local some, none = host.file("some", "p.U#c\np.T#b\n"), host.file("none", "")
    local plot = host.folder() .. "/curves.svg"
    local outcome = evaluate(FORWARD, "--faults", FAULTS, "--reports", times, "--selection", some,
      "--selection", none, "--plot", plot)
    assert(outcome.ok, outcome.errors)
    -- Two tests drawn at random miss the faults with chances 1/2 and 1/6.
    assert.matches("some +2 +0.500 +0.500 +1 +0.667 +0.333 +0.500\n", outcome.output)
    assert.matches("none +0 +1.000 +1.000 +2 +2.000 +0.000 +%-\n", outcome.output)
    assert.matches("suite's time.*some +0.00 +0.00 +0.00 +0.00 +0.50 +0.50 +0.50", outcome.output)
    assert.matches("Seconds", files.read(plot))
    assert.matches(" 1.000 +0.500\n", evaluate(FORWARD, "--faults", FAULTS, "--selection", some,
      "--reference", host.file("b", "p.T#b\n")).output)
  end)

  it("joins an order of numbers to the rows of a bare matrix", function()
    local order, kills = host.file("order", "3\n1\n2\n"), host.file("kills", "00\n00\n01\n")
    assert.matches("order +0%.8333", evaluate(order, "--faults", kills).output)
  end)
end)

shared.describe("ordo evaluate on real mutants", function()
  it("agrees with the published order's APFD", function()
    for _, row in ipairs(shared.tsv "aga.expected.tsv") do
      local folder = shared.path("aga/" .. row.subject)
      if files.is_file(folder .. "/mutantKillMatrix") then
        local outcome =
          evaluate(folder .. "/additional.expected", "--faults", folder .. "/mutantKillMatrix")
        assert.matches(("%.4f"):format(row.apfd_additional), outcome.output, 1, true)
      end
    end
  end)
end)
