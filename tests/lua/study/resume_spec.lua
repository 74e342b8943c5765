local files = require "ordo.util.files"
local ordo = require "ordo"
local places = require "ordo.util.places"
local process = require "ordo.util.process"
local studies = require "support.studies"

-- Lua for a hook: the shell's parent is the worker, and the worker's is the study.
local KILL_WORKER = "os.execute 'kill -KILL $PPID'"
local KILL_STUDY = [[os.execute "kill -KILL $(cut -d ' ' -f 4 /proc/$PPID/stat); sleep 5"]]

local function at_cell(version, draw, code)
  return ("local _, s, cell = ...; if s.version == '%d' and cell.draw == %d then %s end"):format(
    version, draw, code)
end

describe("a study with an output folder", function()
  local work, reference
  before_each(function()
    work = studies.workspace()
    reference = work:reference()
  end)

  local function assert_resumes()
    files.remove(work:path "hook")
    work:cells_run()
    work:succeed("study.lua", "--out", "out")
    assert.same(reference, work:tree "out")
    return work:cells_run()
  end

  local function kill_halfway()
    work:write("hook", at_cell(4, 1, KILL_STUDY))
    assert.equal(137, work:ordo("study.lua", "--out", "out", "--jobs", "1").code)
    local names = files.list(work:path "out/.journal")
    return work:path("out/.journal/" .. assert(table.concat(names, " "):match "scores%S+part%S+"))
  end

  it("runs no cell twice, and gives the same bytes on any number of jobs", function()
    work:succeed("study.lua", "--out", "out", "--jobs", "5")
    assert.equal(0, assert_resumes())
  end)

  it("resumes where it was killed", function()
    kill_halfway()
    assert.equal(12, assert_resumes())
  end)

  it("gives the same bytes after being killed at random moments", function()
    local rng, started = ordo.rng(1), ordo.clock()
    work:succeed("study.lua", "--out", "timed")
    local length = ordo.clock() - started
    for _ = 1, 4 do
      files.remove(work:path "out")
      for _ = 1, 3 do
        local running <close> = work:start("study.lua", "--out", "out")
        running:wait(rng:float() * length)
      end
      assert_resumes()
    end
  end)

  it("runs again what follows a flipped bit or a torn record in the journal", function()
    local path = kill_halfway()
    local bytes = files.read(path)
    files.write(path, bytes:sub(1, -4))
    assert.equal(13, assert_resumes())
    files.remove(work:path "out")
    files.write(kill_halfway(), bytes:sub(1, -2) .. string.char(bytes:byte(-1) ~ 1))
    assert.equal(13, assert_resumes())
  end)

  it("runs again a study whose stored results are damaged", function()
    work:succeed("study.lua", "--out", "out")
    work:write("out/scores.results", work:read "out/scores.results":sub(1, -2))
    assert.equal(24, assert_resumes())
  end)

  it("reuses no cell after a change of script, module, corpus, option, file or seed", function()
    local function cells_with(...)
      work:succeed("study.lua", "--out", "reference", ...)
      return work:cells_run()
    end
    assert.equal(studies.CELLS, cells_with("--seed", "2"))
    assert.equal(18 + 30, cells_with("--draws", "5"))
    for _, contents in ipairs { "one", "two" } do
      work:write("note.txt", contents)
      assert.equal(studies.CELLS, cells_with("--note", "note.txt"))
    end
    assert.same({ studies.CELLS, 0 }, { cells_with(), cells_with() })
    work:write("study.lua", "require 'helper'\n" .. studies.SCRIPT)
    for _, contents in ipairs { "return 1", "return 2" } do
      work:write("helper.lua", contents)
      assert.equal(studies.CELLS, cells_with())
    end
    work:write("subjects", "7")
    assert.equal(49, cells_with())
  end)

  it("does not take cells for those of a script that was edited while they ran", function()
    work:write("hook", "os.execute 'cp edited study.lua'")
    work:write("edited", studies.SCRIPT .. "-- edited")
    work:succeed("study.lua", "--out", "out", "--jobs", "1")
    work:cells_run()
    files.remove(work:path "hook")
    work:succeed("study.lua", "--out", "out")
    assert.equal(studies.CELLS, work:cells_run())
  end)

  it("replaces a worker that is killed, and loses nothing", function()
    work:write("once", "")
    work:write("hook", at_cell(2, 2, "if os.remove 'once' then " .. KILL_WORKER .. " end"))
    work:succeed("study.lua", "--out", "out")
    assert.is_false(files.is_file(work:path "once"))
    assert.same(reference, work:tree "out")
  end)

  it("blames a cell that kills its worker twice, and later runs only that cell", function()
    work:write("hook", at_cell(2, 2, KILL_WORKER))
    assert.matches("'p0 2 draw=2' failed: its worker died twice %(signal 9",
      work:refusal("study.lua", "--out", "out"))
    assert.equal(1, assert_resumes())
  end)

  it("runs a later study again once the failed cells that it lacked succeed", function()
    work:write("hook", "local _, s, cell = ...; assert(s.version ~= '1' or cell.weight ~= 4)")
    work:refusal("study.lua", "--out", "out")
    assert.equal(1 + 24, assert_resumes())
  end)

  it("stops at a write that fails, as on a full disk, and resumes", function()
    -- A limit on file size makes writes fall short as a full disk does, and needs no privileges.
    local limited = "trap '' XFSZ; ulimit -f 1; exec \"$0\" study.lua --out out"
    local command = { "sh", "-c", limited, places.executable() }
    local outcome = process.run(command, { folder = work.folder })
    assert.equal(1, outcome.code)
    assert.matches("cannot write.*out/.journal/.*File too large", outcome.errors)
    assert.is_true(assert_resumes() < studies.CELLS)
  end)

  it("refuses a second run on the folder, which leaves the first unharmed", function()
    work:write("hook", at_cell(1, 1,
      "io.open('waiting', 'w'):close(); os.execute 'while test -e waiting; do sleep 0.02; done'"))
    local first <close> = work:start("study.lua", "--out", "out")
    studies.wait_until(function() return files.is_file(work:path "waiting") end)
    assert.matches("out is in use by another run", work:refusal("study.lua", "--out", "out"))
    assert.matches("in use", work:refusal("study.lua", "--out", "out", "--shard", "1/2"))
    files.remove(work:path "waiting")
    assert.equal(0, first:wait(60).code)
    assert.same(reference, work:tree "out")
  end)

  it("ends at Ctrl-C, with its workers, and resumes", function()
    work:write("hook", at_cell(4, 1, KILL_STUDY:gsub("KILL", "INT"):gsub("; sleep 5", "")
      .. " while true do end"))
    assert.matches("interrupted", work:refusal("study.lua", "--out", "out", "--jobs", "1"))
    assert.is_true(assert_resumes() < 24)
  end)
end)
