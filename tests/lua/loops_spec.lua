local ordo = require "ordo"

local lists = ordo.lists

-- Rows that repeat, are empty and share units, as real ones do.
local function random_suite(rng)
  local tests, units, rows = rng:integer(1, rng:integer(2) == 1 and 12 or 150), rng:integer(60), {}
  for test = 1, tests do
    rows[test] = rows[rng:integer(3 * tests)]
      or rng:sample(lists.range(units), rng:integer(0, math.min(units, rng:integer(12))))
  end
  return rows, units, ordo.matrix(rows, { units = units })
end

local function for_each_seed(seeds, check)
  local usual, kernels = ordo.kernel(), ordo.kernels()
  finally(function() ordo.kernel(usual) end)
  for seed = 1, seeds do
    ordo.kernel(kernels[seed % #kernels + 1])
    check(ordo.rng(seed))
  end
end

-- `assert.same` would take most of the time.
local function expect(vector, count, model)
  local found = vector:tolist()
  assert(#found == count)
  for i = 1, count do
    local wanted = model(i)
    if found[i] ~= wanted and (wanted or found[i] == found[i]) then
      error(("item %d is %s, not %s"):format(i, found[i], wanted))
    end
  end
end

describe("a cover", function()
  it("has the gains and counts of a naive model, whatever is done to it", function()
    local WORTHS = { false, false, { 1, 0.5, 0.25, 0 }, { 0, 1, 1000, 2 }, { 1, 1, 0 } }
    for_each_seed(60, function(rng)
      local rows, units, coverage = random_suite(rng)
      local function draw_weights()
        local scale = ({ 1, 1 / 8, 1 << 34 })[rng:integer(3)]
        return lists.map(lists.range(units), function() return rng:integer(0, 3) * scale end)
      end
      local weights = rng:integer(2) == 1 and draw_weights() or nil
      local worth = WORTHS[rng:integer(#WORTHS)] or nil
      local cover = ordo.cover(coverage, { weights = weights, worth = worth })
      worth = worth or { 1, 0 }
      local counts, taken, reweights = {}, {}, rng:integer(2) == 1
      local function covers(test)
        local added = 0
        for _, unit in ipairs(rows[test]) do
          added, counts[unit] = added + (counts[unit] and 0 or 1), (counts[unit] or 0) + 1
        end
        return added
      end
      local order = rng:shuffled(lists.range(#rows))
      for _, test in ipairs(order) do
        local action = rng:integer(12)
        if action == 1 then
          counts = {}
          cover:reset()
        elseif action == 2 then
          local other = rng:integer(#rows)
          assert.equal(covers(other), cover:mark(other))
        elseif action == 3 and reweights then
          weights = draw_weights()
          cover:reweight(weights)
        elseif action == 5 and reweights then
          local unit = rng:integer(units)
          weights = ordo.vector(weights or ordo.ones(units)):put_({ unit }, 5):tolist()
          cover:reweight({ 5 }, { unit })
        end
        if rng:integer(3) > 1 then
          expect(cover.counts, units, function(unit) return counts[unit] or 0 end)
          expect(cover.gains, #rows, function(each)
            return not taken[each] and lists.sum(lists.map(rows[each], function(unit)
              local factor = worth[math.min((counts[unit] or 0) + 1, #worth)]
              return (weights and weights[unit] or 1) * factor
            end))
          end)
        end
        if action == 4 then
          cover:skip(test)
        else
          assert(covers(test) == cover:take(test))
        end
        taken[test] = true
      end
      assert.same(order, cover:order():list())
    end)
  end)

  it("keeps the digits of gains that have decayed far below those of taken tests", function()
    local rows = { { 2 } }
    for test = 2, 400 do
      rows[test] = { 1 }
    end
    local cover = ordo.cover(ordo.matrix(rows), { decay = 0.5 })
    cover:skip(1)
    for test = 2, 400 do
      assert.equal(0.5 ^ (test - 2), cover.gains[test])
      cover:take(test)
    end
  end)

  it("finds the best of thousands of gains, in whichever stretch it lies", function()
    for_each_seed(3, function(rng)
      local coverage = ordo.matrix(lists.map(lists.range(4200), function()
        return { rng:integer(40), rng:integer(3000), rng:integer(3000) }
      end))
      local cover, ties = ordo.cover(coverage), ordo.random(coverage, { rng = rng })
      while cover:left() > 0 do
        if cover.gains:max() == 0 then
          cover:reset()
        end
        cover:take(cover.gains:argmax(ties))
      end
      assert.equal(ordo.additional(coverage, { ties = ties }), cover:order())
    end)
  end)

  it("makes the additional order in a few lines", function()
    for_each_seed(20, function(rng)
      local _, units, coverage = random_suite(rng)
      local weights = (rng:floats(units) * 100):floor()
      local cover = ordo.cover(coverage, { weights = weights })
      while cover:left() > 0 do
        if cover.gains:max() == 0 then
          cover:reset()
        end
        cover:take(cover.gains:argmax())
      end
      assert.equal(ordo.additional(coverage, { weights = weights }), cover:order())
    end)
  end)

  it("takes names, prints, and says what is wrong", function()
    local cover = ordo.cover(ordo.matrix({ { 1 }, { 2 }, {} }, { tests = { "T#a", "T#b", "T#c" } }),
      { worth = function(count) return 1 / (count + 1) end })
    cover:take "T#b"
    assert.same({ "T#b", "T#c", "T#a" }, cover:order { 3, 2, 1 }:names())
    assert.matches("^cover of 3 tests, 1 taken", tostring(cover))
    assert.error_matches(function() cover:take(2) end, "test 2 has already been taken")
    assert.error_matches(function() cover.gains:add_(1) end, "a live vector cannot be changed")
    assert.error_matches(function() cover:reweight { 1, -1 } end, "the weight of unit 2 is %-1")
  end)

  it("outlives its last reference for as long as one of its vectors is held", function()
    local gains = ordo.cover(ordo.matrix { { 1, 2 }, { 2 } }).gains
    collectgarbage()
    collectgarbage()
    assert.same({ 2, 1 }, gains:tolist())
  end)
end)

describe("distances", function()
  local METRICS = {
    jaccard = function(a, b, both) return (a + b - 2 * both) / math.max(a + b - both, 1) end,
    manhattan = function(a, b, both) return a + b - 2 * both end,
    euclidean = function(a, b, both) return math.sqrt(a + b - 2 * both) end,
    dice = function(a, b, both) return a + b > 0 and (a + b - 2 * both) / (a + b) or 0 end,
    cosine = function(a, b, both)
      return a * b > 0 and 1 - both / math.sqrt(a * b) or math.min(a + b, 1)
    end,
    shared = function(_, _, both) return both end,
  }

  it("are those of a naive model", function()
    for_each_seed(40, function(rng)
      local rows, _, coverage = random_suite(rng)
      local name = lists.sorted_keys(METRICS)[rng:integer(6)]
      local distances = ordo.distances(coverage, { metric = name })
      local least, most, sum, last, taken = {}, {}, {}, {}, {}
      for _, test in ipairs(rng:shuffled(lists.range(#rows))) do
        if rng:integer(15) == 1 then
          least, most, sum = {}, {}, {}
          distances:reset()
          expect(distances.min, #rows, function(each) return not taken[each] and math.huge end)
        end
        distances:take(test)
        taken[test] = true
        local own = lists.set(rows[test])
        for other, row in ipairs(rows) do
          local both = #lists.filter(row, function(unit) return own[unit] end)
          last[other] = METRICS[name](#rows[test], #row, both)
          least[other] = math.min(least[other] or math.huge, last[other])
          most[other] = math.max(most[other] or 0, last[other])
          sum[other] = (sum[other] or 0) + last[other]
        end
        for field, model in pairs { min = least, max = most, sum = sum, last = last } do
          if (test + #taken + field:byte(2)) % 3 > 0 then
            expect(distances[field], #rows, function(i) return not taken[i] and model[i] end)
          end
        end
        expect(distances:from(test), #rows, function(other) return last[other] end)
      end
    end)
  end)
end)

describe("adaptive random ordering", function()
  it("takes the farthest test, if all are candidates", function()
    for_each_seed(10, function(rng)
      local rows, _, coverage = random_suite(rng)
      local order = ordo.diversity.adaptive(coverage, { candidates = #rows, rng = rng })
      local distances = ordo.distances(coverage)
      for _, test in ipairs(order) do
        assert(distances.min[test] == distances.min:max())
        distances:take(test)
      end
    end)
  end)
end)

describe("a search in Lua", function()
  it("scores a batch of orders as the functions for one order do", function()
    for_each_seed(12, function(rng)
      local rows, units, coverage = random_suite(rng)
      local orders = lists.map(lists.range(40), function()
        return ordo.random(coverage, { rng = rng })
      end)
      orders[2] = orders[2]:list()
      local weights, costs = rng:floats(units), rng:floats(#rows)
      local plain = ordo.aplcs(orders, coverage)
      local weighted = ordo.aplcs(orders, coverage, { weights = weights, costs = costs })
      expect(plain, #orders, function(i) return ordo.apfd(orders[i], coverage) end)
      for i, order in ipairs(orders) do
        local expected = ordo.apfdc(order, coverage, costs, weights) or 0
        assert.near(expected, weighted:nan_to_num()[i], 1e-12)
      end
    end)
  end)

  it("scores orders of more tests than fit a vector's lanes", function()
    local rows = lists.map(lists.range(33000), function(test) return { test % 7 + 1 } end)
    local coverage = ordo.matrix(rows)
    local order, weights = ordo.random(coverage), ordo.arange(7)
    assert.near(ordo.apfdc(order, coverage, ordo.ones(33000), weights),
      ordo.aplcs({ order }, coverage, { weights = weights })[1], 1e-12)
  end)

  it("scores subsets, given as masks or as numbers", function()
    local coverage = ordo.matrix { { 1, 2 }, { 2, 3 }, {}, { 4 } }
    local subsets = { { 1, 2 }, {}, ordo.vector { true, false, true, true }, { 2, 2 } }
    assert.same({ 3, 0, 3, 2 }, coverage:covered(subsets):tolist())
    assert.same({ 7.5, 0, 11.5, 6 }, coverage:covered(subsets, { 1.5, 2, 4, 8 }):tolist())
  end)

  it("sorts candidates into Pareto fronts", function()
    assert.same({ 1, 1, 2, 1, 3, 2 },
      ordo.fronts({ 1, 3, 2, 3, 1, 0 }, { 5, 3, 2, 3, 1, 4 }):tolist())
  end)

  it("makes new orders from old", function()
    local one, other = ordo.order { 1, 2, 3, 4, 5, 6 }, ordo.order { 3, 6, 5, 1, 4, 2 }
    assert.same({ 1, 5, 3, 4, 2, 6 }, one:swap(2, 5):list())
    assert.same({ 1, 3, 4, 5, 2, 6 }, one:move(2, 5):list())
    assert.same({ 1, 5, 2, 3, 4, 6 }, one:move(5, 2):list())
    assert.same({ 1, 5, 4, 3, 2, 6 }, one:reverse(5, 2):list())
    assert.same({ 1, 2, 3, 6, 5, 4 }, one:crossover(other, 1, 2):list())
    assert.same({ 6, 5, 3, 4, 1, 2 }, one:crossover(other, 3, 4):list())
    assert.same({ 6, 2, 3, 4, 5, 1 }, one:crossover(other, 2, 5):list())
    assert.same({ 5, 6, 3, 4, 1, 2 }, one:pmx(other, 3, 4):list())
    assert.same({ 1, 2, 3, 4, 5, 6 }, one:list())
  end)
end)

describe("the example techniques", function()
  local function order_by(name, rows)
    local technique = ordo.technique("scripts/examples/" .. name .. ".lua")
    return technique(ordo.subject { coverage = ordo.matrix(rows) }):list()
  end

  it("OCP settles a tie by the gain before the previous pick, and starts afresh", function()
    -- After tests 2 and 3, tests 4 and 5 each add unit 9, but test 5 had the larger gain before.
    assert.same({ 2, 3, 5, 4, 6, 1 }, order_by("ocp",
      { {}, { 1, 2, 3, 4, 5 }, { 6, 7, 8 }, { 1, 2, 9 }, { 6, 9 }, { 1 } }))
  end)

  it("farthest first starts with the largest test, and leaves its copy for last", function()
    assert.same({ 2, 4, 1, 3 },
      order_by("farthest_first", { { 1, 2 }, { 1, 2, 3 }, { 1, 2, 3 }, { 4 } }))
  end)

  it("evolution finds the one test that covers everything", function()
    assert.equal(4, order_by("evolution", { { 1 }, { 2 }, { 3 }, { 1, 2, 3 }, {} })[1])
    assert.same({ 1 }, order_by("evolution", { { 1 } }))
  end)
end)

describe("a matrix's unique units", function()
  it("stand for the units with the same tests, and give the same sums", function()
    for seed = 1, 30 do
      local rng, rows = ordo.rng(seed), {}
      for test = 1, rng:integer(5) do
        rows[test] = rng:sample(ordo.lists.range(40), rng:integer(0, 30))
      end
      local coverage = ordo.matrix(rows, { units = 40 })
      local unique, sizes, places = coverage:unique_units()
      local columns = ordo.lists.map(ordo.lists.range(40), function(unit)
        assert.same(coverage:column(unit), unique:column(places[unit]))
        assert.same(coverage:column(unit), coverage:column_indices(unit):tolist())
        return table.concat(coverage:column(unit), " ")
      end)
      assert.equal(#ordo.lists.distinct(columns), #sizes)
      assert.same(coverage:row_counts(), (unique * sizes):tolist())
    end
  end)

  it("are none in a matrix with no units", function()
    local unique, sizes = ordo.matrix { {}, {} }:unique_units()
    assert.same({ 2, 0, 0 }, { unique:size() })
    assert.equal(0, #sizes)
  end)
end)
