local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"

describe("a test's name", function()
  local tests = { "p.CalcTest#add", "p.CalcTest#div", "p.ParserTest#parse" }
  local coverage = ordo.matrix({ { "Calc" }, { "Calc" }, { "Parser" } },
    { tests = tests, units = { "p.Calc", "p.Parser" } })
  local backwards = { "parse", "div", "p.CalcTest#add" }

  it("stands for its number, as does a part that only it has", function()
    assert.same({ 2 }, coverage:row "parse")
    assert.same({ 1, 2 }, coverage:column "Calc")
    assert.equal(3, ordo.order(backwards, coverage):position "add")
    assert.equal(ordo.apfd({ 3, 2, 1 }, coverage), ordo.apfd(backwards, coverage))
    assert.equal(ordo.aplc({ 3, 2, 1 }, coverage), ordo.aplcs({ backwards }, coverage)[1])
    assert.equal(1, coverage:covered { { "add", "div" } }[1])
    assert.error_matches(function() coverage:row "CalcTest" end, "could be any of 2 tests")
  end)

  it("settles ties", function()
    assert.same({ 3, 2, 1 }, ordo.rank(coverage, { 1, 1, 1 }, backwards):list())
    assert.same({ 3, 2, 1 }, ordo.cover(coverage):order(backwards):list())
    for _, strategy in ipairs { ordo.total, ordo.additional, ordo.greedy } do
      assert.same({ 3, 2, 1 }, strategy(coverage, { ties = backwards }):list())
    end
  end)
end)

describe("orders", function()
  local coverage = ordo.matrix { {}, { 1 }, { 1, 2, 3 }, { 4 }, { 1, 2 }, { 3, 4 }, {} }

  it("by total put tests that cover nothing last, in input order", function()
    assert.same({ 3, 5, 6, 2, 4, 1, 7 }, ordo.total(coverage):list())
    local backwards = { ties = { 7, 6, 5, 4, 3, 2, 1 } }
    assert.same({ 3, 6, 5, 4, 2, 1, 7 }, ordo.total(coverage, backwards):list())
  end)

  it("by additional start afresh when nothing adds", function()
    assert.same({ 3, 4, 5, 6, 2, 1, 7 }, ordo.additional(coverage):list())
    assert.same({ 3, 6, 5, 4, 2, 1, 7 }, ordo.additional(coverage, { ties = "total" }):list())
  end)

  it("without reset let the rest follow in tie order", function()
    assert.same({ 3, 4, 1, 2, 5, 6, 7 }, ordo.additional(coverage, { reset = false }):list())
  end)

  it("treat a test with no weight to cover as empty", function()
    local weights = { 0, 0, 1e-300, 1e300 }
    assert.same({ 6, 4, 3, 1, 2, 5, 7 }, ordo.total(coverage, { weights = weights }):list())
    assert.same({ 6, 4, 3, 1, 2, 5, 7 }, ordo.additional(coverage, { weights = weights }):list())
  end)

  it("repeat for a seed, and vary with it", function()
    local wide = ordo.matrix(lists.map(lists.range(30), function() return { 1 } end))
    for _, make in ipairs { ordo.total, ordo.additional } do
      local first = make(wide, { ties = "random", rng = ordo.rng(7) })
      assert.equal(first, make(wide, { ties = "random", seed = 7 }))
      assert.not_equal(first, make(wide, { ties = "random", seed = 8 }))
    end
    assert.not_equal(ordo.random(wide, { seed = 1 }), ordo.random(wide, { seed = 2 }))
  end)

  it("shuffle evenly", function()
    local three, rng, counts = ordo.matrix { {}, {}, {} }, ordo.rng(3), {}
    for _ = 1, 6000 do
      local key = table.concat(ordo.random(three, { rng = rng }):list())
      counts[key] = (counts[key] or 0) + 1
    end
    assert.equal(6, #lists.sorted_keys(counts))
    for _, count in pairs(counts) do
      assert.near(1000, count, 120)
    end
  end)

  it("act as lists, and know their tests' names", function()
    local order = ordo.total(ordo.matrix({ { 1 }, { 1, 2 } }, { tests = { "a", "b" } }))
    assert.same({ 2, 2, 1 }, { #order, order[1], order[2], order[3] })
    assert.same({ "b", "a" }, order:names())
    assert.equal(0, #ordo.additional(ordo.matrix {}))
  end)

  it("refuse bad weights and options, naming them", function()
    local function problem(options) return host.failure(ordo.additional, coverage, options) end
    assert.matches("the weight of unit 2 is %-1", problem { weights = { 1, -1, 1, 1 } })
    assert.matches("the weight of unit 3 is NaN", problem { weights = { 1, 1, 0 / 0, 1 } })
    assert.matches("each of the 4 units, found 2", problem { weights = { 1, 1 } })
    assert.matches("unknown option 'wieghts' %(did you mean 'weights'", problem { wieghts = {} })
    assert.matches("unknown ties 'frist'", problem { ties = "frist" })
  end)
end)

describe("a generator", function()
  it("draws distinct items, and no more than there are", function()
    local drawn = ordo.rng(5, "key"):sample(lists.range(50), 50)
    assert.not_same(lists.range(50), drawn)
    table.sort(drawn)
    assert.same(lists.range(50), drawn)
    local rng = ordo.rng(1)
    assert.matches("cannot draw 3 items from 2", host.failure(rng.sample, rng, { 1, 2 }, 3))
  end)

  it("gives another stream for each key", function()
    assert.equal(ordo.rng(1, "a", 2):float(), ordo.rng(1, "a", 2):float())
    assert.not_equal(ordo.rng(1, "a", 2):float(), ordo.rng(1, "a2"):float())
  end)
end)
