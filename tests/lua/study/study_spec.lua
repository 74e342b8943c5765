local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local places = require "ordo.util.places"
local process = require "ordo.util.process"
local quote = require "ordo.util.escape".shell
local studies = require "support.studies"
local system = require "ordo.core.system"
local worker = require "ordo.core.worker"

local function subjects(count)
  return lists.map(lists.range(count), function(n) return { project = "p", version = n .. "" } end)
end

describe("a study", function()
  it("gives each subject every cell, in a fixed order", function()
    local results = ordo.study {
      subjects = subjects(2),
      grid = { b = 2, a = { "x", { name = "y", size = 5 } }, c = { false } },
      run = function(subject, cell)
        return { got = subject.version .. (cell.a.size or 0) .. cell.b }
      end,
    }
    assert.same({ "project", "version", "a", "b", "c", "got" }, results:columns())
    assert.same({ "101", "102", "151", "152", "201", "202", "251", "252" }, results:column "got")
    assert.equal("p,2,y,2,false,252\n", results:csv():match "[^\n]*\n$")
  end)

  it("takes several rows, none, or a reason for none", function()
    local results = ordo.study {
      subjects = subjects(1), grid = { k = 5 },
      run = function(_, cell)
        if cell.k > 3 then
          return nil, "too many"
        end
        return ({ { { x = 1 }, { y = 2 } }, {}, nil })[cell.k]
      end,
    }
    assert.equal("project,version,k,x,y\np,1,1,1,\np,1,1,,2\n", results:csv())
    assert.equal("project,version,reason,cells\np,1,too many,2\n", results:skipped():csv())
  end)

  it("seeds a cell by its key, whatever the jobs or the rest of the grid", function()
    local function drawn(jobs, axis, seed)
      return ordo.study {
        subjects = subjects(3), grid = { k = axis }, jobs = jobs, seed = seed,
        prepare = function(_, rng) return rng:float() end,
        run = function(_, _, rng, prepared)
          return { own = rng:float(), shared = prepared, lua = math.random() }
        end,
      }
    end
    local one = drawn(1, 20)
    assert.equal(one:csv(), drawn(5, 20):csv())
    assert.equal(one:where { k = 7 }:csv(), drawn(2, { 7 }):csv())
    assert.same({ 60, 3 }, { #one:distinct "own", #one:distinct "shared" })
    assert.are_not.equal(one[1].own, drawn(1, 20, 2)[1].own)
  end)

  it("uses every job, keeps a subject on few of them, and releases it afterwards", function()
    local loaded, many = {}, subjects(12)
    for _, subject in ipairs(many) do
      function subject:release() loaded[self] = nil end
    end
    local results = ordo.study {
      subjects = many, grid = { k = 30 }, jobs = 2,
      run = function(subject)
        loaded[subject] = true
        return { worker = system.process_id(), others = next(loaded, (next(loaded))) ~= nil }
      end,
    }
    assert.equal(2, #results:distinct "worker")
    assert.is_true(#results:group({ "version", "worker" }, {}) <= 13)
    assert.same({ false }, results:distinct "others")
  end)

  it("says what is wrong with its declaration", function()
    local function refusal(study)
      study.run = study.run == nil and print or nil
      return host.failure(ordo.study, study)
    end
    assert.matches("needs `run`", refusal { run = false })
    assert.matches("did you mean 'seed'", refusal { sead = 1 })
    assert.matches("axis 'a' has x twice", refusal { grid = { a = { "x", "x" } } })
    assert.matches("list of values or a count", refusal { grid = { a = "x" } })
    assert.matches("both p 1", refusal { subjects = { subjects(1)[1], subjects(1)[1] } })
    assert.matches("must be a list", refusal { subjects = subjects(1)[1] })
    assert.matches("several rows instead", refusal { grid = { a = 20000, b = 20000 } })
    assert.matches("only letters", refusal { name = "../x" })
  end)

  it("shows a bar on a terminal, and nothing elsewhere", function()
    local code = "ordo.study { name = 'bar', grid = { k = 3 }, run = function() end }"
    local command = quote(places.executable()) .. " -e " .. quote(code)
    local shown = process.run { "script", "-qec", command, "/dev/null" }.output
    assert.matches("bar %[[#.]+%] %d/3 cells", shown)
    assert.equal("", host.run { "-e", code }.errors)
  end)
end)

describe("a study's script", function()
  it("takes its own options and the standard ones", function()
    local work = studies.workspace [[
      local o = ordo.options { corpus = "c", seed = 5,
        { "max_draws", default = 9, quick = 2, least = 1, help = "How many." },
        { "level", default = 0.5 },
        { "plain", default = false }, { "file", default = {} }, { "mode", choices = { "a" } } }
      print(o.corpus, o.out, o.seed, o.quick, o.max_draws, o.level, o.plain, #o.file, o.mode)
    ]]
    local function printed(...) return (work:succeed("study.lua", ...).output:gsub("%s", " ")) end
    assert.equal("c nil 5 false 9 0.5 false 0 nil ", printed())
    assert.equal("d x 7 true 2 0.25 true 2 a ", printed("--quick", "d", "--out=x", "--seed", "7",
      "--level", "0.25", "--plain", "--file", "1", "--file", "2", "--mode", "a", "--jobs", "1"))
    assert.matches(" 4 ", printed("--quick", "--max-draws", "4"))
    assert.matches("How many. %(default 9; with %-%-quick 2%).*%-%-shard I/N", printed "--help")
    for _, bad in ipairs { "1.5", "0", "x" } do
      assert.matches("--max-draws takes a whole number of at least 1, not '" .. bad,
        work:refusal("study.lua", "--max-draws=" .. bad), 1, true)
    end
    assert.matches("Did you mean '%-%-quick'", work:refusal("study.lua", "--quik"))
    assert.matches("I from 1 to N", work:refusal("study.lua", "--shard", "0/2"))
    assert.matches("needs a value", work:refusal("study.lua", "--out"))
  end)

  it("records its seed, options, corpus and version", function()
    local work = studies.workspace()
    local printed = work:succeed("study.lua", "--out", "out", "--seed", "9", "--quick").output
    local about = ordo.results(work:path "out/scores.results"):about()
    assert.same({
      study = "scores", script = "study.lua", seed = 9, quick = true, options = { draws = 2 },
      subjects = 6, cells = 12, corpus = about.corpus:match "^%x+$", ordo = ordo.version,
    }, about)
    assert.matches("Quick run.*draws = 2.*checksum " .. about.corpus .. "%), seed 9", printed)
  end)

  it("reports a failing cell with its key and traceback, and goes on", function()
    local work = studies.workspace()
    work:write("hook", "local _, s, c = ...; assert(s.version ~= '2' or c.draw ~= 3, 'boom')")
    local outcome = work:ordo "study.lua"
    assert.equal(1, outcome.code)
    assert.matches("'p0 2 draw=3' failed: .*boom\nstack traceback:.*study.lua:%d+:", outcome.errors)
    assert.matches("1 cell failed.*p0 2 draw=3", outcome.output)
    assert.equal(studies.CELLS - 1, work:cells_run())
  end)

  it("stops when every cell fails, showing the traceback once", function()
    local work = studies.workspace "ordo.study { grid = { k = 50 }, run = function() return 1 end }"
    local errors = work:refusal "study.lua"
    assert.matches("must return a row.*30 more cells failed.*every cell of study%-1 failed", errors)
    assert.equal(1, select(2, errors:gsub("stack traceback", "")))
  end)

  it("prints what its cells print, once", function()
    local work = studies.workspace [[
      io.write "a"
      ordo.study { grid = { k = 3 }, run = function() io.write "b" end }
    ]]
    assert.equal("abbb", work:succeed "study.lua".output)
  end)
end)

describe("the worker binding", function()
  it("passes large messages both ways, and tells how a worker ended", function()
    local channel <close> = worker.start(function(link) link:send(link:receive():reverse()) end)
    local message = ("ab"):rep(1 << 20)
    assert.is_true(channel:send(message))
    assert.is_true(channel:receive() == message:reverse())
    assert.is_nil(channel:receive())
    assert.equal("exit status 0", channel:close())
  end)

  it("raises on wrong types and closed channels", function()
    local channel = worker.start(function() end)
    channel:close()
    assert.is_nil(channel:close())
    assert.matches("closed", host.failure(channel.send, channel, "x"))
    assert.matches("closed", host.failure(channel.receive, channel))
    assert.matches("closed", host.failure(worker.ready, { channel }, 0))
    host.failure(worker.ready, { io.stdout }, 0)
    host.failure(worker.ready, {}, -1)
    host.failure(worker.start, "x")
  end)
end)
