local cjson = require "cjson"
local files = require "ordo.util.files"
local host = require "support.host"
local ordo = require "ordo"
local studies = require "support.studies"

-- Synthetic. It has a module, a file that only its cells read, and one from above its folder.
local SCRIPT = [[
local options = ordo.options { corpus = "corpus", out = "results", { "draws", default = 2 } }
local scale, shift = require "parts.scale", dofile "../shift.lua"
local results = ordo.study {
  name = "scores", subjects = ordo.corpus(options.corpus), grid = { draw = options.draws },
  run = function(subject, _, rng)
    local weight = assert(io.open "weight.txt"):read "n"
    return {
      score = rng:float() * scale * weight + shift, tests = #subject:tests(),
      seconds = tonumber(os.getenv "CLOCK") or 1,
    }
  end,
}
local report = ordo.report { title = "Synthetic" }
report:table("means", results:group("project", { score = "mean" }))
report:macros { mean = results:mean "score" }
report:write()
]]

local function save_corpus(folder, tests)
  ordo.subject { project = "p", coverage = ordo.matrix(tests or { { 1 }, { 2 } }) }:save(folder)
  return folder
end

local function workspace()
  local work = studies.workspace(SCRIPT)
  work:write("parts/scale.lua", "return 2")
  work:write("../shift.lua", "return 1")
  work:write("weight.txt", "3")
  work:write("paper.tex", "prose")
  work:write("private.txt", "not the study's")
  save_corpus(work:path "corpus")
  return work
end

-- Moves the package away, and deletes the study that it came from.
local function handed_over(work)
  local reviewer = studies.workspace ""
  assert(os.rename(work:path "package", reviewer:path "package"))
  files.remove((files.split(work.folder)))
  return reviewer
end

describe("a replication package", function()
  local reviewer
  setup(function()
    local work = workspace()
    work:succeed("study.lua", "--draws", "3", "--seed", "7")
    work:succeed("pack", "package", "--with", "paper.tex", "--", "study.lua", "--draws", "3",
      "--seed", "7")
    reviewer = handed_over(work)
  end)
  before_each(function() reviewer.environment = nil end)

  it("of format 1 reruns", function()
    local package = files.absolute "tests/fixtures/stored/package-v1"
    assert.matches("The results are the same", reviewer:succeed("rerun", package).output)
  end)

  it("holds what the study read and wrote, and says how it ran", function()
    assert.same({ "corpus", "paper.tex", "parts", "study.lua", "weight.txt" },
      files.list(reviewer:path "package/study/work"))
    assert.is_false(files.is_folder(reviewer:path "package/results/.journal"))
    local manifest = cjson.decode(reviewer:read "package/manifest.json")
    assert.same({ corpus = "corpus", draws = 3 }, manifest.options)
    assert.same({ scores = "7" }, manifest.seeds)
    assert.equal(ordo.corpus(save_corpus(host.folder())):checksum(), manifest.corpora.corpus)
    assert.matches("study.lua --draws 3 '--seed=7'", reviewer:read "package/README.md", 1, true)
  end)

  it("reruns elsewhere to the same results, and stays as it was", function()
    local before = reviewer:tree "package"
    assert.matches("The results are the same %(3 files compared%)%.\n$",
      reviewer:succeed("rerun", "package", "--jobs", "1", "--out", "again").output)
    assert.equal(3, #ordo.results(reviewer:path "again/scores.results"))
    assert.same(before, reviewer:tree "package")
    assert.matches("own results", reviewer:refusal("rerun", "package", "--out", "package/results"))
  end)

  it("names a column that differs, unless told to ignore it", function()
    reviewer.environment = { CLOCK = "2.5" }
    local outcome = reviewer:ordo("rerun", "package")
    assert.equal(1, outcome.code)
    assert.matches("differ %(3 files compared%):\n  scores.results: `seconds` differs in 3 of 3 "
      .. "rows; in row 1 it was 1, and is 2.5\n$", outcome.output)
    assert.matches("the same %(3 files compared, ignoring seconds%)",
      reviewer:succeed("rerun", "package", "--ignore", "seconds").output)
  end)

  it("says which input has changed or gone, and which tables follow", function()
    reviewer:write("package/study/work/weight.txt", "4")
    local outcome = reviewer:ordo("rerun", "package")
    assert.matches("weight.txt has changed since it was packed", outcome.errors)
    assert.matches("macros.tex: a line was .*means.csv: a line was 'p,.*`score`", outcome.output)
    files.remove(reviewer:path "package/study/work/weight.txt")
    assert.matches("weight.txt, which is missing", reviewer:refusal("rerun", "package"))
  end)
end)

describe("ordo pack", function()
  it("keeps only the checksum of an outside corpus, by which a copy is known", function()
    local work = workspace()
    local packed = work:succeed("pack", "package", "study.lua", save_corpus(work:path "../outside"))
    assert.matches("only its checksum", packed.errors)
    local reviewer = handed_over(work)
    assert.matches("name a copy with %-%-corpus", reviewer:refusal("rerun", "package"))
    local another = save_corpus(host.folder(), { { 1 } })
    assert.matches("none of the package's",
      reviewer:refusal("rerun", "package", "--corpus", another))
    reviewer:succeed("rerun", "package", "--corpus", save_corpus(host.folder()))
  end)

  it("takes a script from elsewhere, which names no folder and ends by os.exit", function()
    local script = host.file("far.lua", "ordo.study { run = require 'cell' } os.exit(true)")
    files.write(script:gsub("far", "cell"), "return function() return { x = 1 } end")
    local work = studies.workspace ""
    work:succeed("pack", "package", script)
    files.remove((files.split(script)))
    assert.matches("the same %(1 file", handed_over(work):succeed("rerun", "package").output)
  end)

  it("packs nothing that does not rerun to the same results", function()
    local work = studies.workspace [[ordo.study { run = function()
      return { n = io.popen "cat hidden":read "n", at = ordo.clock() } end }]]
    work:write("hidden", "1")
    assert.matches("nothing was packed.*columns were", work:refusal("pack", "p", "study.lua"))
    assert.matches("`at` differs", work:refusal("pack", "p", "--with", "hidden", "study.lua"))
    assert.same({ "hidden", "study.lua" }, files.list(work.folder))
    assert.matches("packed: p",
      work:succeed("pack", "p", "--with", "hidden", "--ignore", "at", "study.lua").errors)
  end)

  it("overwrites nothing, and packs no failure", function()
    local work = studies.workspace "ordo.study { grid = { n = 2 }, run = function(_, cell) \z
      return assert(cell.n == 1) and {} end }"
    work:write("idle.lua", "")
    assert.matches("already exists", work:refusal("pack", "study.lua", "study.lua"))
    assert.matches("some cells failed", work:refusal("pack", "package", "study.lua"))
    assert.matches("ran no study", work:refusal("pack", "package", "idle.lua"))
    assert.same({ "idle.lua", "study.lua" }, files.list(work.folder))
    assert.matches("has no manifest.json", work:refusal("rerun", "."))
  end)
end)
