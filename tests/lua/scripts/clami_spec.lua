local files = require "ordo.util.files"
local host = require "support.host"
local papers = require "support.papers"
local shared = require "support.shared"
local synthetic = require "support.synthetic_pairs"

describe("scripts/clami.lua", function()
  it("names the ReLink file that a folder lacks", function()
    local refused = papers.try("clami", (files.split(host.file("Safe.arff", ""))))
    assert.equal(1, refused.code)
    assert.matches("has no Apache.arff", refused.errors)
  end)

  it("scores a corpus's classes by the faults traced to them", function()
    local traced = synthetic.fields(synthetic.pair("a", "1", 2))
    local untraced = synthetic.fields(synthetic.pair("a", "2", 2))
    traced.facts = { regression = { grouping = { ["p.C2 p.C5"] = "repair" } } }
    untraced.facts = { regression = { grouping = { ["tests of p.T1Test"] = "test class" } } }
    local row = papers.run("clami", papers.corpus { traced, untraced }):table "by-project"[1]
    -- C4 to C6 are flagged. In size, C2 is above one of the four clean classes and C5 above three.
    assert.same({ 1, 6, 2, 1 / 2, 4 / 8 },
      { row.pairs, row.classes, row.faulty, row["CLAMI R"], row["size AUC"] })
    assert.near(1 / 3, row["CLAMI P"], 1e-12)

    local refused = papers.try("clami", papers.corpus { untraced })
    assert.equal(1, refused.code)
    assert.matches("a regression fault that was traced to a class", refused.errors)
  end)

  it("runs on the bundled corpora with no argument #unsanitized", function()
    assert.truthy(papers.run "clami":table "by-project":find { project = "commons-cli" })
  end)
end)

shared.describe("scripts/clami.lua on the ReLink data", function()
  local rows
  setup(function() rows = papers.run("clami", shared.path "clami", "--quick"):table "table2" end)

  it("scores the whole data sets as the authors' program does", function()
    local checked = 0
    for _, reference in ipairs(shared.tsv "clami/SUMMARY.tsv") do
      if reference.name:find "^relink" and reference.cutoff == "50" then
        local ours = rows:find { project = reference.file:match "^%a+", data = "unsplit" }
        assert.near(tonumber(reference.cla_f1), ours["CLA F1"], 1e-12)
        -- Its optimiser stops early on Apache, which changes three labels.
        assert.near(tonumber(reference.clami_f1), ours["CLAMI F1"], 0.005)
        checked = checked + 1
      end
    end
    assert.equal(3, checked)
  end)

  it("comes near the published means in ten splits of either kind", function()
    for _, paper in ipairs(rows:where { data = "published" }) do
      for _, data in ipairs { "plain splits", "stratified splits" } do
        local ours = rows:find { project = paper.project, data = data }
        for _, measure in ipairs { "CLA F1", "CLAMI F1", "CLAMI AUC" } do
          assert.near(paper[measure], ours[measure], 0.04)
        end
      end
    end
  end)
end)
