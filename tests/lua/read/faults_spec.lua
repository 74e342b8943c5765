local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local reports = require "support.reports"

local by_test, read = reports.by_test, reports.read

describe("the distinct names of a list", function()
  it("are as many as a table counts", function()
    local rng = require "ordo".rng(1)
    for count = 0, 300, 20 do
      local names = lists.map(lists.range(count), function() return ("x"):rep(rng:integer(99)) end)
      assert.equal(#lists.sorted_keys(lists.set(names)),
        require "ordo.core.name_lists".count_distinct(names))
    end
  end)
end)

describe("the sorted keys of a table", function()
  it("stand as table.sort leaves them, whatever their bytes", function()
    local rng, bytes, set = require "ordo".rng(1), { "\0", "a", "B", "\233" }, {}
    for _ = 1, 300 do
      set[table.concat(lists.map(lists.range(rng:integer(0, 5)),
        function() return bytes[rng:integer(#bytes)] end))] = true
    end
    local expected = {}
    for key in pairs(set) do
      expected[#expected + 1] = key
    end
    table.sort(expected)
    assert.same(expected, lists.sorted_keys(set))
  end)
end)

describe("PIT's mutations", function()
  it("splits lists of tests at the bars between names only", function()
    local killed = { "shop.Cart#total(int,int):5 MathMutator 5" }
    assert.same({
      ["shop.CartTest#one"] = killed, ["shop.CartTest#bulk[a|b]"] = killed,
      ["shop.LabelTest$Empty#clean(String, int)[2]"] = {},
    }, by_test(read "mutations.xml".value))
  end)

  it("counts apart a mutant that timed out and names no test", function()
    local reading = read "mutations.xml"
    assert.equal(2, reading.facts.detected)
    assert.equal(1, reading.facts["detected by no named test"])
    assert.same({ 2, 0, 0 }, reading.value:column_counts())
    assert.same({}, reading.notes)
  end)

  it("warns of first killers only", function()
    local text = files.read(reports.path "mutations.xml"):gsub("killingTests", "killingTest")
    assert.matches("fullMutationMatrix", reports.read_text(text).notes[1])
  end)
end)

describe("Major", function()
  it("names tests and mutants from the files beside the kill map", function()
    local first = "shop.Cart#total(int,int):5 AOR 1"
    local kills = read "major".value
    assert.same({
      ["shop.CartTest#one"] = { first }, ["shop.LabelTest#clean"] = {},
      ["shop.CartTest#bulk"] = { first, "shop.Label$Rule#<init>:6 COR 3" },
    }, by_test(kills))
    assert.equal("shop.Cart:3 LVR 2", kills:units()[2])
  end)

  it("refuses kill.csv, and says what to export", function()
    assert.matches("kill.csv.*exportKillMap",
      reports.refusal "MutantNo,[FAIL | TIME | EXC | LIVE]\n1,FAIL\n")
  end)

  it("refuses a test that its map lacks", function()
    assert.matches(":3: test '9' is not in .*testMap.csv", reports.refusal(
      "TestNo,MutantNo\n1,1\n9,1\n", { tests = reports.path "major/testMap.csv" }))
  end)
end)

describe("Defects4J's triggers", function()
  it("are one fault, with traces", function()
    local reading = read "triggers.txt"
    assert.same({ "shop.CartTest#bulk", "shop.LabelTest#clean" }, reading.value:tests())
    assert.same({ 2 }, reading.value:column_counts())
    assert.matches("--- expected\n\tat shop.Cart.total", reading.run.traces[1], 1, true)
  end)

  it("may be a plain list", function()
    local fault = reports.read_text("p.T::a\np.T#b\n", { format = "defects4j-triggers" }).value
    assert.same({ "p.T#a", "p.T#b" }, fault:tests())
  end)
end)

local function report(cases, timestamp)
  local stamp = timestamp and (' timestamp="%s"'):format(timestamp) or ""
  return ("<testsuite%s>%s</testsuite>"):format(stamp, cases:gsub("(%a+)(!?)", function(name, mark)
    return ('<testcase classname="p.T" name="%s">%s</testcase>')
      :format(name, mark == "!" and "<failure/>" or "")
  end))
end

local function verdicts(runs)
  return lists.map(runs, function(run) return table.concat(run.verdicts, " ") end)
end

describe("JUnit XML", function()
  it("gives verdicts, durations and traces", function()
    assert.same({
      tests = {
        "shop.CartTest#one", "shop.CartTest#bulk", "shop.LabelTest#clean(String, int)[2]",
        "shop.LabelTest#wobbly", "shop.LabelTest#later",
      },
      verdicts = { "pass", "fail", "fail", "pass", "skip" },
      durations = { 1200.5, 0.25, false, 0, 0 },
      traces = { [2] = "java.lang.AssertionError: <18>", [3] = "no fixture" },
    }, read "junit.xml".value)
  end)

  it("makes runs of a folder, in the order that people count", function()
    local folder = host.folder()
    files.write(folder .. "/build-10/TEST-a.xml", report "a")
    files.write(folder .. "/build-10/TEST-b.xml", report "b")
    files.write(folder .. "/build-9/TEST-a.xml", report "a!")
    files.write(folder .. "/build-9/pom.xml", "<project/>")
    assert.same({ "fail", "pass pass" }, verdicts(ordo.read(folder, { format = "history" })))
    assert.same({ "pass", "pass" }, ordo.read(folder).verdicts)
  end)

  it("goes by timestamps where all reports have them", function()
    local folder = host.folder()
    files.write(folder .. "/a.xml", report("a", "2024-05-01T10:00:00+00:00"))
    files.write(folder .. "/b.xml", report("a!", "2024-05-01T11:00:00+02:00"))
    assert.same({ "fail", "pass" }, verdicts(ordo.read(folder, { format = "history" })))
  end)
end)

describe("a table of past runs", function()
  it("is sorted by date", function()
    local runs = read "history.csv".value
    assert.same({ "fail", "skip", "pass fail" }, verdicts(runs))
    assert.same({ 0.25, 1.5 }, runs[3].durations)
  end)

  it("takes RETECS's columns", function()
    local text = "Id;Name;Duration;LastRun;LastResults;Verdict;Cycle\n"
      .. "1;7;30;2016-02-01;[1];0;10\n2;7;30;2016-01-01;[];1;9\n"
    assert.same({ "fail", "pass" }, verdicts(reports.read_text(text).value))
  end)

  it("refuses dates only if their order is in doubt", function()
    local header = "date,test,result\n"
    assert.same({ "fail", "pass" },
      verdicts(reports.read_text(header .. "01/02/2024,t,pass\n25/01/2024,t,fail\n").value))
    assert.matches("day or its month first",
      reports.refusal(header .. "01/02/2024,t,pass\n02/01/2024,t,fail\n"))
  end)

  it("leaves out the run that Kanonizo predicts", function()
    assert.same({ "fail", "pass" }, verdicts(read "kanonizo-history.csv".value))
  end)
end)

describe("orders", function()
  it("come from Kanonizo's table, in both spellings", function()
    assert.same({ "shop.CartTest#bulk", "shop.LabelTest#clean", "shop.CartTest#one" },
      read "kanonizo.csv".value)
    local newer = "TestCase,ExecutionTime,Passed,Failures,TotalLinesCovered\n"
      .. 'm[1, "a",2](p.T),3,false,Error: 1,true\n\tat p.T.m,9\nn(p.T),0,true,,4\n'
    assert.same({ 'p.T#m[1, "a",2]', "p.T#n" }, reports.read_text(newer).value)
  end)

  it("come from what pytest collects", function()
    assert.same({ "t.py::a[1, é|x]", "t.py::b" },
      reports.read_text "t.py::a[1, é|x]\r\nt.py::b\r\n\r\n2 tests collected in 0.01s\r\n".value)
  end)
end)
