-- What holds for every technique, on synthetic subjects.
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local toy = require "support.toy"

local NAMES = lists.sorted_keys(ordo.techniques)

local function random_rows(rng, tests, units)
  local rows = {}
  for test = 1, tests do
    local fresh = rng:sample(lists.range(units), rng:integer(0, units))
    rows[test] = test > 1 and rng:integer(4) == 1 and rows[rng:integer(test - 1)] or fresh
  end
  return rows
end

-- It has every input, with empty and repeated rows, shared names and durations of zero.
local function random_fields(seed, tests, units)
  local rng = ordo.rng(seed)
  local function each(count, make) return lists.map(lists.range(count), make) end
  local names = each(tests, function(test) return ("p.C%dTest#t%d"):format(test % 3, test // 3) end)
  local unit_names = each(units, function(unit)
    return ("p.C%d#m%d():%d"):format(unit % 2, unit % 4, unit)
  end)
  local texts = {}
  for _, name in ipairs(names) do
    texts[name] = ("void t() { %s(); }"):format(name)
  end
  local function run()
    return {
      tests = names, changed = { "p.C" .. rng:integer(0, 1) },
      verdicts = each(tests, function() return ({ "pass", "fail", "skip" })[rng:integer(3)] end),
      durations = each(tests, function() return rng:integer(0, 2) end),
    }
  end
  return {
    coverage = ordo.matrix(random_rows(rng, tests, units), { tests = names, units = unit_names }),
    faults = ordo.matrix(random_rows(rng, tests, 3), { units = 3 }),
    history = { run(), run(), run(), run() },
    warnings = { { class = "p.C1" } },
    earlier_faults = { ["p.C0"] = 2 },
    sources = {
      tests = texts, diff = "--- a/C1.java\n+++ b/C1.java\n@@ -1 +1 @@\n-old\n+new\n",
    },
    change = { classes = { "p.C1" }, methods = { "p.C1#m1()" } },
  }, ordo.matrix(random_rows(rng, tests, 4), { units = { "a 1", "a 2", "b 1", "c 1" } })
end

local function order_by(name, subject, kills, given)
  local technique = ordo.techniques[name]
  given.kills = technique.options.kills and kills
  return technique(subject, given)
end

describe("every technique", function()
  it("returns each test once, and the same order again from the same seed", function()
    for seed, size in ipairs { { 1, 1 }, { 1, 0 }, { 5, 0 }, { 2, 3 }, { 9, 12 }, { 30, 20 } } do
      for _, name in ipairs(NAMES) do
        local orders = {}
        for i = 1, 2 do
          local fields, kills = random_fields(seed, size[1], size[2])
          fields.warnings = size[2] > 0 and fields.warnings or {}
          local given = { seed = seed, ties = seed % 2 == 0 and "random" or nil }
          orders[i] = order_by(name, ordo.subject(fields), kills, given)
        end
        local sorted = orders[1]:list()
        table.sort(sorted)
        assert.same(lists.range(size[1]), sorted, name)
        assert.same(orders[1]:names(), orders[2]:names(), name)
      end
    end
  end)

  it("gives a reason for each test", function()
    for seed, size in ipairs { { 1, 1 }, { 9, 12 }, { 30, 20 } } do
      local fields, kills = random_fields(seed, size[1], size[2])
      local subject = ordo.subject(fields)
      for _, name in ipairs(NAMES) do
        local technique = ordo.techniques[name]
        local reasons = technique:reasons(subject, { kills = technique.options.kills and kills })
        for test = 1, size[1] do
          assert.matches("^%l+,? ", reasons[test] or "", 1, false, name)
        end
      end
    end
  end)

  it("orders an empty suite, and tests merged into classes", function()
    local empty = ordo.subject { coverage = ordo.matrix {} }
    local classes = toy():view { by = "class" }
    for _, name in ipairs(NAMES) do
      for subject, tests in pairs { [empty] = 0, [classes] = 2 } do
        if not ordo.techniques[name]:lacks(subject) then
          assert.equal(tests, #ordo.techniques[name](subject), name)
        end
      end
    end
  end)

  it("gives the same order on every instruction set", function()
    local usual, expected = ordo.kernel(), {}
    finally(function() ordo.kernel(usual) end)
    for _, kernel in ipairs(ordo.kernels()) do
      ordo.kernel(kernel)
      local fields, kills = random_fields(1, 60, 300)
      local subject = ordo.subject(fields)
      for _, name in ipairs(NAMES) do
        local order = order_by(name, subject, kills, {}):list()
        expected[name] = expected[name] or order
        assert.same(expected[name], order, name)
      end
    end
  end)

  it("ignores the faults, the change and the seed unless it declares otherwise", function()
    local fields, kills = random_fields(2, 40, 30)
    local subject = ordo.subject(fields)
    local function reordered(other, seed)
      return lists.filter(NAMES, function(name)
        return order_by(name, subject, kills, {}) ~= order_by(name, other, kills, { seed = seed })
      end)
    end
    local function declaring(field)
      return lists.filter(NAMES, function(name) return ordo.techniques[name][field] end)
    end
    assert.same(declaring "random", reordered(subject, 2))

    local faults = fields.faults
    fields.faults = random_fields(3, 40, 30).faults
    assert.same(declaring "bound", reordered(ordo.subject(fields)))
    fields.faults, fields.change = faults, { methods = { "p.C0#m2()" } }
    assert.same(declaring "change_aware", reordered(ordo.subject(fields)))
  end)

  it("says what it lacks", function()
    local bare = ordo.subject { tests = { "a", "b" } }
    local runnable = lists.filter(NAMES, function(name)
      return not ordo.techniques[name]:lacks(bare)
    end)
    local needing_nothing = lists.filter(NAMES, function(name)
      return not ordo.techniques[name].needs[1]
    end)
    assert.same(needing_nothing, runnable)
    assert.is_true(lists.set(runnable).original and not lists.set(runnable).total)
    assert.matches("'quickest' needs the tests' durations",
      host.failure(ordo.techniques.quickest, bare))
  end)

  it("refuses bad arguments by name", function()
    local function refusal(name, given) return host.failure(ordo.techniques[name], toy(), given) end
    assert.matches("orders a subject", host.failure(ordo.techniques.total, ordo.matrix { { 1 } }))
    assert.matches("did you mean 'seed'", refusal("random", { sead = 1 }))
    assert.matches("did you mean 'quickest'", refusal("total", { ties = "quickets" }))
    assert.matches("p must be from 0 to 1", refusal("unified", { p = 2 }))
    assert.matches("clusters must be", refusal("clustering", { clusters = 0 }))
    assert.matches("multiple of 0.25", refusal("ordo", { names = 0.1 }))
    assert.matches("no name in `scores` matches", refusal("g-clef", { scores = { Other = 1 } }))
    assert.matches("has %-1 for p.Calc", refusal("total-fp", { scores = { ["p.Calc"] = -1 } }))
  end)
end)

describe("a reason", function()
  local subject = ordo.subject {
    coverage = ordo.matrix({ { 1, 2, 3 }, { 3, 4 }, { 1 }, {} },
      { units = { "A#a():1", "A#a():2", "A#b():3", "B#c():1" } }),
    warnings = { { class = "A", method = "A#b()" } },
  }

  it("counts what a test adds, round by round", function()
    assert.same({
      "covers 3 statements, 3 new", "covers 2 statements, 1 new",
      "covers 1 statement, 1 new in round 2", "covers nothing",
    }, ordo.techniques.additional:reasons(subject))
  end)

  it("of qtep counts the suspect code among what decided", function()
    assert.equal("covers 2 statements (1 in suspect methods, 1 in suspect classes)",
      ordo.techniques.qtep:reasons(subject, { strategy = "total" })[2])
    local reasons = ordo.techniques.qtep:reasons(subject)
    assert.equal("covers 3 statements, 3 new (1 in suspect methods, 3 in suspect classes)",
      reasons[1])
    assert.equal("covers 2 statements, 1 new", reasons[2])
  end)
end)

describe("a user's technique", function()
  local function seen_by(needs)
    local seen
    ordo.technique {
      name = "spy", needs = needs,
      score = function(subject)
        seen = { subject:has "faults", subject:has "change", subject:has("run", "new") }
        return {}
      end,
    }(toy())
    return seen
  end

  it("sees the change or the faults only by declaring it", function()
    assert.same({ false, false, false }, seen_by { "coverage" })
    assert.same({ false, true, false }, seen_by { "change" })
    assert.same({ true, true, true }, seen_by { "faults" })
  end)

  it("cannot hand another technique a change that is hidden from itself", function()
    local seen = {}
    local function spy(uses, inner)
      return ordo.technique {
        name = "spy", uses = uses,
        score = function(subject)
          table.insert(seen, subject:has "change")
          return inner and inner(subject):list() or {}
        end,
      }
    end
    spy({ "change" }, spy({}, spy { "change" }))(toy())
    assert.same({ true, false, false }, seen)
  end)

  it("runs high scores first and unscored tests last, with ties broken by another", function()
    local mine = ordo.technique { name = "mine", score = function() return { 0 / 0, -1, -1 } end }
    assert.same({ 2, 3, 1, 4 }, mine(toy()):list())
    assert.same({ 3, 2, 4, 1 }, mine(toy(), { ties = "reverse" }):list())
    assert.same({ 3, 2, 1, 4 }, mine(toy(), { ties = { 1, 3, 4, 2 } }):list())
  end)

  it("is refused if it loses a test or has no function", function()
    local lossy = ordo.technique { name = "lossy", order = function() return { 1, 2, 3 } end }
    assert.matches("lacks test 4", host.failure(lossy, toy()))
    assert.matches("`order` or `score`", host.failure(ordo.technique, { name = "idle" }))
  end)
end)
