-- The expected values are from R 4.2.2, by the calls in the comments.
local failure = require("support.host").failure
local lists = require "ordo.util.lists"
local ordo = require "ordo"

local stats = ordo.stats

-- In R, m <- cbind(a, b, c, d).
local a = { .81, .74, .92, .66, .85, .79, .88, .71 }
local b = { .78, .75, .86, .60, .84, .72, .88, .69 }
local c = { .62, .70, .65, .61, .58, .73, .69, .55 }
local d = { .80, .73, .90, .67, .83, .80, .86, .70 }

describe("Nemenyi's test", function()
  it("agrees with R", function()
    local test = stats.nemenyi { a, b, c, d }
    -- r <- colMeans(t(apply(-m, 1, rank))); se <- sqrt(4 * 5 / (12 * 8))
    assert.same({ 1.4375, 2.6875, 3.75, 2.125 }, test.ranks)
    -- friedman.test(m)$p.value
    assert.near(0.00299258094884497, test.friedman.p, 1e-12)
    -- qtukey(0.95, 4, Inf) * se
    assert.near(1.65830288, test.critical_difference, 1e-7)
    -- ptukey(abs(r[1] - r) / se, 4, Inf, lower.tail = FALSE)
    for other, p in ipairs { 1, 0.212748261172739, 0.00193105677547434, 0.710845726942122 } do
      assert.near(p, test.p[1][other], 1e-9)
      assert.equal(test.p[1][other], test.p[other][1])
    end
    assert.equal(5 - 1.4375, stats.nemenyi({ a, b, c, d }, { best = "lowest" }).ranks[1])
  end)

  it("has R's tails for few treatments and many", function()
    local range = require "ordo.stats.distributions".range
    -- ptukey(c(1, 5, 7), c(2, 10, 25), Inf, lower.tail = FALSE)
    assert.near(0.479500122186948, range(1, 2), 1e-9)
    assert.near(0.0148574378876496, range(5, 10), 1e-9)
    assert.near(0.000209711428001524, range(7, 25), 1e-9)
  end)
end)

describe("Scott-Knott ESD", function()
  it("groups as the Partition function of R's ScottKnottESD does, with effsize 0.8.1", function()
    -- sapply(1:8, function(t) shifts[t] + (1:20 * (t + 2)) %% 11 / 11)
    local groups = {}
    for t, shift in ipairs { 0, .05, .3, .32, .37, .5, .9, .42 } do
      groups[t] = lists.map(lists.range(20), function(i) return shift + i * (t + 2) % 11 / 11 end)
    end
    assert.same({ 6, 6, 5, 5, 4, 2, 1, 3 }, stats.scott_knott(groups))
    assert.same({ 1, 1, 2, 2, 3, 5, 6, 4 }, stats.scott_knott(groups, { best = "lowest" }))
  end)

  it("joins equal constants and parts different ones", function()
    assert.same({ 2, 1, 2 }, stats.scott_knott { { 1, 1 }, { 2, 2 }, { 1, 1 } })
  end)
end)

describe("equivalence", function()
  it("agrees with R's two one-sided tests", function()
    -- max(t.test(a, b, paired = TRUE, mu = -margin, alternative = "greater")$p.value,
    --     t.test(a, b, paired = TRUE, mu = margin, alternative = "less")$p.value)
    assert.near(0.809643409161569, stats.equivalence(a, b, { margin = 0.02 }).p, 1e-9)
    assert.near(0.0517758551357299, stats.equivalence(b, a, { margin = 0.05 }).p, 1e-9)
    -- The same with wilcox.test and digits.rank = 7.
    local by_ranks = stats.equivalence(a, b, { margin = 0.0533, test = "wilcoxon" })
    assert.near(0.0534484274022466, by_ranks.p, 1e-9)
  end)

  it("finds a sample equivalent to itself, given a margin", function()
    assert.equal(0, stats.equivalence(a, a, { margin = 0.01 }).p)
    assert.matches("needs a positive `margin`", failure(stats.equivalence, a, b))
  end)
end)

describe("power", function()
  -- Sums of twelve uniform values are close to normal; these get mean 0 and deviation 1.
  local rng = ordo.rng(1)
  local raw = lists.map(lists.range(2000), function()
    return lists.sum(lists.map(lists.range(12), function() return rng:float() end))
  end)
  local mean, sd = stats.mean(raw), stats.sd(raw)
  local normal = lists.map(raw, function(value) return (value - mean) / sd end)

  it("is R's for normal differences, within the simulation's error", function()
    local found = stats.power(normal, { effect = -0.5, projects = 12, simulations = 5000 })
    -- power.t.test(type = "one.sample", ...) with two of n = 12, delta = 0.5 and power = 0.8
    assert.near(0.3526, found.power, 0.025)
    assert.near(0.8887, found.detectable, 0.025)
    assert.near(33.37, found.needed, 2)
    -- power.t.test(type = "one.sample", delta = 0.1, power = 0.8)$n
    local slight = stats.power(normal, { effect = 0.1, projects = 2, simulations = 200 })
    assert.near(786.8, slight.needed, 3)
  end)

  it("takes projects, not their versions, for the samples", function()
    local repeated = lists.map(a, function(value) return { value, value, value, value } end)
    assert.same(stats.power(a, { effect = 0.1 }), stats.power(repeated, { effect = 0.1 }))
  end)

  it("scales an interval", function()
    local interval = stats.bootstrap(table.move(normal, 1, 400, 1, {}), { resamples = 1000 })
    local found = stats.power(interval, { effect = 0.1 })
    assert.near(786.8, found.needed, 100)
    assert.near(0.8, stats.power(interval, { effect = found.detectable }).power, 1e-9)
    assert.is_nil(stats.power(interval, { effect = 0 }).needed)
    assert.matches("at least 3 projects", failure(stats.power, stats.bootstrap { 1, 2 }))
  end)
end)

describe("results:rank", function()
  local rows = {}
  for technique, scores in pairs { a = a, b = b, c = c, d = d } do
    for project, score in ipairs(scores) do
      for version, shift in ipairs { -0.25, 0.25 } do
        rows[#rows + 1] = {
          project = project, version = version, technique = technique, apfd = score + shift,
        }
      end
    end
  end
  rows[#rows + 1] = { project = 1, version = 3, technique = "c", apfd = 100 }
  local results = ordo.results(rows):sort { "technique", "project", "version" }

  it("ranks over projects, on the subjects that all have, and says so", function()
    local ranking, test = results:rank("apfd", { by = "technique" })
    assert.same({ "a", "d", "b", "c" }, ranking:column "technique")
    assert.same({ 1.4375, 2.125, 2.6875, 3.75 }, ranking:column "rank")
    assert.near(0.00193105677547434, test.p[1][4], 1e-9)
    assert.matches("Over 8 projects. Friedman's p = 0.003; .* is 1.66", ranking:text())
    assert.equal(16, select(2, results:rank("apfd", { by = "technique", over = "versions" })).n)
  end)

  it("gives `compare` a test of equivalence over the same unit", function()
    local gap = results:compare("apfd", { technique = "a" }, { technique = "b" }, { margin = 0.05 })
    assert.near(0.0517758551357299, gap.equivalence, 1e-9)
  end)
end)
