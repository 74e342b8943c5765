local lists = require "ordo.util.lists"
local ordo = require "ordo"
local papers = require "support.papers"
local shared = require "support.shared"
local synthetic = require "support.synthetic_pairs"

describe("scripts/qtep.lua on a corpus that lacks inputs #unsanitized", function()
  local pair = synthetic.pair("a", "1", 2)

  it("runs one subject of coverage and faults, and names the rest", function()
    local out = papers.run("qtep", papers.corpus {
      { coverage = ordo.matrix { { 1 }, { 1, 2 }, { 3 } }, faults = ordo.matrix { {}, {}, { 1 } } },
    }, "--quick")
    local by_project = out:table "apfd-by-project"
    assert.near(1 / 6, by_project:find { variant = "DST" }.project, 1e-12)
    assert.near(1 / 2, by_project:find { variant = "DSA" }.project, 1e-12)
    assert.matches("No warnings, which rules out the -BF variants", out:prose(), 1, true)
    assert.same({ "not testable" }, out:table "claims":distinct "Direction")
  end)

  it("skips the new-test scenarios of a pair without enough mutants, and says so", function()
    local first, second = synthetic.fields(pair), synthetic.fields(synthetic.pair("a", "2", 2))
    first.faults["new-mutant"] = first.faults["new-mutant"]:select { units = { 1 } }
    local out = papers.run("qtep", papers.corpus { first, second }, "--quick")
    local with_new = out:table "scores"
      :where { scenario = "M-RN", variant = "JMT-BF", weighting = "tuned" }
    assert.same({ "2" }, with_new:column "version")
    assert.matches("fewer mutants that only new tests kill", out:table "skipped"[1].reason)
  end)

  it("scores mutants where there is no real fault, and says which kind", function()
    local fields = { coverage = synthetic.matrix(pair, "static") }
    fields.faults = { regression = ordo.matrix(lists.map(pair.tests, function() return {} end)) }
    local refused = papers.try("qtep", papers.corpus { fields }, "--quick")
    assert.equal(1, refused.code)
    assert.matches("has a fault that its regression tests detect", refused.errors)
    assert.not_matches("traceback", refused.errors)

    fields.faults.mutant = synthetic.matrix(pair, "mutant")
    local out = papers.run("qtep", papers.corpus { fields }, "--quick")
    assert.matches("Kind of fault: mutant", out:prose())
  end)
end)

shared.describe("scripts/qtep.lua on Defects4J+M #unsanitized #slow #needs:h5dump", function()
  it("gives Lang's means as a separate implementation does, and explains -BF", function()
    local out = papers.run("qtep", shared.path "defects4j-m/Lang", "--quick", "--versions", "0")
    local rows = lists.filter(shared.tsv "defects4j-m.expected.tsv", function(row)
      return row.project == "Lang"
    end)
    for variant, column in pairs { DMT = "first_total", DMA = "first_additional" } do
      local apfds = lists.map(rows, function(row) return 1 - (row[column] - 0.5) / row.tests end)
      local ours = out:table "apfd-by-project":find { variant = variant }.Lang
      assert.near(lists.sum(apfds) / #apfds, ours, 1e-12)
    end
    assert.is_true(out:table "flagged"[1]["class BF"] > 0.9)
    assert.matches("Here -BF does not mean FindBugs", out:prose(), 1, true)
    assert.matches("No static method coverage", out:prose())
    assert.equal("not testable", out:claim "-BF variants beat their baselines".Direction)
    assert.equal(#rows, out:table "traces"[1].pairs)
  end)
end)
