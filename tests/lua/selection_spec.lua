local host = require "support.host"
local jdk = require "support.jdk"
local lists = require "ordo.util.lists"
local ordo = require "ordo"

local TESTS = { "p.ATest#add", "p.ATest#sub", "p.BTest#parse", "p.CTest#print", "p.CTest#idle" }
local SECONDS = { 1, 2, 3, 4, 10 }

local function subject_with(fields)
  fields.coverage = ordo.matrix({ { 1 }, { 2 }, { 3, 1 }, { 4 }, {} }, {
    tests = TESTS, units = { "p.A#add():1", "p.A#sub():5", "p.B#parse():1", "p.C#print():1" },
  })
  fields.durations = { tests = TESTS, durations = SECONDS }
  fields.faults = ordo.matrix({ {}, { 1 }, { 1 }, { 2 }, {} }, { tests = TESTS, units = 3 })
  return ordo.subject(fields)
end

describe("a selection", function()
  local subject = subject_with {}

  it("is made from numbers, names or a predicate, and keeps the order given", function()
    assert.same({ 3, 1 }, ordo.selection(subject, { 3, "p.ATest#add", 3 }):list())
    local of_a = ordo.selection(subject:faults(), function(name) return name:find "ATest" end)
    assert.same({ TESTS[1], TESTS[2] }, of_a:names())
    assert.same({ 3, 4, 5 }, of_a:left_out():list())
    assert.matches("^selection of 2 of 5 tests\n +1  p.ATest#add", tostring(of_a))
  end)

  it("narrows a subject, as a list or a predicate does", function()
    local chosen = ordo.selection(subject, { 4, 2 })
    local function is_even(_, test) return test % 2 == 0 end
    for _, tests in ipairs { chosen, { 4, 2 }, chosen:names(), is_even } do
      local view = subject:view { tests = tests }
      assert.same({ TESTS[2], TESTS[4] }, view:tests())
      assert.same({ 2, 4 }, view:durations())
      assert.same({ 2 }, view:faults():row(2))
    end
    assert.same({}, subject:view { tests = {} }:tests())
  end)

  it("takes an order of its view, or of the whole suite", function()
    local chosen, reverse = ordo.selection(subject, { 2, 5, 3 }), ordo.techniques.reverse
    assert.same({ 5, 3, 2 }, chosen:ordered(reverse(subject:view { tests = chosen })):list())
    assert.same({ 5, 3, 2 }, chosen:ordered(reverse(subject)):list())
  end)

  it("is scored by what it saves and what it misses", function()
    local chosen = ordo.selection(subject, { 1, 3, 5 })
    local scores = chosen:score(subject:faults(), { durations = SECONDS })
    -- The first fault shows half way through the test that runs from 1 s to 4 s, of 20 s in all.
    assert.same({
      tests = 5, selected = 3, tests_saved = 2 / 5, time_saved = 6 / 20, faults = 2, missed = 1,
      safety = 1 / 3, precision = 1 / 3, apfdc = 17.5 / 40, seconds_to_failure = 4,
      napfd = scores.napfd,
    }, scores)
    assert.equal(ordo.napfd({ 1, 3, 5, 2, 4 }, subject:faults(), 3), scores.napfd)
    scores = chosen:score(subject:faults(), { reference = ordo.selection(subject, { 1, 3 }) })
    assert.same({ 1, 2 / 3 }, { scores.safety, scores.precision, scores.time_saved })
    assert.same({
      { seconds = 0, found = 0 }, { seconds = 4, found = 0 }, { seconds = 4, found = 0.5 },
      { seconds = 14, found = 0.5 },
    }, ordo.schedule(chosen, SECONDS):curve(subject:faults()))
  end)

  it("may be empty, and keeps classes together on several workers", function()
    local none = ordo.selection(subject, {}):score(subject:faults(), { durations = SECONDS })
    assert.same({ 1, 2, 0 }, { none.time_saved, none.missed, none.apfdc })
    local ran = ordo.schedule(ordo.selection(subject, { 2, 4, 1 }), SECONDS,
      { together = "class", workers = 2 })
    assert.same({ 3, 2, 4 }, lists.pick(ran.ends, { 1, 2, 4 }))
    assert.same({ 2, 1, 4 }, ran.order)
  end)

  it("refuses tests that the suite lacks, and never passes for an order", function()
    local chosen, other = ordo.selection(subject, { 1 }), subject:view { by = "class" }
    assert.matches("number from 1 to 5", host.failure(ordo.selection, subject, { 6 }))
    assert.matches("no test named 'x'", host.failure(subject.view, subject, { tests = { "x" } }))
    assert.matches("another suite", host.failure(other.view, other, { tests = chosen }))
    assert.matches("lacks test 2", host.failure(ordo.apfd, chosen, subject:faults()))
    assert.matches("'hgs' selects tests", host.failure(ordo.technique, "hgs"))
    assert.matches("'total' orders tests", host.failure(ordo.selector, ordo.techniques.total))
  end)
end)

describe("selection for a change", function()
  local function selected(name, fields, given)
    return ordo.selectors[name](subject_with(fields), given):list()
  end
  local SUB = { classes = { "p.A" }, methods = { "p.A#sub()" } }

  it("by Ekstazi's rule takes the test classes that ran a changed class", function()
    assert.same({ 1, 2, 3 }, selected("ekstazi", { change = SUB }))
    assert.same({ 4, 5 }, selected("ekstazi", { change = { classes = { "p.C" } } }))
    assert.same({ 4 }, selected("ekstazi", { change = { classes = { "p.C" } } }, { by = "method" }))
    assert.same({}, selected("ekstazi", { change = { classes = { "p.Unused" } } }))
  end)

  it("by methods takes less, but a whole class whose methods are not told apart", function()
    assert.same({ 2 }, selected("changed-methods", { change = SUB }))
    assert.same({ 1, 2, 3 }, selected("changed-methods", { change = { classes = { "p.A" } } }))
  end)

  it("by the firewall follows the classes that each class names, around circles too", function()
    local function firewall(class)
      return selected("starts", {
        change = { classes = { class } },
        class_dependencies = {
          ["p.ATest"] = { "p.A" }, ["p.BTest"] = { "p.B" }, ["p.CTest"] = { "p.C" },
          ["p.A"] = { "p.A$Part" }, ["p.A$Part"] = { "p.A" }, ["p.B"] = { "p.A" }, ["p.C"] = {},
        },
      })
    end
    assert.same({ 1, 2, 3 }, firewall "p.A$Part")
    assert.same({ 3 }, firewall "p.B")
    assert.same({ 4, 5 }, firewall "src/main/java/p/C.java")
  end)

  it("always takes new tests, and those whose own file changed", function()
    for _, name in ipairs { "ekstazi", "changed-methods", "starts" } do
      assert.same({ 3, 4, 5 }, selected(name, {
        change = { classes = { "src/test/java/p/CTest.java" } }, new_tests = { TESTS[3] },
        class_dependencies = { ["p.ATest"] = {}, ["p.BTest"] = {}, ["p.CTest"] = {} },
      }), name)
    end
  end)
end)

jdk.describe("the dependencies between classes", function()
  it("are those that jdeps finds, on which STARTS builds its firewall", function()
    local main, tests = jdk.FIXTURES .. "shop.jar", jdk.FIXTURES .. "shop-tests.jar"
    local found = ordo.java.subject { classes = main, test_classes = tests }:class_dependencies()
    local expected = {}
    local listing = jdk.run { "jdeps", "-verbose:class", "-filter:none", main, tests }
    for class, named in listing:gmatch "\n +(%S+) +%-> (%S+)" do
      expected[class] = expected[class] or {}
      if found[named] and named ~= class then
        table.insert(expected[class], named)
      end
    end
    assert.same(expected, found)
  end)
end)

describe("minimization", function()
  local function minimal(name, rows, durations)
    local tests = lists.map(lists.range(#rows), tostring)
    local chosen = ordo.selectors[name](ordo.subject {
      coverage = ordo.matrix(rows),
      durations = durations and { tests = tests, durations = durations },
    })
    return chosen:list()
  end

  it("gives the representative set of Harrold, Gupta and Soffa's example", function()
    assert.same({ 5, 1, 3 }, minimal("hgs",
      { { 3, 5, 6 }, { 1, 3, 8 }, { 3, 4, 7, 8 }, { 5, 7, 8 }, { 1, 2 }, { 4, 6 }, { 7, 8 } }))
  end)

  it("takes a needless test in Tallam and Gupta's example, if it is greedy", function()
    local rows = { { 1, 2, 3 }, { 1, 4 }, { 2, 5 }, { 3, 6 }, { 5 } }
    assert.same({ 1, 2, 3, 4 }, minimal("greedy-cover", rows))
    assert.same({ 2, 4, 3 }, minimal("hgs", rows))
  end)

  it("by cost meets Chvátal's worst case, where unit j alone costs 1 / j", function()
    local rows = { { 1 }, { 2 }, { 3 }, { 4 }, { 1, 2, 3, 4 } }
    assert.same({ 4, 3, 2, 1 }, minimal("cheapest-cover", rows, { 1, 1 / 2, 1 / 3, 1 / 4, 1.01 }))
    assert.same({ 5 }, minimal("cheapest-cover", rows, { 1, 1 / 2, 1 / 3, 1 / 4, 0.99 }))
  end)

  -- The heuristic step by step, on sets.
  local function naive_hgs(coverage)
    local tests, units = coverage:size()
    local covered, chosen = {}, {}
    local function best_of(candidates, size)
      local counts = lists.map(candidates, function(test)
        return #lists.filter(coverage:row(test), function(unit)
          return not covered[unit] and #coverage:column(unit) == size
        end)
      end)
      local most = math.max(table.unpack(counts))
      return lists.pick(candidates,
        lists.filter(lists.range(#counts), function(i) return counts[i] == most end))
    end
    for size = 1, tests do
      for unit = 1, units do
        while #coverage:column(unit) == size and not covered[unit] do
          local candidates = lists.range(tests)
          for higher = size, tests do
            candidates = best_of(candidates, higher)
          end
          chosen[candidates[1]] = true
          for _, each in ipairs(coverage:row(candidates[1])) do
            covered[each] = true
          end
        end
      end
    end
    return lists.sorted_keys(chosen)
  end

  it("keeps all of the coverage, and hgs agrees with a naive model", function()
    for seed = 1, 40 do
      local rng = ordo.rng(seed)
      local rows = lists.map(lists.range(10), function()
        return rng:sample(lists.range(14), rng:integer(0, 6))
      end)
      local coverage = ordo.matrix(rows)
      local function covered(tests)
        return (ordo.ones(#tests) * coverage:select { tests = tests }):gt(0)
      end
      for _, name in ipairs { "greedy-cover", "cheapest-cover", "hgs" } do
        assert.equal(covered(lists.range(10)), covered(minimal(name, rows, lists.range(10))), name)
      end
      assert.same(naive_hgs(coverage), lists.sorted_keys(lists.set(minimal("hgs", rows))))
    end
  end)
end)

describe("selection up to a confidence", function()
  local function selected(confidence, fields)
    fields.tests, fields.durations = TESTS, { tests = TESTS, durations = { 5, 4, 3, 2, 1 } }
    return ordo.selectors.confidence(ordo.subject(fields), { confidence = confidence }):list()
  end

  it("takes the quickest of tests that are equally likely, until their share is reached", function()
    assert.same({ 5 }, selected(0.1, {}))
    assert.same({ 5, 4, 3 }, selected(0.55, {}))
    assert.same({ 5, 4, 3, 2, 1 }, selected(1, { former_tests = { TESTS[1] } }))
    assert.matches("at most 1, such as 0.95, found 95", host.failure(selected, 95, {}))
  end)

  it("always runs what failed last time and what is new, and counts neither", function()
    local history = { { tests = TESTS, verdicts = { "fail", "pass", "pass", "pass", "pass" } } }
    assert.same({ 1, 2, 5, 4 }, selected(0.5, { history = history, new_tests = { TESTS[2] } }))
  end)
end)

describe("a replay with a selector", function()
  local runs = lists.map({ "", "b", "", "a", "b" }, function(failing)
    return {
      tests = { "a", "b" }, durations = { 1, 3 },
      verdicts = { failing == "a" and "fail" or "pass", failing == "b" and "fail" or "pass" },
    }
  end)

  it("leaves no result of a test that was left out, and scores what was missed", function()
    local seen = {}
    local only_a = {
      name = "only-a",
      select = function(subject)
        local history = subject:history()
        seen[#history] = { history:sum "ran", history:sum "failed", history:sum "seconds" }
        return { "a" }
      end,
    }
    local history = ordo.subject { tests = { "a", "b" }, history = runs }:history()
    local rows = ordo.results(ordo.replay(history, "original", { warmup = 1, select = only_a }))
    assert.same({ { 4, 1 }, { 1, 0 }, { 4, 3 } }, seen[4])
    assert.same({ 1, 0, 1 }, rows:where { failures = "all" }:column "missed")
    assert.same({ 0.75 }, rows:where { failures = "none" }:column "time_saved")
    assert.same({ 1, 2 }, history:sum "failed")
  end)
end)
