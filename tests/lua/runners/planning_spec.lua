-- Properties of the orders, shards, line numbers and stores behind `ordo run`, on seeded inputs.
local constraints = require "ordo.runners.constraints"
local host = require "support.host"
local lfs = require "lfs"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local projects = require "support.projects"
local selection = require "ordo.runners.selection"
local snapshot = require "ordo.runners.snapshot"
local store = require "ordo.runners.store"
local upkeep = require "ordo.runners.store.upkeep"

local function random_question(count)
  local question, phase, group = { tests = {}, groups = {}, phases = {}, ties = {} }, 0, 0
  for test = 1, count do
    phase, group = phase + math.random(0, 12) // 12, group + math.random(0, 3) // 3
    question.tests[test], question.groups[test] = "t" .. test, "g" .. group
    question.phases[test] = phase
    question.ties[test] = math.random(4) == 1 and "tie" .. math.random(3) or nil
  end
  return question
end

local function sorted(list)
  local copy = lists.copy(list)
  table.sort(copy)
  return copy
end

describe("the plan of ordo run", function()
  it("has every test once, within its phase, and each tie in the runner's order", function()
    for seed = 1, 100 do
      math.randomseed(seed)
      local question = random_question(40)
      local order = constraints.arrange(question, ordo.rng(seed):shuffled(lists.range(40)), true)
      assert.same(lists.range(40), sorted(order))
      assert.same(question.phases, lists.pick(question.phases, order))
      for tie = 1, 3 do
        local tied =
          lists.filter(order, function(test) return question.ties[test] == "tie" .. tie end)
        assert.same(sorted(tied), tied)
      end
    end
  end)

  it("gives each test to one shard, with its group and its tie", function()
    for seed = 1, 100 do
      math.randomseed(seed)
      local question, shards, shard_of, all = random_question(40), math.random(5), {}, {}
      local bundles = constraints.bundles(question, true)
      -- The split was made before the last ten tests were written.
      local split = selection.split(table.move(bundles, 1, 30, 1, {}),
        lists.map(lists.range(30), math.random), shards, "")
      for shard = 1, shards do
        local tests =
          selection.shard(lists.range(40), bundles, split, { number = shard, of = shards })
        for _, test in ipairs(tests) do
          for _, key in ipairs { question.groups[test], question.ties[test] } do
            assert.equal(shard, shard_of[key] or shard)
            shard_of[key] = shard
          end
          all[#all + 1] = test
        end
      end
      assert.same(lists.range(40), sorted(all))
    end
  end)

  it("follows each old line to where it stands now, in a file that was also renamed", function()
    math.randomseed(1)
    local old, new = lists.map(lists.range(300), function(i) return "line " .. i end), {}
    for _, line in ipairs(old) do
      new[#new + 1] = math.random(10) == 1 and "new " .. #new or nil
      new[#new + 1] = math.random(10) > 1 and line or nil
    end
    local project = projects.new { ["a.py"] = table.concat(old, "\n") .. "\n" }
    local before = snapshot.take(project.folder)
    project:expect(0, "rm a.py")
    project:write { ["b c.py"] = table.concat(new, "\n") .. "\n" }
    local changes =
      snapshot.compare(project.folder, before, snapshot.take(project.folder), host.folder())
    assert.same({ 1, "a.py", "b c.py" }, { #changes, changes[1].old_path, changes[1].path })
    for place, line in ipairs(new) do
      local was = tonumber(line:match "^line (%d+)")
      assert.equal(place, was and snapshot.follow(changes[1].blocks, was) or place)
    end
  end)
end)

describe("the store of ordo run", function()
  local function fill(runs, tests)
    local opened = store.open_in(host.folder())
    opened:change(function()
      for run = 1, runs do
        local names = lists.map(lists.range(tests), function(test) return run .. "." .. test end)
        opened:suite "s":add_run({
          id = tostring(run), started = run, snapshot = "", changed = "", planned = tests,
          reordered = 0, flaky = "",
        }, { tests = names, verdicts = lists.map(names, function() return "pass" end),
          durations = lists.range(tests) })
        opened:trim(false)
      end
    end)
    return opened
  end

  it("opens whole as version 1 wrote it", function()
    local path = "tests/fixtures/stored/store-v1.sqlite"
    local suite = ordo.corpus(path)[1]
    assert.same({ "tests/test_b.py::test_b1", "tests/test_b.py::test_b2" }, suite:tests())
    assert.same({ "pass", "fail" }, suite:history():run(2).verdicts)
    assert.same({ "shop.py" }, suite:history():run(2).changed)
    assert.same({ "shop.py:6", "tests/test_b.py:3" },
      lists.pick(suite:coverage():units(), suite:coverage():row(2)))

    local opened <close> = store.open(path)
    assert.same({ "tests/test_b.py::test_b1" }, opened:suite "pytest":pins())
    local state = opened:snapshot(opened:suite "pytest":runs()[2].snapshot)
    assert.matches("return 44", state.files["shop.py"])
  end)

  it("keeps the newest 300 runs", function()
    local opened <close> = fill(310, 1)
    local history = opened:suite "s":history()
    assert.same({ 300, "11.1", "310.1" },
      { #history, history:run(1).tests[1], history:run(300).tests[1] })
  end)

  it("drops old runs and their names to stay within its size", function()
    local most = upkeep.MOST_BYTES
    finally(function() upkeep.MOST_BYTES = most end)
    upkeep.MOST_BYTES = 300000
    local opened <close> = fill(60, 500)
    local history = opened:suite "s":history()
    assert.is_true(lfs.attributes(opened.path, "size") <= 300000 and #history > 5)
    assert.equal("60.500", history:run(#history).tests[500])
  end)
end)
