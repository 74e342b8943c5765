local history = require "ordo.data".history
local host = require "support.host"
local lists = require "ordo.util".lists
local ordo = require "ordo"

local VERDICTS = { "pass", "pass", "pass", "fail", "skip", "timeout" }
local TIMES = { false, 0.0, 0.004, 12.5, 1 / 3, 5000.25 }

-- Runs in which tests come and go, some stand twice, and some builds repeat the one before.
local function random_runs(rng)
  local runs = {}
  for build = 1, rng:integer(1, 12) do
    local run = { id = "b" .. build, tests = {}, verdicts = {}, durations = {}, traces = {} }
    local same_tests, kinds_of_time = build > 1 and rng:integer(1, 2) == 1, rng:integer(1, #TIMES)
    for row = 1, same_tests and #runs[build - 1].tests or rng:integer(0, 40) do
      run.tests[row] = same_tests and runs[build - 1].tests[row] or "t" .. rng:integer(1, 25)
      run.verdicts[row] = VERDICTS[rng:integer(1, #VERDICTS)]
      run.durations[row] = TIMES[rng:integer(1, kinds_of_time)]
    end
    runs[build] = run
  end
  return runs
end

-- The runs of some tests taken together, as { build, failed, seconds }.
local function naive_past(runs, wanted)
  local past = {}
  for build, run in ipairs(runs) do
    local entry, ran = { build = build, failed = 0 }, false
    for row, test in ipairs(run.tests) do
      local verdict = run.verdicts[row]
      if wanted[test] then
        ran = ran or verdict ~= "skip"
        entry.failed = (verdict == "fail" or verdict == "timeout") and 1 or entry.failed
        if run.durations[row] then
          entry.seconds = (entry.seconds or 0) + run.durations[row]
        end
      end
    end
    past[#past + 1] = ran and entry or nil
  end
  return past
end

local function check_summaries(summed, test, past)
  local decayed, flips, latest, seconds = 0, 0, 0, false
  for i, run in ipairs(past) do
    decayed = decayed / 2 + run.failed
    flips = flips + (i > 1 and past[i - 1].failed ~= run.failed and 1 or 0)
    latest = run.failed == 1 and run.build or latest
    if run.seconds then
      seconds = seconds and 0.75 * seconds + 0.25 * run.seconds or run.seconds
    end
  end
  assert.same({ #past, decayed, flips, latest }, { summed:sum "ran"[test],
    summed:sum("failed", 0.5)[test], summed:sum "flipped"[test], summed:latest "failed"[test] })
  assert.near(seconds or -1, summed:average("seconds", 0.25)[test] or -1, 1e-9)
end

describe("a history", function()
  it("gives back exactly the rows that it took, in whatever order they came", function()
    for seed = 1, 60 do
      local rng = ordo.rng(seed)
      local runs, builder = random_runs(rng), history.builder()
      local started, number_of = rng:shuffled(lists.range(#runs)), {}
      for _, build in ipairs(started) do
        number_of[build] = builder:build { id = runs[build].id }
      end
      for first = 1, 40, seed do
        for build, run in ipairs(runs) do
          for row = first, math.min(first + seed - 1, #run.tests) do
            builder:add(number_of[build], run.tests[row], run.verdicts[row], run.durations[row])
          end
        end
      end
      assert.same(runs, lists.copy(builder:finish(number_of)))
      assert.same(runs, lists.copy(history.of(runs)))
    end
  end)

  it("sums up the builds before any build as a naive count does", function()
    for seed = 1, 25 do
      local rng = ordo.rng(seed)
      local runs, tests = random_runs(rng), { "t3", "never", "t1", "t20" }
      local whole = history.of(runs)
      for _, build in ipairs(rng:shuffled(lists.range(#runs + 1))) do
        local earlier = table.move(runs, 1, build - 1, 1, {})
        for test, name in ipairs(tests) do
          check_summaries(whole:before(build):select(tests), test,
            naive_past(earlier, { [name] = true }))
        end
      end
      local merged = history.regroup(whole:select(tests), { { 1, 3 }, {} }, { "both", "none" })
      check_summaries(merged, 1, naive_past(runs, { t3 = true, t1 = true }))
      check_summaries(merged, 2, {})
    end
  end)

  local function sample()
    return history.of {
      { tests = { "a", "b" }, verdicts = { "pass", "fail" }, durations = { 1, 2 },
        traces = { [2] = "boom" }, changed = { "B.java" } },
      { tests = { "c", "a" }, verdicts = { "fail", "skip" }, durations = { 4, 0 } },
    }
  end

  it("shows nothing of later builds", function()
    local earlier = sample():before(2)
    assert.same({ "a", "b" }, earlier:tests())
    assert.is_nil(earlier[2])
    assert.is_nil(next(earlier))
    for _, method in ipairs { "run", "build", "failures" } do
      assert.matches("no build 2", host.failure(earlier[method], earlier, 2))
    end
    assert.matches("no build 3", host.failure(earlier.before, earlier, 3))
  end)

  it("has a row for each selected test", function()
    assert.same({ tests = { "c", "b" }, verdicts = { false, "fail" }, durations = { false, 2 },
      traces = { [2] = "boom" }, changed = { "B.java" } }, sample():select { "c", "b" }[1])
  end)

  it("can divide a class's time among its tests", function()
    local run = history.regroup(sample(), { { 2 }, { 2 } }, { "b#x", "b#y" }, true)[1]
    assert.same({ { "fail", "fail" }, { 1, 1 } }, { run.verdicts, run.durations })
  end)

  it("folds each build once on the way forward, and afresh on the way back", function()
    local whole, steps = sample(), 0
    local function step(failed, past)
      steps, failed[#past] = steps + 1, past:failures(#past)[1]
    end
    assert.same({ "b" }, whole:before(2):fold(step))
    assert.same({ "b", "c" }, whole:fold(step))
    assert.equal(2, steps)
    assert.same({ "b" }, whole:before(2):fold(step))
  end)

  it("can be changed like the list of runs that it stands for", function()
    local runs = sample()
    runs[1].verdicts[1] = "fail"
    assert.same({ "a", "b" }, history.of(runs):failures(1))
    assert.same({ "c", "a" }, table.remove(runs).tests)
    assert.equal(1, #history.of(runs))
    assert.equal(1, #history.of(runs[1]))
  end)
end)
