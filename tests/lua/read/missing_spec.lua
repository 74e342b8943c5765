-- Cells and rows that hold no datum.
local host = require "support.host"
local ordo = require "ordo"

describe("a duration that a report leaves out", function()
  local reading = require "ordo.read.reading"
  for name, text in pairs {
    ["junit.xml"] = '<testsuite><testcase classname="T" name="a" time="0"/><testcase '
      .. 'classname="T" name="b" time="%s"/>'
      .. '<testcase classname="T" name="c" time="2"/></testsuite>',
    ["runs.csv"] = "build,test,verdict,seconds\n1,a,pass,0\n1,b,pass,%s\n1,c,pass,2\n",
    ["kanonizo.csv"] = "TestCase,ExecutionTime,Passed\nT.a,0,true\nT.b,%s,true\nT.c,2000,true\n",
    ["tests.csv"] = "name,outcome,runtime,stacktrace\nT#a,PASS,0,\nT#b,PASS,%s,\n"
      .. "T#c,PASS,2000000000,\n",
    ["history.csv"] = "project,version,num_revisions,revision_id,test_name,test_runtime,outcome\n"
      .. "p,1,1,-1,T::a,0,pass\np,1,1,-1,T::b,%s,pass\np,1,1,-1,T::c,2000,pass\n",
  } do
    it("is unknown, not 0 s, in " .. name, function()
      for _, gap in ipairs { "", "NA" } do
        local read = reading.of(host.file(name, text:format(gap)))
        local run = read.run or read.holds == "history" and read.value[1] or read.value
        assert.same({ 0, false, 2 }, run.durations)
      end
    end)
  end
end)

describe("a table of results", function()
  local function mean_of(text)
    local path = host.file("r.csv", text)
    local outcome = host.run { "-e", ("print(ordo.results(%q):mean 'n')"):format(path) }
    return tonumber(outcome.output), outcome.errors
  end

  for _, text in ipairs {
    "project,n\na,1\nb,2\nc,6\nTotal,9\nMean,3\n",
    "project,n\nTOTAL:,7\na,1\nb,2\nc,6\n",
    "name;n\na;1,5\nb;1,5\nc;6\nAverage;3,0\n",
    "kind,tool,n\nx,a,1\nx,b,2\nx Total,,3\ny,c,6\ny Total,,6\n,Grand Total,9\n",
    "technique,n\na,1\nb,2\nc,6\nTotal,9\n",
  } do
    it("loses the summaries of " .. text:gsub("\n", " "), function()
      local mean, notes = mean_of(text)
      assert.equal(3, mean)
      assert.matches("sums up other rows", notes)
    end)
  end

  it("loses a row of units", function()
    assert.equal(3, (mean_of "name,n\n,s\na,2\nb,4\n"))
  end)

  it("keeps a technique that is called total, even at the mean of the others", function()
    assert.same({ 3, "" }, { mean_of "strategy,n\nrandom,2\nadditional,4\nTotal,3\n" })
    assert.same({ 2, "" }, { mean_of "way,n\na,1\nb,2\ntotal,3\nc,2\n" })
  end)

  it("keeps a last row that does not add up, and says so", function()
    local mean, notes = mean_of "name,n\na,1\nb,2\nTotal,6\n"
    assert.equal(3, mean)
    assert.matches("line 4 is kept", notes)
  end)

  it("says that a cell is past the limit, not that it is never closed", function()
    local long = host.file("r.csv", 'name,n\n"' .. ("x\n"):rep(10001) .. '",1\n')
    assert.matches(":2: .*past the limit of 16 MiB or 10,000 lines",
      host.failure(ordo.results, long))
  end)
end)

describe("Kanonizo's history", function()
  local HEADER = "project;version;num_revisions;revision_id;test_name;test_runtime;outcome\n"

  it("has thousands where a spreadsheet grouped them, and needs an outcome", function()
    local grouped = host.file("h.csv", HEADER .. "p;1;1;-1;T::a;2.000;Pass.\n")
    assert.same({ { 2 }, { "pass" } },
      { ordo.read(grouped)[1].durations, ordo.read(grouped)[1].verdicts })
    assert.matches("'#N/A' is no outcome",
      host.failure(ordo.read, host.file("h.csv", HEADER .. "p;1;1;-1;T::a;2;#N/A\n")))
  end)
end)

describe("a list of names", function()
  it("has no header, so it loses no line", function()
    assert.same({ "a", "name", "test", "b" },
      ordo.read(host.file("list.txt", "a\nname\ntest\nb\n"), { format = "names" }))
  end)
end)

describe("JUnit XML", function()
  it("gives each case's file, or else its suite's", function()
    local function suite(attributes, last)
      return ('<testsuite %s><testcase classname="A" name="a" time="1"/><testcase classname="A" '
        .. 'name="b" time="1" %s/></testsuite>'):format(attributes, last or "")
    end
    local report = "<testsuites>" .. suite 'name="x/a.js"' .. suite('file="b.rb"', 'file="c.rb"')
      .. suite 'name="A"' .. "</testsuites>"
    assert.same({ "x/a.js", "x/a.js", "b.rb", "c.rb" }, ordo.read(host.file("r.xml", report)).files)
  end)
end)
