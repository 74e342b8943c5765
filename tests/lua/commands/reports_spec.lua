local host = require "support.host"
local ordo = require "ordo"
local reports = require "support.reports"

local path = reports.path

describe("each command's help", function()
  it("has an example", function()
    for _, command in ipairs { "inspect", "prioritize", "evaluate", "label", "import" } do
      assert.matches("Examples?:\n  ordo " .. command, host.run { command, "--help" }.output)
    end
  end)
end)

describe("ordo inspect", function()
  it("prints the format and its counts", function()
    assert.matches(
      "^format: gzoltar\nholds: coverage\ntests: 3\nunits: 4\nentries: 6\nfailing: 1\n",
      host.run { "inspect", path "gzoltar/matrix.txt" }.output)
  end)

  it("reads a pipe", function()
    assert.matches("rows: 2", host.run({ "inspect", "-" }, { input = "a,b\n1,2\n3,4\n" }).output)
  end)

  it("knows results files", function()
    local file = host.folder() .. "/study.results"
    ordo.results { { apfd = 0.5 }, { apfd = 0.75 } }:save(file)
    assert.matches("holds: results\nrows: 2\n", host.run { "inspect", file }.output)
    assert.equal(0.625, ordo.read(file):mean "apfd")
  end)
end)

describe("ordo label", function()
  -- Both metrics are above their medians in C and D alone.
  local metrics =
    host.file("m.csv", "class,loc,wmc,bug\np.A,1,1,0\np.B,2,2,1\np.C,8,9,1\np.D,9,8,1\n")

  it("prints a prediction for each row, and scores them by the label that it leaves out", function()
    local outcome = host.run { "label", metrics }
    assert.matches("\np.B,clean,clean,%-[%d.]+\r?\np.C,buggy,buggy,", outcome.output)
    assert.matches("CLAMI: 2 of 4 buggy, precision 1.000, recall 0.667", outcome.errors)
    assert.matches("selected: loc, wmc\n", outcome.errors)
  end)

  it("says when CLAMI has no model", function()
    local outcome = host.run { "label", host.file("flat.csv", "class,loc\np.A,1\np.B,1\n") }
    assert.is_true(outcome.ok)
    assert.matches("no model", outcome.errors)
  end)

  it("refuses a column that is not there", function()
    assert.matches("did you mean 'bug'", host.run { "label", metrics, "--label", "bgu" }.errors)
  end)
end)

describe("ordo import", function()
  it("refuses --static without coverage", function()
    local outcome = host.run {
      "import", "--out", host.folder(), "--project", "p", "--static",
      "--suite", host.file("suite.txt", "p.T#a\n"),
    }
    assert.matches("where the %-%-coverage comes from, and none is given", outcome.errors)
  end)

  it("stores reports of different tools as one subject", function()
    local folder = host.folder()
    local outcome = host.run {
      "import", "--out", folder, "--project", "shop", "--version", "2.0",
      "--coverage", path "gzoltar", "--faults", path "gzoltar", "--faults", path "major",
      "--warnings", path "spotbugs.xml", "--metrics", path "metrics.csv",
      "--metrics", path "ck.csv", "--diff", path "change.diff", "--reports", path "history.csv",
      "--new-tests", host.file("new", "MainTest#runs\n"),
    }
    assert(outcome.ok, outcome.errors)

    local subject = ordo.corpus(folder)[1]
    assert.equal("shop 2.0", subject.name)
    assert.same({
      "shop.CartTest#one", "shop.CartTest#bulk[1, PASS]", "MainTest#runs", "shop.LabelTest#clean",
    }, subject:tests())
    assert.same({ 2 }, subject:faults "real":column(1))
    assert.same({ 1, 2 }, subject:faults "mutant":column(1))
    assert.same({ "MainTest#runs" }, subject:new_tests())
    assert.same({ "shop.Cart#total(int,int)", "shop.Cart$Line#price()" },
      { table.unpack(subject:coverage { unit = "method" }:units(), 2, 3) })
    assert.equal(3, #subject:history())
    assert.equal(4, subject:metrics "method".rows)
    assert.is_true(subject:suspects "BF".classes["shop.Label"])
    assert.matches("holds: corpus\n.*subjects: 1\n", host.run { "inspect", folder }.output)
    assert.matches("holds: subject\ntests: 4\nunits: 4\nfaults: 1\n",
      host.run { "inspect", folder .. "/shop@2.0.ordo" }.output)
  end)

  it("joins bare matrices by position, if their rows are as many", function()
    local function import(kills)
      return host.run {
        "import", "--out", host.folder(), "--project", "p",
        "--coverage", host.file("c", "0 1\n2\n"), "--tests", host.file("t", "a\nb\n"),
        "--faults", "mutant=" .. host.file("k", kills),
      }
    end
    assert.matches("faults: mutant", import "01\n10\n".output)
    assert.matches("has 3 rows without names, but the coverage has 2", import "01\n10\n00\n".errors)
  end)

  it("is what ordo.subject does with ordo.read", function()
    local subject = ordo.subject {
      coverage = ordo.read(path "gzoltar"), warnings = ordo.read(path "pmd.xml"),
      faults = ordo.read(path "gzoltar", { failures = "one" }),
      metrics = ordo.read(path "understand.csv"), change = ordo.read(path "change.diff"),
      history = ordo.read(path "history.csv"),
    }
    assert.equal(1, ordo.first_failure(ordo.techniques.total(subject), subject:faults()))
  end)
end)
