-- What makes a journal stale, and what does not.
local files = require "ordo.util.files"
local host = require "support.host"
local places = require "ordo.util.places"
local process = require "ordo.util.process"
local studies = require "support.studies"

-- `early` is read by the script and `late` by a cell, each with the given Lua of a path. A second
-- study depends on the first. A cell fails while there is a file named "fail".
local SCRIPT = [[
local function read(path) return %s end
local early = read("early" .. 1 .. ".lua")
local first = ordo.study { grid = { n = 2 }, run = function(_, cell)
  io.open("ran.log", "a"):write "\n":close()
  assert(cell.n == 1 or not os.rename("fail", "fail"))
  return { value = early .. (cell.n == 1 and read("late" .. cell.n .. ".lua") or "") }
end }
local second = ordo.study { run = function() return { value = first[1].value } end }
print(second[1].value)
]]

local function workspace(reading)
  local work = studies.workspace(SCRIPT:format(reading))
  work:write("early1.lua", "return 1")
  work:write("late1.lua", "return 2")
  function work.digits(...)
    return (work:ordo("study.lua", "--out", "out", ...).output:gsub("%D", ""))
  end
  return work
end

describe("a study's journal #unsanitized", function()
  for _, reading in ipairs {
    "io.open(path):read 'a'", "io.lines(path)()", "dofile(path)", "loadfile(path)()",
    "require(path:match '%w+')", "ordo.results(path):columns()[1]",
  } do
    it("is stale once a file changes that was read by " .. reading, function()
      local work = workspace(reading)
      assert.same({ "12", 2 }, { work.digits(), work:cells_run() })
      assert.same({ "12", 0 }, { work.digits(), work:cells_run() })
      work:write("early1.lua", "return 3")
      assert.equal("32", work.digits())
      work:write("late1.lua", "return 4")
      assert.equal("34", work.digits())
    end)
  end

  it("is stale in an unfinished study too, and once a missing file appears", function()
    local work = workspace "(loadfile(path) or function() return 0 end)()"
    files.remove(work:path "late1.lua")
    work:write("fail", "")
    assert.same({ "10", 2 }, { work.digits(), work:cells_run() })
    assert.same({ "10", 1 }, { work.digits(), work:cells_run() })
    work:write("late1.lua", "return 5")
    assert.equal("15", work.digits())
  end)

  it("does not depend on temporary files", function()
    local work = workspace [[(function(name)
      io.open(name, "w"):write(io.open(path):read "a"):close()
      return dofile(name), os.remove(name)
    end)(os.tmpname())]]
    assert.same({ "12", 2, "12", 0 },
      { work.digits(), work:cells_run(), work.digits(), work:cells_run() })
  end)

  for _, reading in ipairs {
    "io.popen('cat ' .. path):read 'a'",
    "os.execute('cp ' .. path .. ' copy') and dofile 'copy'",
  } do
    it("is not reused after " .. reading .. ", unless `inputs` says what that reads", function()
      local work = workspace(reading)
      assert.same({ "12", 2, "12", 2 },
        { work.digits(), work:cells_run(), work.digits(), work:cells_run() })
      work:write("study.lua", (work:read "study.lua"
        :gsub("ordo.study {", "%0 inputs = { 'early1.lua', 'late1.lua' },")))
      assert.same({ "12", 2 }, { work.digits(), work:cells_run() })
      work:write("late1.lua", "return 4")
      assert.equal("14", work.digits())
    end)
  end

  -- Each case gives what a cell computes, and a change after which that is another number.
  for name, case in pairs {
    ["a variable"] = {
      "os.getenv 'LEVEL' or 1", function(work) work.environment = { LEVEL = "2" } end,
    },
    ["a new file in a folder"] = {
      "(function() local n = -2 for _ in require 'lfs'.dir 'a' do n = n + 1 end return n end)()",
      function(work) work:write("a/y", "") end,
    },
    ["a module that appears"] = {
      "pcall(require, 'extra') and 2 or 1", function(work) work:write("extra.lua", "") end,
    },
    ["a file that appears"] = {
      "require 'lfs'.attributes 'flag' and 2 or 1", function(work) work:write("flag", "") end,
    },
    ["two files of one name that swap their contents"] = {
      "first", function(work) work:write("a/x", "return 2"); work:write("b/x", "return 1") end,
    },
  } do
    it("is stale after " .. name, function()
      local work = studies.workspace(([[local first, _ = dofile "a/x", dofile "b/x"
        print(ordo.study { run = function() return { n = %s } end }[1].n)]]):format(case[1]))
      work:write("a/x", "return 1")
      work:write("b/x", "return 2")
      assert.equal("1\n", work:succeed("study.lua", "--out", "out").output)
      assert.matches("reused 1 of 1 cell", work:succeed("study.lua", "--out", "out").errors)
      case[2](work)
      local again = work:succeed("study.lua", "--out", "out")
      assert.equal("2\n", again.output)
      assert.matches("reused 0 of 1 cell", again.errors)
    end)
  end

  it("takes a vector as an axis, and is stale once a vector in `inputs` changes", function()
    local work = studies.workspace [[local v = ordo.arange(io.popen "cat n":read "n")
      print(ordo.study { grid = { p = ordo.arange(2) / 2 }, inputs = { v },
        run = function() return { n = #v } end }:mean "n")]]
    for n = 2, 3 do
      work:write("n", tostring(n))
      assert.equal(n, tonumber(work:succeed("study.lua", "--out", "out").output))
    end
  end)

  it("checks the modules of a copy of the study, not those of the original", function()
    local work = studies.workspace ""
    for folder, number in pairs { a = 1, b = 2 } do
      work:write(folder .. "/s.lua",
        "print(ordo.study { run = function() return require 'm' end }[1].n)")
      work:write(folder .. "/m.lua", ("return { n = %d }"):format(number))
    end
    work:succeed("a/s.lua", "--out", "out")
    assert.equal("2\n", work:succeed("b/s.lua", "--out", "out").output)
  end)

  it("is not reused if a file was edited after the cell had read it", function()
    local work = studies.workspace [[print(ordo.study { run = function()
      local n = dofile "n"
      io.open("n", "w"):write("return ", n + 1):close()
      return { n = n } end }[1].n)]]
    work:write("n", "return 1")
    os.execute "sleep 0.02"
    work:succeed("study.lua", "--out", "out")
    assert.equal("2\n", work:succeed("study.lua", "--out", "out").output)
  end)

  it("is not reused if the study came from standard input, or from no file", function()
    local work = studies.workspace [[local n = io.stdin:read "n"
      print(ordo.study { run = function() return { n = n } end }[1].n)]]
    for n = 1, 2 do
      local piped = host.run({ "study.lua", "--out", "out" },
        { folder = work.folder, input = n .. "" })
      local typed = work:succeed("-e", ([[ordo.options { out = "typed" }
        print(ordo.study { run = function() return { n = %d } end }[1].n)]]):format(n))
      assert.same({ n .. "\n", n .. "\n" }, { piped.output, typed.output })
    end
  end)

  it("outlasts a rebuild of Ordo on request", function()
    local work = workspace "dofile(path)"
    local function rebuilt(number, ...)
      local command = { "sh", "-c", 'cp "$0" ordo && echo $1 >> ordo && shift && ./ordo "$@"',
        places.executable(), number, ... }
      return process.run(command, { folder = work.folder }).errors, work:cells_run()
    end
    work:write("fail", "")
    work.digits()
    work:cells_run()
    files.remove(work:path "fail")
    assert.equal(1, select(2, rebuilt(1, "study.lua", "--out", "out", "--keep-journal")))
    assert.equal(0, select(2, rebuilt(2, "study.lua", "--out", "out", "--keep-journal")))
    assert.equal(0, select(2, rebuilt(2, "study.lua", "--out", "out")))
    local errors, cells = rebuilt(3, "study.lua", "--out", "out")
    assert.matches("--keep-journal would keep them", errors, 1, true)
    assert.equal(2, cells)

    rebuilt(4, "study.lua", "--out", "shards", "--shard", "1/1")
    assert.matches("another build", work:refusal("merge", "shards"))
    work:succeed("merge", "shards", "--keep-journal")
    assert.equal(0, work:cells_run())
  end)

  it("leaves Lua's own errors as they were", function()
    local work = studies.workspace "io.lines 'absent'"
    assert.matches("^ordo: study.lua:1: [^\n]*absent", work:refusal "study.lua")
  end)
end)

describe("a study #unsanitized", function()
  it("writes its report though nothing reads its output", function()
    local work = studies.workspace("for _ = 1, 50000 do print 'chatter' end\n" .. studies.SCRIPT)
    process.run({ "sh", "-c", '"$0" study.lua --out out 2>&1 | head -n 1', places.executable() },
      { folder = work.folder })
    assert.matches("Synthetic", work:read "out/index.html")
  end)

  it("lets a row repeat an axis, but not replace it", function()
    local work = studies.workspace [[
      ordo.study { grid = { k = { 1, 2 } }, run = function() return { k = 1 } end }]]
    local errors = work:refusal "study.lua"
    assert.matches("cell 'k=2' failed: .*a row has k = 1, but the grid's axis 'k' is 2", errors)
    assert.not_matches("'k=1' failed", errors)
  end)
end)
