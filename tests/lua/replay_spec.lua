local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local shared = require "support.shared"

local function folder_of(contents)
  local folder = host.folder()
  for path, text in pairs(contents) do
    files.make_folder((files.split(folder .. "/" .. path)))
    files.write(folder .. "/" .. path, text)
  end
  return folder
end

local function replay(...)
  local outcome = host.run { "replay", ... }
  assert(outcome.ok, outcome.errors)
  return outcome.output, outcome.errors
end

-- A synthetic history. From build `altered` on, the verdicts and durations are other ones.
local function synthetic_runs(altered)
  local runs = {}
  for build = 1, 14 do
    local known, rng = ordo.rng(build), ordo.rng(build + (build >= altered and 200 or 100))
    local classes = known:sample(lists.range(9), 7)
    runs[build] = {
      id = tostring(build), changed = { ("src/p/C%d.java"):format(classes[1]), "p/C1Test.java" },
      tests = lists.map(classes, function(class) return ("p.C%dTest#t"):format(class) end),
      verdicts = lists.map(classes, function()
        return ({ "pass", "pass", "fail", "skip" })[rng:integer(4)]
      end),
      durations = lists.map(classes, function() return rng:integer(0, 50) / 10 end),
    }
    runs[build].verdicts[rng:integer(7)] = "fail"
  end
  return runs
end

local function orders_of(runs, technique)
  local orders = {}
  ordo.replay(runs, technique, { each = function(id, order) orders[id] = order:names() end })
  return orders
end

describe("a replay", function()
  it("orders a build the same whatever happens in it and after it", function()
    for name, technique in pairs(ordo.techniques) do
      if not lists.set(technique.needs).coverage and not technique.options.kills then
        local usual = orders_of(synthetic_runs(99), name)
        local altered = orders_of(synthetic_runs(9), name)
        if technique.bound then
          assert.not_same(usual["9"], altered["9"], name)
        else
          assert.same(usual["9"], altered["9"], name)
        end
      end
    end
    assert.not_same(orders_of(synthetic_runs(99))["10"], orders_of(synthetic_runs(9))["10"])
  end)

  it("gives a technique with state the order that it would give afresh", function()
    local runs = synthetic_runs(99)
    for _, name in ipairs { "soonest", "bandit", "online-ranker", "co-occurrence" } do
      ordo.replay(runs, name, { each = function(id, order, subject)
        local past = table.move(runs, 1, tonumber(id) - 1, 1, {})
        past[#past + 1] = runs[tonumber(id)]
        assert.same(orders_of(past, name)[id], order:names(), name .. " " .. subject.name)
      end })
    end
  end)

  it("takes in each build once", function()
    local steps = 0
    local function step() steps = steps + 1 end
    ordo.replay(synthetic_runs(99), { name = "counting", score = function(subject)
      subject:history():fold(step)
      return {}
    end }, { warmup = 0 })
    assert.equal(13, steps)
  end)

  it("works in a study", function()
    local folder = folder_of { ["one/runs.csv"] = "build,test,verdict\n1,a,pass\n1,b,fail\n" }
    local script = host.file("study.lua", ([[
      print(ordo.study {
        subjects = ordo.corpus %q, grid = { technique = { "original", "reverse" } },
        run = function(project, cell)
          return ordo.replay(project, cell.technique, { warmup = 0 })
        end,
      }:group({ "project", "technique" }, { apfdc = "mean" }))]]):format(folder))
    assert.matches("one +original +0.25.*one +reverse +0.75", host.run { script }.output)
  end)
end)

-- Each layout holds the same builds. In the second b fails anew, and in the third a does too.
local LAYOUTS = {
  ["runs.csv"] = {
    ["runs.csv"] = "build,test,verdict,seconds\n1,a,pass,3\n1,b,pass,1\n2,a,pass,3\n2,b,fail,1\n"
      .. "3,a,fail,3\n3,b,fail,1\n",
  },
  ["a spreadsheet's runs.csv"] = {
    ["runs.csv"] = "\239\187\191Build;Test;Verdict;Seconds\r\n3;a;FAIL;3,0\r\n3;b;Failed;1,0\r\n"
      .. "\r\n1;a;PASS;3,0\r\n2;a;PASS;3,0\r\n1;b;PASS;1,0\r\n2;b;FAIL;1,0\r\n",
  },
  ["a table with units and totals"] = {
    ["RUNS.CSV"] = "build,test,verdict,seconds\n-,,,s\n1,a,pass,3\n1,b,pass,1\n2,a,pass,3\n"
      .. "2,b,fail,1\n3,a,fail,3\n3,b,fail,1\nTotal,6,3,12\n",
  },
  RETECS = {
    ["paint.csv"] = "Id;Name;Duration;CalcPrio;LastRun;LastResults;Verdict;Cycle\n"
      .. "1;7;3;0;2016-01-01 10:00;[];0;1\n2;8;1;0;2016-01-01 10:00;[];0;1\n"
      .. "3;7;3;0;2016-01-01 10:00;[0];0;2\n4;8;0.5;0;2016-01-01 10:00;[0];1;2\n"
      .. "5;8;0.5;0;2016-01-02 10:00;[1, 0];0;2\n"
      .. "6;7;3;0;2016-01-02 10:00;[0, 0];1;3\n7;8;1;0;2016-01-02 10:00;[0, 1, 0];1;3\n",
  },
  COLEMAN = {
    ["o@p/features-engineered.csv"] = "Id;Name;BuildId;Duration;CalcPrio;LastRun;Verdict;Cycle\n"
      .. "1;1;1;3;0;2016-01-01 10:00:00;0;1\n2;2;1;1;0;2016-01-01 10:00:00;0;1\n"
      .. "3;1;2;3;0;2016-01-01 10:10:00;0;1\n4;2;2;1;0;2016-01-01 10:10:00;1;1\n"
      .. "5;1;3;3;0;2016-01-01 11:00:00;1;2\n6;2;3;1;0;2016-01-01 11:00:00;1;2\n",
  },
  RTPTorrent = {
    ["tr_all_built_commits.csv"] = "tr_job_id,git_commit_id\n100,c1\n100,c2\n99,c0\n7,other\n",
    ["o@p/o@p-patches.csv"] = "sha,name\nc1,src/B.java\nc2,src/A.java\nc2,src/B.java\nc0,pom.xml\n",
    ["o@p/o@p.csv"] = "travisJobId,testName,index,duration,count,failures,errors,skipped\n"
      .. "100,a,0,3,2,0,0,1\n100,b,1,1,2,0,1,0\n99,a,0,3,2,0,0,0\n99,b,1,1,2,0,0,0\n"
      .. "101,a,0,3,2,2,0,0\n101,b,1,1,2,1,0,0\n",
  },
  ["JUnit XML"] = {},
}
for build, outcomes in pairs { [9] = { "", "" }, [10] = { "", "<error/>" },
  [11] = { "<failure/>", "<failure/>" } } do
  for i, class in ipairs { "A", "B" } do
    LAYOUTS["JUnit XML"][("build-%d/TEST-%s.xml"):format(build, class)] =
      ('<testsuite><testcase classname="%s" name="t" time="%d">%s</testcase></testsuite>')
        :format(class, 5 - 2 * i, outcomes[i])
  end
end

describe("ordo replay", function()
  for name, contents in pairs(LAYOUTS) do
    it("reads " .. name, function()
      local path = folder_of(contents)
      -- As listed, a's failure scores 2.5 / 4 and b's 0.5 / 4. They end at 3 s and 4 s.
      assert.matches("original +%S+ +2 +0.250 +2 +0.375 +0.375 +3.500 +0.875\n",
        replay(path, "--warmup", "1", "--technique", "original"))
    end)
  end

  it("finds RTPTorrent's changes through the commits of each job", function()
    local history = ordo.corpus(folder_of(LAYOUTS.RTPTorrent) .. "/o@p/o@p.csv")[1]:history()
    assert.same({ "src/A.java", "src/B.java" }, history:build(2).changed)
    assert.is_nil(history:build(3).changed)
  end)

  it("hides the jobs of one RTPTorrent build from each other, with others between", function()
    local rows = { "travisJobId,testName,index,duration,count,failures,errors,skipped" }
    for job, failing in ipairs { "a", "b", "b", "c", "b", "c" } do
      for _, test in ipairs { "a", "b", "c" } do
        table.insert(rows, ("%d,%s,0,1,1,%d,0,0"):format(job, test, test == failing and 1 or 0))
      end
    end
    local project = ordo.corpus(folder_of {
      ["tr_all_built_commits.csv"] =
        "tr_job_id,git_commit_id\n1,x\n2,y\n2,z\n3,z\n3,y\n4,w\n5,y\n5,z\n6,v\n",
      ["o@p/o@p.csv"] = table.concat(rows, "\n"),
    })[1]
    local known = {}
    local scores = ordo.replay(project, "recently-failed", {
      warmup = 0, each = function(_, _, subject) table.insert(known, #subject:history()) end,
    })
    assert.same({ 0, 1, 1, 3, 1, 5 }, known)
    assert.equal(6, #ordo.results(scores):where { failures = "new" })
  end)

  it("reads the same from plain rows as from quoted ones, and counts every line", function()
    local rng, plain, quoted = ordo.rng(1), {}, {}
    for row = 1, 6000 do
      local cells = { row // 50, "p.Test" .. rng:integer(40), rng:integer(0, 1), rng:integer(0, 1),
        ({ "0.5", "2", "NA", "", " 3" })[rng:integer(5)] }
      plain[row] = table.concat(cells, ",") .. (row % 7 == 0 and "\r" or "")
      quoted[row] = '"' .. table.concat(cells, '","'):gsub(" ", "") .. '"'
    end
    local function history_of(lines)
      local text = "build,test,failures,errors,seconds\n" .. table.concat(lines, "\n")
      return lists.copy(ordo.corpus(folder_of { ["runs.csv"] = text })[1]:history())
    end
    assert.same(history_of(quoted), history_of(plain))
    plain[5000] = "100,p.Test1,0,0,2,more"
    assert.matches("runs.csv:5001: the row has 6 cells", host.failure(history_of, plain))
  end)

  it("saves the orders, the scores and the plot, for a technique in a file", function()
    local folder, out = folder_of(LAYOUTS["runs.csv"]), host.folder()
    local file = host.file("mine.lua", 'return ordo.per_cost "failure-rate"')
    replay(folder, "--technique", file, "--warmup", "0", "--orders", out .. "/orders.csv",
      "--out", out .. "/scores.csv", "--plot", out .. "/time.svg")
    assert.equal("build,test\n2,b\n2,a\n3,b\n3,a\n", files.read(out .. "/orders.csv"))
    assert.matches("per%-cost,2,2,new,1,2,0.875,", files.read(out .. "/scores.csv"))
    assert.matches("new failures", files.read(out .. "/time.svg"))
  end)

  it("runs the manual's technique, and gives a setting to those that have it", function()
    local example = files.read "docs/replay.md":match "```lua\n(local function count.-)```"
    assert.matches("failed%-alone%-per%-cost +%S+ +2 +0.750.*decayed%-failures",
      replay(folder_of(LAYOUTS["runs.csv"]), "--warmup", "1", "--set", "decay=0.5",
        "--technique", host.file("alone.lua", example), "--technique", "decayed-failures"))
  end)

  it("gives no mean wait if the budget misses a build's failures", function()
    assert.matches("original +%S+ +2 +0.156 +2 +0.312 +0.375 +%- +%- ", replay(
      folder_of(LAYOUTS["runs.csv"]), "--warmup", "1", "--technique", "original", "--budget", "3"))
  end)

  it("says what a selector saves and catches, and gives it its settings", function()
    local folder = folder_of(LAYOUTS["runs.csv"])
    local only = host.file("only.lua", [[return {
      name = "only", options = { test = "string" }, select = function(_, o) return { o.test } end,
    }]])
    -- b fails in both builds and takes a quarter of the time. a fails anew in the last.
    assert.matches("soonest +%S+ +0.500 +0.750 +2 +1.000 +0.656 +2 +0.500\n",
      replay(folder, "--warmup", "1", "--select", only, "--set", "test=b"))
    assert.matches("'ekstazi' needs coverage, which no build has",
      host.run { "replay", folder, "--warmup", "1", "--select", "ekstazi" }.errors)
  end)

  it("says when there is nothing to score", function()
    local folder = folder_of(LAYOUTS["runs.csv"])
    assert.matches("no test failed after the first 20 builds", select(2, replay(folder)))
    local function refusal(...)
      local outcome = host.run { "replay", "--warmup", "0", ... }
      assert.equal(1, outcome.code)
      return outcome.errors
    end
    assert.matches("'total' needs coverage, which no build has",
      refusal(folder, "--technique", "total"))
    assert.matches("expected .*runs.csv", refusal(host.folder()))
    assert.matches("runs.csv:2: 'maybe' is no verdict",
      refusal(folder_of { ["runs.csv"] = "build,test,verdict\n1,a,maybe\n" }))
    files.write(folder .. "/changes.csv", "build,file\nx,a.c\n")
    assert.matches("none of its builds", refusal(folder))
  end)
end)

describe("the script that fits soonest", function()
  it("learns from the other projects that failures do not repeat in these", function()
    local rows = { "build,test,verdict" }
    for build = 1, 30 do
      for test = 0, 2 do
        rows[#rows + 1] = ("%d,t%d,%s"):format(build, test, build % 3 == test and "fail" or "pass")
      end
    end
    local text = table.concat(rows, "\n")
    local folder = folder_of { ["a/runs.csv"] = text, ["b/runs.csv"] = text }
    local function fit(file)
      return host.run { "scripts/fitting/soonest.lua", folder, "--quick", "--write", file }
    end
    local file = host.folder() .. "/weights.lua"
    local outcome = fit(file)
    assert(outcome.ok, outcome.errors)
    assert.is_true(tonumber(outcome.output:match "\nfailing +(%S+)") < 0.1)
    assert.matches("new failures +0%.%d+ +0%.%d+", outcome.output)

    local written = dofile(file)
    assert.equal(tonumber(outcome.output:match "\nfailing +(%S+)"), written.weights.failing)
    assert.equal(ordo.corpus(folder):checksum(), written.fitted_on[1].checksum)
    assert.same(lists.sorted_keys(require "ordo.techniques.soonest.weights".weights),
      lists.sorted_keys(written.weights))
    assert.matches("not a file of soonest's weights", fit(folder .. "/a/runs.csv").errors)
  end)
end)

shared.describe("a replay of real builds", function()
  local function means(technique)
    local rows = {}
    for _, project in ipairs(ordo.corpus(shared.path "ci/zhao")) do
      for key, part in ordo.results(ordo.replay(project, technique)):groups "failures" do
        rows[#rows + 1] = { failures = key.failures, apfdc = part:mean "apfdc" }
      end
    end
    rows = ordo.results(rows)
    local function mean(failures) return rows:where { failures = failures }:mean "apfdc" end
    return mean "all", mean "new"
  end

  -- The figures of the data's README, which come from another implementation.
  it("agrees with the published scores", function()
    local all, new = means "optimal-per-cost"
    assert.near(0.934, all, 0.001)
    assert.near(0.937, new, 0.001)
    assert.near(0.883, means "decay-and-names", 0.002)
  end)
end)
