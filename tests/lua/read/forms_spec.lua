-- Forms of coverage, warnings and tables that tools and people write, beside the plain ones.
local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local reports = require "support.reports"

local function value_of(text, options)
  return reports.read_text(text, options).value
end

describe("coverage.py's contexts", function()
  local function by_test(contexts)
    return reports.by_test(value_of(
      '{"meta": {"show_contexts": true}, "files": {"a.py": {"contexts": {' .. contexts .. "}}}}"))
  end

  it("lose their static part, phase and xdist group", function()
    assert.same({ ["t.py::test_a"] = { "a.py:2" }, ["t.py::test_b[x|y@z]"] = { "a.py:3" } }, by_test
      '"1": ["ci"], "2": ["ci|t.py::test_a@db|setup", "ci"], "3": ["ci|t.py::test_b[x|y@z]|run"]')
    assert.same({ ["t.test_b"] = { "a.py:2" } }, by_test '"1": [""], "2": ["ci|t.test_b"]')
  end)

  it("are read across chunks as they were drawn", function()
    local rng, lines, expected = ordo.rng(1), {}, {}
    for line = 1, 200 do
      lines[line] = ('"%d": ["%s"]'):format(line, table.concat(lists.map(
        rng:sample(lists.range(900), rng:integer(1, 100)), function(number)
          local test = ("t.py::test_%s%d"):format(("x"):rep(number % 40), number)
          expected[test] = expected[test] or {}
          table.insert(expected[test], "a.py:" .. line)
          return test .. "|run"
        end), '", "'))
    end
    assert.same(expected, by_test(table.concat(lines, ",\n")))
  end)
end)

describe("lcov's functions", function()
  local function units(records)
    return value_of((records:gsub(" ", "\n"))):units()
  end

  it("end at their last line, or at the next function if they have none", function()
    assert.same({ "a.c#f:2", "a.c:4", "a.c#g:6", "a.c:9" },
      units "TN:t SF:a.c FN:1,3,f FN:5,7,g DA:2,1 DA:4,1 DA:6,1 DA:9,1 end_of_record")
    assert.same({ "a.c#f:2", "a.c#f:4", "a.c#g:6" },
      units "TN:t SF:a.c FN:5,g FN:1,f DA:2,1 DA:4,1 DA:6,1 end_of_record")
  end)

  it("end before a line that ran when they did not", function()
    assert.same({ "a.js#f:2", "a.js:9" },
      units "TN:t SF:a.js FN:1,f FNDA:0,f DA:2,0 DA:9,1 end_of_record")
  end)
end)

describe("warnings", function()
  it("flag their class in SpotBugs' xdocs layout", function()
    assert.same({ class = "p.B", line = 7, rule = "NP" }, value_of('<BugCollection><file classname='
      .. '"p.B"><BugInstance type="NP" lineNumber="7"/></file></BugCollection>')[1])
  end)

  it("have SARIF's bases before their paths", function()
    assert.equal("/ci/my app/x.py", value_of([[{"runs": [{"results": [{"locations": [
      {"physicalLocation": {"artifactLocation": {"uri": "x.py", "uriBaseId": "APP"}}}]}],
      "originalUriBaseIds": {"APP": {"uri": "my%20app/", "uriBaseId": "ROOT"},
      "ROOT": {"uri": "file:///ci/"}}}]}]])[1].path)
  end)

  it("reach a nested class, however the version of PMD spells it", function()
    local quiet = stub(require "ordo.util.say", "fact")
    finally(function() quiet:revert() end)
    local coverage = ordo.matrix({ {} },
      { units = { "p.A#m():1", "p.A$B#m():5", "p.A$B$C#m():9", "p.Second#m():20" } })
    for _, case in ipairs {
      { "6.55.0", "A$B", 2 }, { "7.17.0", "B", 2 }, { "7.17.0", "C", 3 }, { "7.17.0", "A", 1 },
      { "7.17.0", "Second", 4 }, { "7.18.0", "A.B.C", 3 },
    } do
      local report = host.file("pmd.xml", ('<pmd version="%s"><file name="src/p/A.java"><violation '
        .. 'package="p" class="%s" method="m"/></file></pmd>'):format(case[1], case[2]))
      local warning = require "ordo.subject".gather_code.warnings({ report }, coverage)[1]
      local _, in_method = coverage:within { methods = { warning.method } }
      assert.same({ case[3] }, lists.filter(lists.range(4), function(at) return in_method[at] end))
    end
  end)
end)

describe("an encoding", function()
  local function utf16(text, order)
    return ("\u{feff}" .. text):gsub(utf8.charpattern, function(character)
      return (order .. "I2"):pack(utf8.codepoint(character))
    end)
  end

  it("of UTF-16 with its mark makes no difference to any format", function()
    for _, name in ipairs(files.list(reports.path "")) do
      if name:find "%." then
        local text, facts = files.read(reports.path(name)), require "ordo.read".facts
        for _, order in ipairs { "<", ">" } do
          assert.same(facts(reports.read(name)), facts(reports.read_text((utf16(text, order)))))
        end
      end
    end
    assert.same({ 2, 3 }, value_of((utf16("0\r\n1 2\r\n", "<"))):row(2))
    local long = '<?xml version="1.0" encoding="UTF-8"?><testsuite>'
      .. ('<testcase name="\u{4e2d}"/>'):rep(20000) .. "</testsuite>"
    assert.equal("\u{4e2d}", value_of((utf16(long, "<"))).tests[20000])
  end)

  it("is the one that XML declares", function()
    local report = '<?xml version="1.0" encoding="%s"?><testsuite><testcase name="\128\233"/>'
      .. "</testsuite>"
    assert.same({ "\u{20ac}\u{e9}" }, value_of(report:format "windows-1252").tests)
    assert.matches("'klingon' is unknown", reports.refusal(report:format "klingon"))
    assert.matches(":1: invalid XML", reports.refusal(report:format "UTF-8"))
  end)
end)

describe("a table", function()
  it("may have units under its header and totals at its foot", function()
    for _, parts in ipairs {
      { "date,test,verdict,duration\n", ",,,s\n", "2024-01-01,a,pass,1\n", "Total,,,1\n" },
      { "TestCase,ExecutionTime,Passed\n", ",ms,\n", "p.T.a,5,true\n", "Total,5,\n" },
      { "name,outcome,runtime,stacktrace\n", ",,ns,\n", "p.T#a,PASS,5,\n", "Total,,5,\n" },
      { "test,unit,count\n", ",,hits\n", "a,u,2\n", "Total,,2\n" },
    } do
      local facts, read = require "ordo.read".facts, reports.read_text(table.concat(parts))
      assert.same(facts(reports.read_text(parts[1] .. parts[3])), facts(read))
      assert.equal(2, #read.notes)
    end
  end)

  it("of Kanonizo's history may have its columns in any order", function()
    local runs = value_of("outcome, test_runtime, test_name, revision_id, num_revisions\n"
      .. "pass, 1, p.T::a, 0.0, 3\nfail, 20.0, p.T::a, -1.0, 3\npass, 10, p.T::a, -2.0, 3\n")
    assert.same({ { "pass" }, { "fail" }, { 0.02 } },
      { runs[1].verdicts, runs[2].verdicts, runs[2].durations })
  end)

  it("of GZoltar's tests may be rearranged, and lack a time", function()
    local run = value_of "runtime,stacktrace,outcome,name\nNA,,PASS,p.T#a\n2000,,FAIL,p.T#b\n"
    assert.same({ { "p.T#a", "p.T#b" }, { false, 2e-6 } }, { run.tests, run.durations })
  end)

  it("of tests may leave the commas of a name unquoted", function()
    assert.same({ "p.T#m(int,int)" },
      value_of("test,owner\np.T#m(int,int),ann\n", { format = "names" }))
  end)

  it("of ids may end its lines in carriage returns", function()
    local cells = value_of "0 2\r\r1\r"
    assert.same({ { 1, 3 }, {}, { 2 } }, { cells:row(1), cells:row(2), cells:row(3) })
  end)

  it("of lizard's keeps a first row that has a line break, and grouped counts", function()
    local row = '"1,200",2,3,1,5,f@1-5@a.py,a.py,f,"f(%s)",1,5\n'
    assert.same({ 1200, 1200 }, value_of(row:format "\n" .. row:format "").values.NLOC)
  end)
end)

describe("JSON", function()
  it("may stand under a comment, and its errors have a line", function()
    assert.equal(0, #value_of '// exported\n{"runs": []}')
    assert.matches("input:3: cannot read the JSON", reports.refusal '{"runs": [\n{},\n]}')
  end)
end)
