local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local reports = require "support.reports"

-- Under additional: big, then other, then small.
local COVERAGE = host.file("coverage.csv", [[
test,unit
p.ATest#small,p.A#f():1
p.ATest#big,p.A#f():1
p.ATest#big,p.A#f():2
p.ATest#big,p.A#f():3
p.BTest#other,p.B#g():7
p.BTest#other,p.B#h():9
]])

local function junit(cases)
  local elements = cases:gsub("(%S+)#(%w+)(!?)", function(class, name, mark)
    return ('<testcase classname="%s" name="%s" time="0">%s</testcase>')
      :format(class, name, mark == "!" and "<failure/>" or "")
  end)
  return host.file("junit.xml", "<testsuite>" .. elements .. "</testsuite>")
end

local function prioritize(arguments, options)
  local outcome = host.run({ "prioritize", table.unpack(arguments) }, options)
  assert(outcome.ok, outcome.errors)
  local order = {}
  for line in outcome.output:gmatch "(.-)\n" do
    order[#order + 1] = line
  end
  return order, outcome.errors
end

local function additional(...)
  return prioritize { "--coverage", COVERAGE, "--technique", "additional", ... }
end

local function refusal(...)
  local outcome = host.run { "prioritize", ... }
  assert.same({ 1, "" }, { outcome.code, outcome.output })
  return outcome.errors
end

describe("ordo prioritize", function()
  it("prints only names on standard output", function()
    assert.same({ "p.ATest#big", "p.BTest#other", "p.ATest#small" }, (additional "--explain"))
  end)

  it("orders classes, and merges units", function()
    assert.same({ "p.ATest", "p.BTest" }, (additional("--by", "class")))
    assert.same({ "p.BTest#other", "p.ATest#small", "p.ATest#big" },
      (additional("--unit", "method")))
  end)

  it("runs first the tests that the coverage lacks", function()
    local order, errors = additional("--reports", junit "p.ATest#big p.CTest#new", "--explain")
    assert.same({ "p.CTest#new", "p.ATest#big", "p.BTest#other", "p.ATest#small" }, order)
    assert.matches("1 of 2 tests are in the coverage", errors)
    assert.matches("1  p.CTest#new: first, since it is new", errors, 1, true)
    assert.matches("2  p.ATest#big: covers 3 statements, 3 new; 2 that no other", errors, 1, true)
  end)

  it("keeps, but last, a test that only older reports have", function()
    local order = additional("--reports", junit "p.ATest#big p.ATest#old",
      "--reports", junit "p.ATest#big")
    assert.same({ "p.ATest#big", "p.BTest#other", "p.ATest#small", "p.ATest#old" }, order)
  end)

  it("takes a list of today's tests as the whole suite", function()
    local suite = host.file("suite", "p.ATest#small\np.BTest#other\np.BTest#new\n")
    assert.same({ "p.BTest#new", "p.BTest#other", "p.ATest#small" }, (additional("--suite", suite)))
  end)

  it("gives lcov's flattened names their real spelling again", function()
    local coverage = host.file("all.info", "TN:Cart_neg_0\nSF:a.c\nDA:1,1\nend_of_record\n")
    assert.same({ "Cart.new", "Cart.neg/0" },
      (prioritize { "--coverage", coverage, "--suite", host.file("s", "Cart.neg/0\nCart.new\n") }))
  end)

  it("by default, runs last time's failures early", function()
    local order = prioritize { "--coverage", COVERAGE, "--reports", junit "p.ATest#small!" }
    assert.equal("p.ATest#small", order[1])
  end)

  it("lets a history by class speak for the methods", function()
    local history = host.file("history.csv", "run,test,verdict\n1,p/BTest.java,fail\n")
    assert.equal("p.BTest#other", prioritize {
      "--coverage", COVERAGE, "--reports", history, "--technique", "recently-failed",
    }[1])
  end)

  it("joins warnings by a Windows path", function()
    local sarif = host.file("w.sarif", [[{"runs": [{"results": [{"locations": [{"physicalLocation":
      {"artifactLocation": {"uri": "C:\\ci\\src\\p\\B.java"}, "region": {"startLine": 7}}}]}]}]}]])
    local order, errors =
      prioritize { "--coverage", COVERAGE, "--warnings", sarif, "--technique", "qtep", "--explain" }
    assert.equal("p.BTest#other", order[1])
    assert.matches("2 in code with warnings", errors)
  end)

  it("joins lizard's lines even when the units are merged into methods", function()
    local metrics = host.file("lizard.csv", [[
2,1,9,0,2,f@1-3@p/A.java,p/A.java,f,f(),1,3
2,1,9,0,2,g@6-7@p/B.java,p/B.java,g,g(),6,7
9,9,99,9,9,h@8-16@p/B.java,p/B.java,h,h(),8,16
]])
    local _, errors = prioritize {
      "--coverage", COVERAGE, "--metrics", metrics, "--unit", "method", "--technique", "qtep",
      "--explain",
    }
    assert.matches("1  p.BTest#other: covers 2 methods, 2 new %(1 in suspect methods", errors)
  end)

  it("reads a diff from a pipe, and runs the tests of the change first", function()
    local diff = "--- a/src/p/B.java\n+++ b/src/p/B.java\n@@ -9 +9 @@\n-a\n+b\n"
    local order, errors = prioritize({ "--coverage", COVERAGE, "--diff", "-" }, { input = diff })
    assert.equal("p.BTest#other", order[1])
    assert.matches("technique: soonest", errors)
  end)

  it("sets the options of the technique", function()
    assert.matches("multiple of 0.25",
      refusal("--coverage", COVERAGE, "--technique", "triage", "--set", "rarity=0.1"))
    assert.matches("did you mean 'rarity'",
      refusal("--coverage", COVERAGE, "--technique", "triage", "--set", "rarty=1"))
  end)

  it("gives each test's chance, cost and main reason", function()
    local _, errors = prioritize {
      "--coverage", COVERAGE, "--reports", junit "p.ATest#small! p.ATest#big", "--explain",
    }
    assert.matches("1  p.ATest#small: chance %d+%.?%d*%%, cost 0.0002 s, mainly since it failed",
      errors)
  end)

  it("keeps classes together", function()
    assert.same({ "p.ATest#big", "p.ATest#small", "p.BTest#other" },
      (additional("--together", "class")))
  end)

  it("does not take a disabled test for a new one", function()
    local report = host.file("junit.xml", '<testsuite><testcase classname="p.ATest" name="big"/>'
      .. '<testcase classname="p.CTest" name="off"><skipped/></testcase></testsuite>')
    assert.equal("p.CTest#off", additional("--reports", report)[4])
    assert.equal("p.CTest#off", prioritize { "--coverage", COVERAGE, "--reports", report }[4])
  end)

  it("ends names with NUL, or quotes those that hold a line's end", function()
    local arguments = { "prioritize", "--coverage", host.file("c.csv", 'test,unit\n"a\nb",u\n') }
    assert.equal("$'a\\nb'\n", host.run(arguments).output)
    table.insert(arguments, "-z")
    assert.equal("a\nb\0", host.run(arguments).output)
  end)

  it("goes on, with a warning, when nothing has changed", function()
    local order, errors = prioritize { "--coverage", COVERAGE, "--diff", "-" }
    assert.equal(3, #order)
    assert.matches("warning: the change touches no code", errors)
  end)

  it("gives names back byte for byte, and spells pytest's as node ids", function()
    local odd = { 'a/t.py::m[x,"y" | z::é]', "a/t.py::m[<script>=`$(x)`%c\\d]" }
    local rows = lists.map(odd, function(name)
      return '"' .. name:gsub('"', '""') .. '",a.py:1\n'
    end)
    local coverage = host.file("odd.csv", "test,unit\n" .. table.concat(rows))
    assert.same({ "a/t.py::Box::new", odd[1], odd[2] }, (prioritize {
      "--coverage", coverage, "--reports", junit "a.t#m a.t.Box#new", "--technique", "total",
    }))
  end)

  it("returns each test once from every technique, whatever is tied, empty or repeated", function()
    local coverage = host.file("tied.csv", "test,unit\np.T#a,p.A#f():1\np.T#b,p.A#f():1\np.T#c,\n")
    local report = junit "p.T#a! p.T#a p.T#d"
    local kills = host.file("kills.csv", "test,fault\np.T#b,1\n")
    local metrics = host.file("metrics.csv", "class,loc\np.A,1\n")
    for name, technique in pairs(ordo.techniques) do
      local arguments = {
        "--coverage", coverage, "--coverage", coverage, "--reports", report, "--reports", report,
        "--metrics", metrics, "--metrics", metrics, "--diff", "-", "--technique", name, "--explain",
        technique.options.kills and "--kills=" .. kills or nil,
      }
      if not technique.bound and not lists.set(technique.needs).sources then
        local order, errors = prioritize(arguments)
        table.sort(order)
        assert.same({ "p.T#a", "p.T#b", "p.T#c", "p.T#d" }, order, name)
        assert.matches("warning: every duration is zero", errors)
        assert.not_matches("%f[%a]nan%f[%A]", errors)
      end
    end
  end)

  it("repeats a random order for the same seed only", function()
    local coverage = host.file("lists", ("1\n"):rep(20))
    local function shuffled(seed)
      return (prioritize { "--coverage", coverage, "--technique", "random", "--seed", seed })
    end
    assert.same(shuffled(5), shuffled(5))
    assert.not_same(shuffled(5), shuffled(6))
  end)

  it("takes a technique's file, and needs only the inputs that the technique does", function()
    local by_length = host.file("longest.lua", [[
      return ordo.technique {
        name = "longest",
        score = function(subject) return ordo.lists.map(subject:tests(), string.len) end,
      }]])
    local suite = host.file("suite.txt", "p.T#a\np.T#ccc\np.T#bb\n")
    local order, said = prioritize { "--suite", suite, "--technique", by_length, "--explain" }
    assert.same({ "p.T#ccc", "p.T#bb", "p.T#a" }, order)
    assert.matches("technique: longest\n", said)
    assert.same({ "p.T#bb", "p.T#ccc", "p.T#a" }, (prioritize {
      "--suite", suite, "--reports", junit "p.T#a p.T#ccc!", "--technique", "triage", "--explain",
    }))
    assert.same({ "p.T#b", "p.T#a" },
      (prioritize { "--reports", junit "p.T#a p.T#b!", "--technique", "recently-failed" }))
    assert.matches("give %-%-coverage", refusal("--suite", suite, "--technique", "total"))
    assert.matches("must return one technique",
      refusal("--suite", suite, "--technique", host.file("none.lua", "")))
  end)

  it("refuses with the cause and the cure", function()
    assert.matches("give %-%-coverage", refusal())
    assert.matches("did you mean 'total'", refusal("--coverage", COVERAGE, "--technique", "totl"))
    assert.matches("give %-%-reports", refusal("--coverage", COVERAGE, "--technique", "quickest"))
    assert.matches("expected coverage .* found faults",
      refusal("--coverage", reports.path "mutations.xml"))
    assert.matches("name no method; export .* or merge with %-%-unit class",
      refusal("--coverage", host.file("c.csv", "test,unit\nt,p.A:1\n"), "--unit", "method"))
    assert.matches("nothing matches the coverage",
      refusal("--coverage", COVERAGE, "--warnings", reports.path "spotbugs.xml"))
    assert.matches("no test matches", refusal("--coverage", COVERAGE, "--reports", junit "q.T#x"))
    assert.matches("expected a unified diff", refusal("--coverage", COVERAGE, "--diff", COVERAGE))
  end)
end)
