local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"

local TESTS = { "p.A#a", "p.B#b", "p.A#c", "q.C#d" }
local SECONDS = { 4, 1, 2, 3 }
-- Fault 1 is found by b, and fault 2 by d.
local FAULTS = ordo.matrix({ {}, { 1 }, {}, { 2 } }, { tests = TESTS })
local LISTED = ordo.order({ 1, 2, 3, 4 }, FAULTS)

local function scores(runner)
  return ordo.schedule(LISTED, SECONDS, runner):score(FAULTS)
end

describe("a schedule", function()
  it("is the order itself on one worker", function()
    -- b runs from 4 s to 5 s, and d from 7 s to 10 s.
    assert.same({ apfd = 0.375, apfdc = (5.5 + 1.5) / 20, napfd = 0.375, first_failure = 2,
      seconds_to_failure = 5, share_to_failure = 0.5, faults = 2, missed = 0 }, scores())
  end)

  it("gives a test without a duration the mean of the others", function()
    for _, durations in ipairs { { 1, false, 3 }, ordo.vector { 1, false, 3 } } do
      assert.same({ 1, 3, 6 }, ordo.schedule({ 1, 2, 3 }, durations).ends)
    end
  end)

  it("runs a class or a module where its first test stands", function()
    assert.same({ 1, 3, 2, 4 }, ordo.schedule(LISTED, SECONDS, { together = "class" }).order)
    assert.equal(7, scores { together = "class" }.seconds_to_failure)
    local order = ordo.order({ 2, 4, 3, 1 }, FAULTS)
    assert.same({ 2, 3, 1, 4 }, ordo.schedule(order, SECONDS, { together = "module" }).order)
    local pytest = ordo.matrix({ {}, {}, {}, {} },
      { tests = { "a.py::T::x", "b.py::x", "a.py::y", "a.py::T::z[u::v]" } })
    assert.same({ 1, 4, 3, 2 },
      ordo.schedule(ordo.order({ 1, 2, 3, 4 }, pytest), SECONDS, { together = "module" }).order)
  end)

  it("gives the next test or class to the worker that is free first", function()
    assert.same({ 4, 1, 3, 6 }, ordo.schedule(LISTED, SECONDS, { workers = 2 }).ends)
    assert.same({ 4, 1, 6, 4 },
      ordo.schedule(LISTED, SECONDS, { workers = 2, together = "class" }).ends)
  end)

  it("counts only what ends within the budget", function()
    -- Two tests run and find half of the faults: 1/2 - 2 / (2 * 2) + (1/2) / (2 * 2).
    for _, budget in ipairs { 5, 6.9, "50%" } do
      assert.equal(0.125, scores { budget = budget }.napfd)
    end
    assert.same({ apfd = 0.375, apfdc = 0, napfd = 0, faults = 2, missed = 2 },
      scores { budget = 1 })
    assert.same(scores(), scores { budget = "100%" })
  end)

  it("agrees with APFD and APFDc, and is never slower with more workers", function()
    for seed = 1, 20 do
      local rng = ordo.rng(seed)
      local tests = lists.range(rng:integer(1, 30))
      local seconds = lists.map(tests, function() return rng:integer(1, 9) end)
      local faults = ordo.matrix(lists.map(tests, function(test)
        return rng:sample({ 1, 2, 3 }, test == 1 and 1 or rng:integer(0, 1))
      end))
      local order = rng:shuffled(tests)
      local alone = ordo.schedule(order, seconds):score(faults)
      assert.near(ordo.apfdc(order, faults, seconds), alone.apfdc, 1e-12)
      assert.equal(ordo.apfd(order, faults), alone.apfd)
      local shared = ordo.schedule(order, seconds, { workers = 3 }):score(faults)
      assert.is_true(shared.seconds_to_failure <= alone.seconds_to_failure)
    end
  end)

  it("refuses what no runner could do", function()
    local function refusal(...) return host.failure(ordo.schedule, LISTED, ...) end
    assert.matches("3 durations for 4 tests", refusal { 1, 2, 3 })
    assert.matches("test 2 has the duration %-1", refusal { 1, -1, 3, 4 })
    assert.matches("at least 1 worker", refusal(SECONDS, { workers = 0 }))
    assert.matches("the budget is 'soon'", refusal(SECONDS, { budget = "soon" }))
  end)
end)

describe("ordo.by_rate", function()
  it("has the shortest expected wait of all orders, with classes together too", function()
    local subject = ordo.subject { tests = { "A#a", "B#b", "A#c", "B#d", "C#e" } }
    local named = ordo.matrix({ {}, {}, {}, {}, {} }, { tests = subject:tests() })
    for seed = 1, 10 do
      local rng = ordo.rng(seed)
      local chances = lists.map(lists.range(5), function() return rng:float() end)
      local costs = lists.map(chances, function() return rng:integer(1, 9) end)
      for _, together in ipairs { false, "class" } do
        local runner = { together = together or nil }
        local function wait(list)
          local ends = ordo.schedule(ordo.order(list, named), costs, runner).ends
          return lists.sum(lists.map(list, function(test) return chances[test] * ends[test] end))
        end
        local best = wait(ordo.by_rate(subject, chances, costs, runner))
        for _ = 1, 100 do
          assert.is_true(best <= wait(rng:shuffled(lists.range(5))) + 1e-9)
        end
      end
    end
  end)
end)
