-- The techniques for histories of builds, on synthetic cases small enough to work out on paper.
local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"

local TESTS = { "p.CartTest#a", "p.PriceListTest#b", "q.ParserTest#c", "q.UtilTest#d" }
local VERDICTS = { ["."] = "pass", F = "fail", s = "skip" }

-- "F..s src/A.java" is a build in which the first test fails, after a change to that file.
local function history(builds, seconds)
  return lists.map(builds, function(build)
    local run = { tests = TESTS, verdicts = {}, durations = seconds, changed = {} }
    for test = 1, #TESTS do
      run.verdicts[test] = VERDICTS[build:sub(test, test)]
    end
    for file in build:gmatch " (%S+)" do
      table.insert(run.changed, file)
    end
    return run
  end)
end

local function subject(fields)
  fields.tests = fields.tests or TESTS
  return ordo.subject(fields)
end

local function order_of(name, fields, given)
  return ordo.techniques[name](subject(fields), given):list()
end

local function change(...)
  return { classes = { ... } }
end

describe("the peers", function()
  local past = history({ "FF..", "F.F.", "FF..", "...F" }, { 8, 1, 1, 3 })

  it("go by the latest, the most, the decayed or the flipped failures", function()
    assert.same({ 4, 1, 2, 3 }, order_of("recently-failed", { history = past }))
    assert.same({ 1, 2, 3, 4 }, order_of("failure-rate", { history = past }))
    -- 7/8, 5/8, 1/4 and 1.
    assert.same({ 4, 1, 2, 3 }, order_of("decayed-failures", { history = past }, { decay = 0.5 }))
    -- 1, 3, 2 and 1 flips.
    assert.same({ 2, 3, 1, 4 }, order_of("transitions", { history = past }))
  end)

  it("divide by the cost", function()
    -- 3/8, 2/1, 1/1 and 1/3 failures a second.
    assert.same({ 2, 3, 1, 4 }, order_of("failure-rate-per-cost", { history = past }))
  end)

  it("count the failures that came with the same files", function()
    local with_files = history { "..F. a", "..FF a b", ".F.. b", "F... c", "F... c" }
    assert.same({ 3, 4, 1, 2 },
      order_of("co-occurrence", { history = with_files, change = change "a" }))
  end)

  it("match the change's words with names, or with the tests' text", function()
    local changed = change "src/p/PriceRule.java"
    local folder = host.folder()
    files.make_folder(folder .. "/q")
    files.write(folder .. "/q/UtilTest.java", "new PriceRule(rule)")
    for _, name in ipairs { "bm25", "tf-idf" } do
      assert.same({ 2, 1, 3, 4 }, order_of(name, { change = changed }))
      assert.same({ 4, 2, 1, 3 }, order_of(name, { change = changed }, { sources = folder }))
      assert.matches("has the text of no test class",
        host.failure(order_of, name, { change = changed }, { sources = host.folder() }))
    end
  end)

  it("let the bandit explore, and forget after 100 builds", function()
    assert.equal(4, order_of("bandit", { history = history { "...s", "...s", "...." } })[1])
    local builds = lists.map(lists.range(100), function() return "...." end)
    builds[1] = "..F."
    assert.equal(3, order_of("bandit", { history = history(builds) })[1])
    builds[101] = "...."
    assert.same({ 1, 2, 3, 4 }, order_of("bandit", { history = history(builds) }))
  end)

  it("let the online ranker learn what predicts failure in this history", function()
    local by_name, repeated = {}, {}
    for build = 1, 30 do
      by_name[build] = build % 2 == 0 and "F... Cart.java" or ".F.. PriceList.java"
      repeated[build] = "F... Util.java"
    end
    local parser = change "Parser.java"
    assert.equal(3, order_of("online-ranker", { history = history(by_name), change = parser })[1])
    assert.equal(1, order_of("online-ranker", { history = history(repeated), change = parser })[1])
  end)
end)

describe("soonest", function()
  local function first(fields, given)
    local made = subject(fields)
    local test = ordo.techniques.soonest(made, given):list()[1]
    return test, ordo.techniques.soonest:reasons(made, given)[test]:match "since (.*)"
  end
  local coverage = ordo.matrix({ { 1 }, { 1, 2 }, { 3 }, { 3, 4 } },
    { tests = TESTS, units = { "A#f():1", "A#f():2", "B#g():1", "B#h():5" } })

  it("keeps the input's order when it knows nothing, and runs the quickest first", function()
    assert.same({ 1, 2, 3, 4 }, order_of("soonest", {}))
    assert.same({ 3, 1, 4, 2 },
      order_of("soonest", { history = history({ "...." }, { 2, 4, 1, 3 }) }))
  end)

  it("makes use of any one input, and names it", function()
    assert.same({ 3, "it failed in its last few runs" }, { first { history = history { "..F." } } })
    assert.same({ 4, "it is new" }, { first { new_tests = { TESTS[4] } } })
    assert.equal(2, (first { change = change "src/p/PriceList.java" }))
    assert.equal(3, (first { change = change "src/test/q/ParserTest.java" }))
    assert.equal(4, (first { coverage = coverage, change = { methods = { "B#h()" } } }))
    assert.equal(2, (first { coverage = coverage, warnings = { { class = "A" } } }))
    assert.equal(4, (first { coverage = coverage, warnings = { { class = "B" } } }))
  end)

  it("learns which tests are edited together with a file", function()
    local past = history { ".... Lexer.java ParserTest.java", ".... Tax.java CartTest.java" }
    assert.equal(3, (first { history = past, change = change "Lexer.java" }))
    assert.equal(1, (first { history = past, change = change "Tax.java" }))
  end)

  it("discounts tests that fail together", function()
    local builds = {}
    for _ = 1, 5 do
      table.move({ "FFF.", "....", "FFF.", "....", "...F", "...." }, 1, 6, #builds + 1, builds)
    end
    table.move({ "....", "....", "....", "...." }, 1, 4, #builds + 1, builds)
    assert.same({ 1, 2, 3, 4 }, order_of("failure-rate", { history = history(builds) }))
    assert.same({ 4, 1, 2, 3 }, order_of("soonest", { history = history(builds) }))
  end)

  it("lets a likely test wait if it is slow enough", function()
    assert.equal(1, (first { history = history({ "F..." }, { 2, 1, 1, 1 }) }))
    assert.equal(1, order_of("soonest", { history = history({ "F..." }, { 1e5, 1, 1, 1 }) })[4])
  end)

  it("orders whole classes for a runner that keeps them together", function()
    local tests = { "A#quick", "A#slow", "B#b" }
    local fields = { tests = tests, durations = { tests = tests, durations = { 1, 50, 2 } } }
    assert.same({ 1, 3, 2 }, order_of("soonest", fields))
    assert.same({ 3, 1, 2 }, order_of("soonest", fields, { together = "class" }))
  end)

  it("runs last what may be gone, and refuses an unknown signal", function()
    assert.equal(1, order_of("soonest", { former_tests = { TESTS[1] } })[4])
    assert.matches("`mix` has luck", host.failure(order_of, "soonest", {}, { mix = { luck = 1 } }))
  end)
end)
