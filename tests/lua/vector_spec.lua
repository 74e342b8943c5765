local ordo = require "ordo"

local NAN, vector = 0 / 0, ordo.vector

-- Floats as exact text, so that NaN equals NaN and 0 differs from -0.
local function spelled(items)
  return ordo.lists.map(items, function(item)
    return item ~= item and "nan" or type(item) == "number" and ("%a"):format(item) or item
  end)
end

local function random_list(rng, length)
  local special, list = { 0.0, -0.0, 1.0, 1.0, 2.0, -3.0, NAN, math.huge, -math.huge }, {}
  for i = 1, length do
    list[i] = special[rng:integer(12)] or rng:float() * 20 - 10
  end
  return list
end

-- Lengths on both sides of every width that a kernel works in.
local function on_every_kernel(check)
  local usual = ordo.kernel()
  finally(function() ordo.kernel(usual) end)
  for _, kernel in ipairs(ordo.kernels()) do
    ordo.kernel(kernel)
    for _, length in ipairs { 0, 1, 2, 7, 8, 9, 31, 33, 64, 65, 200 } do
      local rng = ordo.rng(length)
      check(random_list(rng, length), random_list(rng, length), random_list(rng, length))
    end
  end
end

local function is_true(x) return x == x and x ~= 0 end

describe("a vector", function()
  it("indexes, iterates and sorts like a list", function()
    local v = vector { 3, 1, 2 }
    assert.equal(3, #v)
    assert.is_nil(v[0])
    assert.is_nil(v[4])
    assert.equal("3 1 2", table.concat(v, " "))
    local seen = {}
    for i, item in pairs(v) do
      seen[i] = item
    end
    assert.same({ 3, 1, 2 }, seen)
    table.sort(v)
    assert.same({ 1, 2, 3 }, { table.unpack(v) })
    assert.is_true(v == ordo.arange(3))
    assert.error_matches(function() v[4] = 1 end, "from 1 to 3, found 4")
  end)

  it("gives back integers, floats and booleans as they went in", function()
    assert.equal("integer", math.type((vector { 1, 2 } * 2)[1]))
    assert.equal("float", math.type((vector { 2, 4 } / 2)[1]))
    assert.same({ false, true }, vector { 1, 2 }:gt(1):tolist())
    assert.same({ true, false }, vector { true, false }:tolist())
    assert.same({ "0x1p+0", "nan" }, spelled(vector { 1, false }))
    local v = ordo.zeros(2)
    v[1] = 0.5
    assert.same({ 0.5, 0 }, v:tolist())
  end)

  it("prints on one line", function()
    assert.equal("{ 1, 0.333333, nan }", tostring(vector { 1, 1 / 3, NAN }))
    assert.equal("{ 1, 2, 3, 4, 5, ..., 996, 997, 998, 999, 1000 } (1,000 items)",
      tostring(ordo.arange(1000)))
  end)

  it("computes item by item as Lua does, on every kernel", function()
    local function unless_nan(x, y, value) return (x ~= x or y ~= y) and NAN or value end
    local BINARY = {
      add = function(x, y) return x + y end,
      sub = function(x, y) return x - y end,
      mul = function(x, y) return x * y end,
      div = function(x, y) return x / y end,
      pow = function(x, y) return x ^ y end,
      floor_divide = function(x, y) return x // y end,
      remainder = function(x, y) return x % y end,
      minimum = function(x, y) return unless_nan(x, y, x < y and x or y) end,
      maximum = function(x, y) return unless_nan(x, y, x > y and x or y) end,
      gt = function(x, y) return x > y end,
      ge = function(x, y) return x >= y end,
      lt = function(x, y) return x < y end,
      le = function(x, y) return x <= y end,
      eq = function(x, y) return x == y end,
      ne = function(x, y) return x ~= y end,
      logical_and = function(x, y) return is_true(x) and is_true(y) end,
      logical_or = function(x, y) return is_true(x) or is_true(y) end,
      logical_xor = function(x, y) return is_true(x) ~= is_true(y) end,
      nan_to_num = function(x, y) return x ~= x and y or x end,
    }
    local UNARY = {
      neg = function(x) return -x end, abs = math.abs, sqrt = math.sqrt, exp = math.exp,
      log = math.log, isnan = function(x) return x ~= x end,
      logical_not = function(x) return not is_true(x) end,
    }
    on_every_kernel(function(xs, ys, zs)
      local function expect(model, found)
        local wanted = ordo.lists.map(ordo.lists.range(#xs), function(i)
          return model(xs[i], ys[i], zs[i])
        end)
        assert.equal(table.concat(ordo.lists.map(spelled(wanted), tostring), " "),
          table.concat(ordo.lists.map(spelled(found), tostring), " "))
      end
      local v = vector(xs)
      for name, model in pairs(BINARY) do
        expect(model, v[name](v, ys))
        expect(function(x) return model(x, 2.5) end, v[name .. "_"](v:clone(), 2.5))
      end
      for name, model in pairs(UNARY) do
        expect(function(x) return model(x) end, v[name](v, ordo.zeros(#v)))
      end
      expect(function(x) return 1 - x end, 1 - v)
      expect(function(x, y, z) return x + y * z end, v:addcmul(ys, zs))
      expect(function(x, y, z) return is_true(x) and y or z end, ordo.where(v, ys, zs))
      expect(function(x, y) return is_true(y) and 7.0 or x end, v:masked_fill(ys, 7))
      expect(function(x) return x < -1 and -1.0 or x > 1 and 1.0 or x end, v:clamp(-1, 1))
      expect(function(x) return x < 0.5 and 0.5 or x end, v:clamp(0.5))
    end)
  end)

  it("reduces and sorts by several keys, passing over NaN, on every kernel", function()
    on_every_kernel(function(xs, ys)
      for _, sign in ipairs { 1, -1 } do
        local places = ordo.lists.range(#xs)
        table.sort(places, function(i, j)
          for _, key in ipairs { xs, ys } do
            local x, y = sign * key[i], sign * key[j]
            if x ~= y and (x == x or y == y) then
              return x > y or y ~= y
            end
          end
          return i < j
        end)
        local v = vector(xs)
        assert.same(places, v:argsort(sign == 1, ys):tolist())
        local best = places[1] and xs[places[1]] == xs[places[1]] and places[1] or nil
        assert.equal(best, ((sign == 1 and v.argmax or v.argmin)(v, ys)))
        assert.equal(xs[best], (sign == 1 and v.max or v.min)(v))
      end
      local finite = vector(xs):clamp(-9, 9)
      local known = ordo.lists.filter(finite, function(x) return x == x end)
      assert.equal(ordo.lists.sum(known), finite:sum())
      assert.equal(#ordo.lists.filter(xs, is_true), vector(xs):count_nonzero())
    end)
  end)

  it("settles thousands of ties, by an order too", function()
    local level = ordo.zeros(5000)
    assert.equal(5000, (level:argmax(nil, ordo.arange(5000))))
    local backwards = ordo.order(ordo.arange(5000):flip())
    assert.equal(5000, (level:argmax(backwards)))
    assert.equal(5000, (level:argmin(backwards)))
  end)

  it("reads and writes many places at once", function()
    local v = vector { 10, 20, 30, 40 }
    assert.same({ 40, 10, 40 }, v[{ 4, 1, 4 }]:tolist())
    assert.same({ 30, 40 }, v[v:gt(25)]:tolist())
    assert.same({ 20, 30, 7 }, v:slice(2, 3):cat { 7 }:tolist())
    assert.same({ 10, 30, 60, 100 }, v:cumsum():tolist())
    v[v:lt(25)] = 0
    assert.same({ 3, 4 }, v:nonzero():tolist())
    assert.same({ 3, 0, 30, 44 }, v:index_add_({ 1, 1, 4 }, { 1, 2, 4 }):tolist())
    assert.same({ 44, 30, 0, 3 }, v:put_({ 4, 3, 2, 1 }, v):tolist())
    assert.error_matches(function() return v[{ 5 }] end, "item 1 is 5")
    assert.error_matches(function() return v + { 1 } end, "one has 4 items and the other 1")
  end)

  it("is multiplied by a matrix from either side", function()
    for seed = 1, 20 do
      local rng, rows = ordo.rng(seed), {}
      local tests, units = rng:integer(0, 40), rng:integer(1, 40)
      local function draw() return rng:integer(-40, 40) / 8 end
      local by_unit = ordo.lists.map(ordo.lists.range(units), draw)
      local by_test = ordo.lists.map(ordo.lists.range(tests), draw)
      local row_sums, column_sums = ordo.zeros(tests):tolist(), ordo.zeros(units):tolist()
      for test = 1, tests do
        rows[test] = rows[rng:integer(2 * tests)]
          or rng:sample(ordo.lists.range(units), rng:integer(0, units // 2))
        for _, unit in ipairs(rows[test]) do
          row_sums[test] = row_sums[test] + by_unit[unit]
          column_sums[unit] = column_sums[unit] + by_test[test]
        end
      end
      local matrix = ordo.matrix(rows, { units = units })
      assert.same(row_sums, (matrix * vector(by_unit)):tolist())
      assert.same(column_sums, (vector(by_test) * matrix):tolist())
    end
    assert.error_matches(function() return ordo.matrix { { 1 } } * { NAN } end, "unit 1 is NaN")
  end)

  it("gives the same product whatever was multiplied before", function()
    local rng, rows = ordo.rng(1), {}
    for test = 1, 30 do
      rows[test] = rng:sample(ordo.lists.range(50), test % 9)
    end
    local matrix, values = ordo.matrix(rows, { units = 50 }), rng:floats(50)
    for step = 1, 100 do
      values[rng:integer(50)] = (rng:float() - 0.5) * (step % 20 == 0 and 1000 or 1)
      assert.is_true(matrix * values == ordo.matrix(rows, { units = 50 }) * values)
    end
  end)

  it("goes wherever a list of numbers does", function()
    local coverage = ordo.matrix { vector { 1, 2 }, { 2 }, { 3 } }
    local list = { 3, 1, 2 }
    for _, use in ipairs {
      function(numbers) return ordo.total(coverage, { weights = numbers, ties = numbers }) end,
      function(numbers) return ordo.greedy(coverage, { costs = numbers, groups = numbers }) end,
      function(numbers) return ordo.rank(coverage, numbers) end,
      function(numbers) return ordo.by_rate(coverage, numbers, numbers) end,
      function(numbers) return ordo.order(numbers) end,
      function(numbers) return ordo.apfdc(numbers, coverage, numbers, numbers) end,
      function(numbers) return ordo.apfds(numbers, coverage, { numbers }) end,
      function(numbers) return coverage:select { tests = numbers }:row(1) end,
      function(numbers) return coverage:gains(numbers, numbers) end,
      function(numbers) return coverage:row_maxima(numbers) end,
      function(numbers) return ordo.rng(1):shuffled(numbers) end,
      function(numbers) return ordo.stats.median(numbers) end,
    } do
      local expected, found = use(list), use(vector(list))
      assert.same(expected, type(found) == "userdata" and found == expected and expected or found)
    end
  end)
end)
