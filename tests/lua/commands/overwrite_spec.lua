-- No command replaces an input, or a file that it did not write, unless it is told to.
local files = require "ordo.util.files"
local host = require "support.host"
local lfs = require "lfs"
local ordo = require "ordo"
local studies = require "support.studies"

local RUNS = "build,test,verdict,seconds\n1,a,pass,1\n1,b,fail,2\n2,a,pass,1\n2,b,fail,2\n"

local function workspace()
  local work = studies.workspace [[
    local report = ordo.report { title = "T" }
    report:table("means", ordo.study { name = "s", run = function() return { x = 1 } end })
    report:write()]]
  work.environment = { ORDO_CACHE = host.folder() }
  work:write("runs.csv", RUNS)
  work:write("order.txt", "a\nb\n")
  work:write("faults.csv", "test,fault\nb,f\n")
  work:write("coverage.csv", "test,unit\na,u\n")
  return work
end

describe("a command that writes a file #unsanitized", function()
  local REPLAY = { "replay", "runs.csv", "--warmup", "0", "--technique", "quickest" }
  local EVALUATE = { "evaluate", "order.txt", "--faults", "faults.csv" }
  for _, case in ipairs {
    { REPLAY, "--out", "runs.csv" }, { REPLAY, "--orders", "runs.csv" },
    { EVALUATE, "--out", "faults.csv" },
  } do
    local command, flag, input = table.unpack(case)
    it(("as %s %s does, replaces only its own"):format(command[1], flag), function()
      local work = workspace()
      local function words(...)
        local all = { table.unpack(command) }
        return table.unpack(table.move({ flag, ... }, 1, 3, #all + 1, all))
      end
      lfs.link(input, work:path "link.csv", true)
      work:write("mine.csv", "mine")
      local before = work:tree "."
      assert.matches("is also an input", work:refusal(words("./" .. input)))
      assert.matches("is also an input", work:refusal(words "link.csv"))
      assert.matches("mine.csv exists.*%-%-force", work:refusal(words "mine.csv"))
      assert.same(before, work:tree ".")

      work:succeed(words "new.csv")
      work:succeed(words "new.csv")
      work:write("new.csv", work:read "new.csv" .. "a note\n")
      work:refusal(words "new.csv")
      work:succeed(words("mine.csv", "--force"))
      assert.not_equal("mine", work:read "mine.csv")
    end)
  end

  it("as import does, keeps another subject of the same name", function()
    local work = workspace()
    local import = { "import", "--out", "corpus", "--project", "p", "--coverage", "coverage.csv" }
    work:succeed(table.unpack(import))
    work:succeed(table.unpack(import))
    work:succeed("export", "corpus", "--out", "first")
    work:write("coverage.csv", "test,unit\nb,u\n")
    assert.matches("already has another p 1", work:refusal(table.unpack(import)))
    assert.same({ "a" }, ordo.corpus(work:path "corpus")[1]:tests())
    work:succeed("import", "--force", table.unpack(import, 2))
    assert.same({ "b" }, ordo.corpus(work:path "corpus")[1]:tests())
    work:refusal("import", "first", "--out", "corpus")
  end)

  it("as export does, keeps the user's files and an export that was edited", function()
    local work = workspace()
    work:succeed("import", "--out", "corpus", "--project", "p", "--coverage", "coverage.csv")
    for _, name in ipairs { "tests.csv", "subject.csv" } do
      work:write(name .. ".d/" .. name, "mine")
      assert.matches(name .. " exists", work:refusal("export", "corpus", "--out", name .. ".d"))
      assert.same({ name }, files.list(work:path(name .. ".d")))
      work:succeed("export", "corpus", "--out", name .. ".d", "--force")
    end
    work:succeed("export", "corpus", "--out", "out")
    work:succeed("export", "corpus", "--out", "out")
    assert.matches("is also an input", work:refusal("export", "out", "--out", "out"))
    work:write("out/tests.csv", "row,test\n1,renamed\n")
    work:refusal("export", "corpus", "--out", "out")
  end)

  for _, name in ipairs { "s.results", "index.html", "means.csv" } do
    it("as a study does, keeps the user's " .. name, function()
      local work = workspace()
      work:write("out/" .. name, "mine")
      assert.matches(name .. " exists", work:refusal("study.lua", "--out", "out"))
      assert.equal("mine", work:read("out/" .. name))
    end)
  end

  it("as a study does, replaces its own though the journal was deleted", function()
    local work = workspace()
    work:succeed("study.lua", "--out", "out")
    files.remove(work:path "out/.journal")
    work:succeed("study.lua", "--out", "out")
  end)
end)
