local failure = require("support.host").failure
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local shared = require "support.shared"

local stats = ordo.stats

local function numbers(text)
  local list = {}
  for word in text:gmatch "%S+" do
    list[#list + 1] = tonumber(word) or 0 / 0
  end
  return list
end

local function groups(text)
  local list = {}
  for part in text:gmatch "[^|]+" do
    list[#list + 1] = numbers(part)
  end
  return list
end

local function assert_close(expected, actual)
  assert.equal(#expected, #actual)
  for index, value in ipairs(expected) do
    if value ~= value then
      assert.is_true(actual[index] ~= actual[index], "expected NaN, got " .. actual[index])
    else
      assert.near(value, actual[index], 1e-9 * math.abs(value))
    end
  end
end

shared.describe("statistics against R", function()
  local function of_test(test, given)
    assert.equal(given.method, test.method)
    assert.equal(tonumber(given.df or given.df1), test.df)
    assert.equal(tonumber(given.df2), test.df_within)
    return { test.statistic }, { test.p }
  end
  local function two_sample(test)
    return function(case, given)
      local options = { alternative = given.alternative, correct = given.correct == "true" }
      return of_test(test(numbers(case.x), numbers(case.y), options), given)
    end
  end
  local function correlation(test)
    return function(case, given)
      local options = { alternative = given.alternative, exact = given.method == "exact" }
      return of_test(test(numbers(case.x), numbers(case.y), options), given)
    end
  end
  local function several(test)
    return function(case, given) return of_test(test(groups(case.x)), given) end
  end
  local compute = {
    wilcoxon_signed_rank = two_sample(stats.wilcoxon),
    mann_whitney_u = two_sample(stats.mann_whitney),
    spearman = correlation(stats.spearman),
    kendall_tau_b = correlation(stats.kendall),
    anova = several(stats.anova),
    kruskal_wallis = several(stats.kruskal_wallis),
    friedman = several(stats.friedman),
    a12 = function(case) return { (stats.a12(numbers(case.x), numbers(case.y))) }, {} end,
    p_adjust = function(case, given) return {}, stats.adjust(numbers(case.x), given.method) end,
    fivenum = function(case) return stats.fivenum(numbers(case.x)), {} end,
    boxplot = function(case) return (stats.boxplot(numbers(case.x))), {} end,
    quantile = function(case)
      local x = numbers(case.x)
      return lists.map(numbers(case.y), function(p) return stats.quantile(x, p) end), {}
    end,
  }

  for _, case in ipairs(shared.tsv "stats/cases.tsv") do
    local given = {}
    for key, value in case.options:gsub("two%.sided", "two-sided"):gmatch "(%w+)=([^;]*)" do
      given[key] = value
    end
    -- Each of these has a twin with rounded differences, which is Ordo's convention.
    if given.differences ~= "raw" then
      it(case.name, function()
        local statistic, p = compute[case["function"]](case, given)
        assert_close(numbers(case.statistic), statistic)
        assert_close(numbers(case.p), p)
      end)
    end
  end
end)

describe("statistics", function()
  local function draw(rng, count, most)
    return lists.map(lists.range(count), function()
      return most and rng:integer(most) or rng:float()
    end)
  end

  it("give A12 as the share of pairs won", function()
    local rng = ordo.rng(1)
    for _ = 1, 50 do
      local x, y, won = draw(rng, rng:integer(12), 5), draw(rng, rng:integer(12), 5), 0
      for _, a in ipairs(x) do
        for _, b in ipairs(y) do
          won = won + (a > b and 1 or a == b and 0.5 or 0)
        end
      end
      assert.near(won / (#x * #y), stats.a12(x, y), 1e-12)
    end
  end)

  it("band A12 before rounding, on both sides of a half", function()
    local bands = {
      [50] = "none", [55] = "none", [56] = "small", [44] = "small", [63] = "small", [64] = "medium",
      [36] = "medium", [70] = "medium", [71] = "large", [29] = "large", [100] = "large",
    }
    for wins, band in pairs(bands) do
      assert.equal(band, select(2, stats.a12({ wins + 0.5 }, lists.range(100))))
    end
  end)

  it("give the exact signed-rank p of trying every sign", function()
    local rng = ordo.rng(2)
    for n = 1, 9 do
      local test = stats.wilcoxon(draw(rng, n), draw(rng, n), { alternative = "greater" })
      local as_large = 0
      for signs = 0, (1 << n) - 1 do
        local v = 0
        for rank = 1, n do
          v = v + rank * (signs >> rank - 1 & 1)
        end
        as_large = as_large + (v >= test.statistic and 1 or 0)
      end
      assert.near(as_large / (1 << n), test.p, 1e-12)
    end
  end)

  it("point one-sided correlations the right way", function()
    local rising = { 1, 2, 3, 4, 5 }
    for _, test in ipairs { stats.spearman, stats.kendall } do
      assert.near(1 / 120, test(rising, rising, { alternative = "greater" }).p, 1e-12)
      assert.equal(1, test(rising, rising, { alternative = "less" }).p)
      assert.is_true(test(rising, { 1, 2, 3, 5, 5 }, { alternative = "greater" }).p < 0.05)
    end
  end)

  it("give Kendall's tau of counting every pair", function()
    local rng = ordo.rng(4)
    for _ = 1, 50 do
      local n, surplus, x_pairs, y_pairs = rng:integer(10, 40), 0, 0, 0
      local x, y = draw(rng, n, rng:integer(3, 50)), draw(rng, n, rng:integer(3, 50))
      for i = 1, n do
        for j = 1, i - 1 do
          local product = (x[i] - x[j]) * (y[i] - y[j])
          surplus = surplus + (product > 0 and 1 or product < 0 and -1 or 0)
          x_pairs = x_pairs + (x[i] ~= x[j] and 1 or 0)
          y_pairs = y_pairs + (y[i] ~= y[j] and 1 or 0)
        end
      end
      assert.near(surplus / math.sqrt(x_pairs * y_pairs), stats.kendall(x, y).statistic, 1e-12)
    end
  end)

  it("do not overflow", function()
    local most, least = math.maxinteger, math.mininteger
    assert.equal(2 ^ 63, stats.mean { most, most })
    assert.equal(1e308, stats.mean { 1e308, 1e308 })
    assert.equal(0, stats.sd { most, most, most })
    assert.same({ 0, 0 }, { stats.median { least, most }, stats.median { -1e308, 1e308 } })
    assert.equal(2 ^ 63, stats.bootstrap { { most, most }, { most } }.estimate)
    assert.equal(1, stats.wilcoxon({ most }, { -2 }).statistic)
    assert_close({ stats.anova { { 2, 3 }, { 0, 1 } }.statistic },
      { stats.anova { { 2 << 61, 3 << 61 }, { 0, 1 << 61 } }.statistic })
    local sums = ordo.results { { big = most, small = 1 }, { big = most, small = 2 } }
      :group({}, { big = "sum", small = "sum" })
    assert.equal("big,small\n1.8446744073709552e+19,3\n", sums:csv())
  end)

  it("leave undefined p-values out of an adjustment", function()
    assert_close({ 0.02, 0 / 0, 0.04 }, stats.adjust { 0.01, 0 / 0, 0.04 })
  end)

  it("give a bootstrap interval near the normal one, the same each time", function()
    local values = draw(ordo.rng(3), 200)
    local interval, half = stats.bootstrap(values), 1.96 * stats.sd(values) / math.sqrt(200)
    assert.near(stats.mean(values) - half, interval.low, half / 8)
    assert.near(stats.mean(values) + half, interval.high, half / 8)
    assert.same(interval, stats.bootstrap(values))
  end)

  it("give no figure for no values, and no interval for one", function()
    assert.is_nil(stats.mean {})
    assert.is_nil(stats.median {})
    assert.is_nil(stats.bootstrap {})
    assert.same({ estimate = 3, n = 1 }, stats.bootstrap { 3 })
  end)

  it("say what is wrong with a sample", function()
    assert.matches("have 2 and 1 values", failure(stats.wilcoxon, { 1, 2 }, { 1 }))
    assert.matches("value 2 is x", failure(stats.mean, { 1, "x" }))
    assert.matches("finite", failure(stats.median, { 0 / 0 }))
    assert.matches("two or more", failure(stats.anova, { { 1 } }))
    assert.matches("two%-sided", failure(stats.mann_whitney, { 1 }, { 2 }, { alternative = "up" }))
  end)
end)
