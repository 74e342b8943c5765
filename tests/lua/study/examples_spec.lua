local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local process = require "ordo.util.process"
local studies = require "support.studies"

-- Synthetic. Total runs the tests as 1 2 3 4, additional as 1 3 2 4, and weighting by rarity as
-- 3 1 2 4. Only test 3 finds the real fault, so their APFDs are 0.375, 0.625 and 0.875.
local function tiny_corpus()
  local folder, tests = host.folder(), { "p.T#a", "p.T#b", "p.T#c", "p.T#d" }
  local function matrix(rows) return ordo.matrix(rows, { tests = tests }) end
  for version = 1, 3 do
    ordo.subject {
      project = "tiny", version = version,
      coverage = matrix { { 1, 2, 3 }, { 1, 2, 3 }, { 4, 5 }, {} },
      faults = {
        real = matrix { {}, {}, { 1 }, {} }, mutant = matrix { lists.range(5), {}, {}, {} },
      },
    }:save(folder)
  end
  return folder
end

describe("the examples", function()
  local corpus = tiny_corpus()
  local function printed(name)
    local path = "scripts/examples/" .. name .. ".lua"
    assert.is_true(select(2, files.read(path):gsub("\n", "")) < 40)
    local outcome = host.run { path, corpus, "--out", host.folder() }
    assert(outcome.ok, outcome.errors)
    return outcome.output
  end

  it("compare total and additional", function()
    assert.matches("tiny +0.375 +0.625\n.*0.250 %[0.250, 0.250%] +above 0 +held",
      printed "first_study")
  end)

  it("try a technique of one's own", function()
    assert.matches("rarity +0.875.*rarity %- total = %+0.500 over 3", printed "own_technique")
  end)

  it("try a sampling scheme of one's own", function()
    assert.matches("tiny +0.875 +0.875\n", printed "own_sampling")
  end)

  it("start from `ordo new`, which overwrites nothing", function()
    local work = studies.workspace ""
    assert.matches("cd 'my study' && ordo study.lua", work:succeed("new", "my study/").output)
    assert.matches("already exists", work:refusal("new", "my study"))
    work.folder = work:path "my study"
    local report = work:succeed("study.lua", corpus, "--quick").output
    assert.matches("tiny +0.875%* +0.375 +0.625", report)
    assert.is_true(files.is_file(work:path "results/index.html"))
    local library = require("cjson").decode(work:read ".luarc.json")["workspace.library"][1]
    assert.is_true(files.is_folder(library .. "/ordo"))
  end)

  local NEEDS = "#needs:acmart.cls #needs:IEEEtran.cls"
  it("start a paper that fits the columns of ACM and IEEE #tools #unsanitized " .. NEEDS, function()
    local work = studies.workspace ""
    work:succeed("new", "acm")
    work:succeed("new", "ieee", "--class", "ieee")
    local ran = host.run({ "study.lua", "--quick" }, { folder = work:path "acm" })
    assert(ran.ok and require "lfs".link("../acm/results", work:path "ieee/results", true))
    local gain = work:read "acm/results/report.txt":match "additional%. +%-?([%d.]+) %["
    for folder, class in pairs { acm = "acmart", ieee = "IEEEtran" } do
      for _ = 1, 2 do
        local compiled = process.run({ "pdflatex", "-interaction=nonstopmode", "paper" },
          { folder = work:path(folder) })
        assert(compiled.ok, compiled.output)
      end
      local log = work:read(folder .. "/paper.log")
      assert.matches("Document Class: " .. class, log)
      assert.is_nil(log:match "Overfull[^\n]*" or log:match "[^\n]*undefined[^\n]*")
      local shown = process.run { "pdftotext", work:path(folder .. "/paper.pdf"), "-" }.output
      assert.matches(gain, shown, 1, true)
    end
  end)
end)

describe("the manual's pages on studies", function()
  it("have examples that run, one after the other, on the bundled corpus", function()
    local blocks = {}
    for _, page in ipairs { "studies", "statistics", "reports" } do
      for code in files.read("docs/" .. page .. ".md"):gmatch "```lua\n(.-)```" do
        blocks[#blocks + 1] = code
      end
    end
    -- Three projects are enough to show that the code runs.
    local fewer = "local all = ordo.corpus; ordo.corpus = function(name) "
      .. "return { all(name)[1], all(name)[2], all(name)[6] } end\n"
    local work = studies.workspace(fewer .. table.concat(blocks))
    local printed = work:succeed("study.lua", "--out", "out").output
    assert.matches("^project +none +BF +DP\n.*Claims", printed)
    assert.is_true(files.is_file(work:path "curves.pdf"))
  end)
end)
