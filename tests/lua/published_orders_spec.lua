local files = require "ordo.util.files"
local host = require "support.host"
local lfs = require "lfs"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local shared = require "support.shared"

local function on_each_kernel(check)
  local usual = ordo.kernel()
  for _, kernel in ipairs(ordo.kernels()) do
    check(ordo.kernel(kernel))
  end
  ordo.kernel(usual)
end

shared.describe("the AGA subjects #slow", function()
  for _, expected in ipairs(shared.tsv "aga.expected.tsv") do
    it("get the authors' order and scores: " .. expected.subject, function()
      local folder = shared.path("aga/" .. expected.subject)
      local coverage = ordo.read(folder .. "/state-map.txt", { format = "lists" })
      assert.equal(tonumber(expected.entries), select(3, coverage:size()))
      local published = {}
      for test in files.read(folder .. "/additional.expected"):gmatch "%d+" do
        published[#published + 1] = tonumber(test)
      end
      on_each_kernel(function(kernel)
        assert.same(published, ordo.additional(coverage):list(), kernel)
      end)

      if expected.mutants ~= "" then
        local kills = ordo.read(folder .. "/mutantKillMatrix", { format = "bits" })
        assert.equal(tonumber(expected.killed), ordo.detection(published, kills).detected)
        assert.near(tonumber(expected.apfd_total), ordo.apfd(ordo.total(coverage), kills), 1e-11)
        assert.near(tonumber(expected.apfd_additional), ordo.apfd(published, kills), 1e-11)
      end
    end)
  end
end)

shared.describe("a version of Defects4J+M #needs:h5dump", function()
  local FILES = { "TestCoverage.zip", "Metrics.zip", "FailedTests.txt", "bugfix_sources.txt" }
  local function copy(folder, change)
    for _, name in ipairs(FILES) do
      local contents = files.read(shared.path("defects4j-m/Lang/65/" .. name))
      files.write(folder .. "/" .. name, name == FILES[1] and change(contents) or contents)
    end
  end

  it("is skipped if its archive is cut short, altered or has no coverage", function()
    local project = host.folder() .. "/Lang"
    copy(project .. "/1", function(zip) return zip end)
    copy(project .. "/2", function(zip) return zip:sub(1, #zip // 2) end)
    copy(project .. "/3", function(zip) return zip:sub(1, 999) .. "\0\0\0\0" .. zip:sub(1004) end)
    copy(project .. "/4", function(zip) return (zip:gsub("%.h5", ".h4")) end)
    local corpus = ordo.corpus(project)
    assert.equal(1, #corpus)
    assert.equal(3, #corpus.skipped)
    for _, version in ipairs(corpus.skipped) do
      assert.equal("TestCoverage.zip is damaged or holds no *.h5", version.reason)
    end
  end)

  it("is tried again after h5dump has failed", function()
    local version, tools, cache = host.folder() .. "/Lang/1", host.folder(), host.folder()
    copy(version, function(zip) return zip end)
    files.write(tools .. "/h5dump", "#!/bin/sh\necho out of memory >&2; exit 1\n")
    assert(os.execute("chmod +x " .. tools .. "/h5dump"))
    local function open_with(path)
      return host.run({ "-e", ("require 'ordo'.corpus %q"):format(version) },
        { environment = { PATH = path, ORDO_CACHE = cache } })
    end
    assert.matches("h5dump cannot read the coverage: out of memory", open_with(tools).errors)
    assert.is_true(open_with(os.getenv "PATH").ok)
  end)

  it("is refused before it is unpacked if it is too large", function()
    local target <close> = io.tmpfile()
    local archive = shared.path "defects4j-m/Lang/65/TestCoverage.zip"
    assert.equal("too large", require "ordo.core.zip".extract(archive, ".h5", target, 1000))
    assert.equal(0, target:seek "end")
  end)
end)

shared.describe("Defects4J+M #slow #needs:h5dump", function()
  local corpus
  setup(function()
    -- Closure's versions are much alike, and are the slowest to convert.
    local folder = host.folder()
    assert(lfs.mkdir(folder .. "/Closure"))
    for _, name in ipairs { "Chart", "Closure/1", "Closure/13", "Lang", "Math", "Time" } do
      local target = files.absolute(shared.path("defects4j-m/" .. name))
      assert(lfs.link(target, folder .. "/" .. name, true))
    end
    corpus = ordo.corpus(folder)
  end)

  it("skips the unusable versions, with reasons", function()
    assert.equal(139, #corpus)
    assert.same({ "Closure 13", "Time 27" }, { corpus.skipped[1].name, corpus.skipped[2].name })
    assert.matches("no trigger test", corpus.skipped[1].reason)
    assert.equal("TestCoverage.zip is empty", corpus.skipped[2].reason)
  end)

  it("finds each fault where a separate implementation does", function()
    local expected = {}
    for _, row in ipairs(shared.tsv "defects4j-m.expected.tsv") do
      expected[row.project .. " " .. row.bug] = row
    end
    for _, subject in ipairs(corpus) do
      local row, coverage, faults = expected[subject.name], subject:coverage(), subject:faults()
      local function first(order) return tostring(ordo.first_failure(order, faults)) end
      assert.same({ row.trigger_rows, row.tests, row.methods, row.entries },
        lists.map({ #faults:column(1), coverage:size() }, tostring))
      on_each_kernel(function(kernel)
        assert.same({ row.first_total, row.first_additional, row.first_additional_no_reset }, {
          first(ordo.total(coverage)), first(ordo.additional(coverage)),
          first(ordo.additional(coverage, { reset = false })),
        }, subject.name .. " on " .. kernel)
      end)
      subject:release()
    end
  end)

  it("keeps only code metrics, and inspects no test class", function()
    local subject = corpus[1]
    local columns = subject:metrics().columns
    assert.same({ "CC", "TNS" }, { columns[1], columns[#columns] })
    for _, inspection in ipairs { "BF", "DP" } do
      local classes = subject:suspects(inspection).classes
      assert.is_true(classes["org.jfree.chart.plot.XYPlot"])
      assert.is_nil(classes["org.jfree.chart.plot.junit.XYPlotTests"])
    end
  end)
end)
