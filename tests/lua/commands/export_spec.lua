local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local process = require "ordo.util.process"
local shared = require "support.shared"
local studies = require "support.studies"

local TESTS = { "a.T#plain", '=sum(1, "2")', " two\r\nlines ", "'quoted", "007", "日本;|\t" }

-- Synthetic, with names that CSV and spreadsheets tend to change.
local function awkward_subject()
  local function matrix(rows, units) return ordo.matrix(rows, { tests = TESTS, units = units }) end
  return ordo.subject {
    project = "odd/one", version = "1.10",
    coverage = matrix({ { 1, 3 }, {}, { 2 }, { 1, 2, 3 }, {}, { 3 } }, { "x:1", "-y", "1e3", "z" }),
    faults = { mutant = matrix { {}, { 1 }, {}, {}, {}, { 2 } } },
    new_tests = { "007" },
    runs = { new = {
      tests = TESTS, verdicts = { "pass", "fail", "skip", "pass", "pass", "pass" },
      durations = { 0.1 + 0.2, 1e-7, false, 3.0, 0.0, 2.5 }, traces = { [2] = "boom\n\tat T" },
    } },
    history = {
      { tests = { "007", "'quoted" }, verdicts = { "fail", "pass" }, durations = { 1 / 3, 2.0 } },
      { tests = { "a.T#plain" }, verdicts = { "pass" }, durations = { 0.5 } },
    },
    change = { classes = { "a.B" }, methods = {} },
  }
end

describe("ordo export", function()
  local work = studies.workspace ""
  local stored = awkward_subject():save(work:path "corpus")
  setup(function() work:succeed("export", stored, "--out", "out") end)

  it("writes the coverage as tests by units, and the rest as tables", function()
    assert.equal("%%MatrixMarket matrix coordinate pattern general\n6 4 7\n"
      .. "1 1\n1 3\n3 2\n4 1\n4 2\n4 3\n6 3\n", work:read "out/coverage.mtx")
    assert.matches("^row,test,verdict,seconds\n1,a.T#plain,pass,0.30000000000000004\n2,\"'=sum",
      work:read "out/runs-new.csv")
    assert.matches("\n2,1,a.T#plain,pass,0.5\n$", work:read "out/history.csv")
  end)

  it("is read back unchanged", function()
    work:succeed("import", "out", "--out", "back")
    local before, after = ordo.corpus(stored)[1], ordo.corpus(work:path "back")[1]
    assert.equal("odd/one 1.10", after.name)
    assert.same(TESTS, after:tests())
    assert.same(before:coverage():units(), after:coverage():units())
    assert.same(before:run(), after:run())
    assert.same(lists.copy(before:history()), lists.copy(after:history()))
    work:succeed("export", "back", "--out", "again")
    assert.same(work:tree "out", work:tree "again")
  end)

  it("of format 1 opens whole", function()
    local before, after = ordo.corpus(stored)[1], ordo.corpus "tests/fixtures/stored/export-v1"[1]
    assert.same(TESTS, after:tests())
    assert.same(before:coverage():units(), after:coverage():units())
    assert.same({ 1, 2, 3 }, after:coverage():row(4))
    assert.same({ 6 }, after:faults():column(2))
    assert.same(before:new_tests(), after:new_tests())
    assert.same(before:change(), after:change())
    assert.same(before:run(), after:run())
    assert.same(lists.copy(before:history()), lists.copy(after:history()))
  end)

  it("gives a measured subject back with its checksum", function()
    work:succeed("export", "java-releases", "--subject", "commons-fileupload", "--out", "real")
    work:succeed("import", "real", "--out", "real-back")
    local measured = ordo.corpus "java-releases":find "commons-fileupload"
    assert.equal(ordo.corpus(measured:save(host.folder())):checksum(),
      ordo.corpus(work:path "real-back"):checksum())
  end)

  it("gives each subject of a corpus a folder, and leaves no file of an earlier export", function()
    local folder = host.folder()
    for version = 1, 2 do
      ordo.subject { project = "p", version = version, coverage = ordo.matrix { { 1 } } }
        :save(folder)
    end
    work:succeed("export", folder, "--out", "both")
    assert.equal(2, #ordo.corpus(work:path "both"))
    work:succeed("export", stored, "--out", "both/p@1")
    work:write("both/p@1/notes.txt", "mine")
    work:succeed("export", "both/p@2", "--out", "both/p@1")
    assert.same({ "coverage-units.csv", "coverage.mtx", "notes.txt", "subject.csv", "tests.csv" },
      files.list(work:path "both/p@1"))
  end)

  it("reads tables that were saved again with CRLF, and names a damaged file", function()
    work:succeed("export", stored, "--out", "edited")
    work:write("edited/history.csv", (work:read "out/history.csv":gsub("\n", "\r\n")))
    assert.equal(1 / 3, ordo.corpus(work:path "edited")[1]:history()[1].durations[5])
    work:write("edited/coverage.mtx", (work:read "out/coverage.mtx":gsub("6 4 7", "7 4 7")))
    assert.matches("coverage.mtx: the matrix has 7 rows, but tests.csv has 6",
      work:refusal("import", "edited", "--out", "none"))
    assert.matches("%-%-project does not go with it",
      work:refusal("import", "out", "--out", "none", "--project", "p"))
    assert.is_false(files.is_folder(work:path "none"))
  end)

  it("loads in SciPy and pandas #needs:python3-scipy #needs:python3-pandas #tools #unsanitized",
    function()
    local loaded = process.run({ "/usr/bin/python3", "-c", [[
import pandas, scipy.io
print(scipy.io.mmread("coverage.mtx").toarray().sum(axis=1), pandas.read_csv("tests.csv").shape)
print(pandas.read_csv("runs-new.csv").seconds.max(), len(pandas.read_csv("subject.csv").columns))
]] }, { folder = work:path "out" })
    assert.equal("[2. 0. 1. 3. 0. 1.] (6, 2)\n3.0 4\n", loaded.output, loaded.errors)
  end)
end)

shared.describe("a corpus in a published layout", function()
  it("opens as AGA's, with the scores of a separate implementation", function()
    local corpus, expected = ordo.corpus(shared.path "aga"), shared.tsv "aga.expected.tsv"
    assert.equal(#expected, #corpus)
    for _, row in ipairs(expected) do
      local subject = corpus:find(row.subject .. " 1")
      assert.equal(tonumber(row.tests), #subject:tests())
      assert.equal(row.mutants ~= "", subject:has "faults")
      if row.mutants ~= "" then
        assert.near(tonumber(row.apfd_additional),
          ordo.apfd(ordo.techniques.additional(subject), subject:faults "mutant"), 1e-11)
      end
    end
  end)

  it("opens as SIR's, whole or one program", function()
    assert.same({ "grep", "gzip", "sed" }, ordo.corpus(shared.path "sir"):projects())
    local sed = ordo.corpus(shared.path "sir/sed")[1]
    local faults = ordo.read(shared.path "sir/sed/faults.txt", { format = "lists" })
    assert.same({ faults:size() }, { sed:faults "seeded":size() })
  end)
end)
