---Techniques made of other techniques.
local by_rate = require "ordo.order.together".by_rate
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local rank = require "ordo.order.strategies".rank
local technique = require "ordo.order.technique"
local vector = require "ordo.data".vector

local combinators = {}

---@class ordo.Tier
---@field reason string Why its tests stand there.
---@field tests fun(subject: ordo.Subject): string[] Their names.

---@type table<string, ordo.Tier>
local TIERS = {
  new = {
    reason = "first, since it is new: nothing has measured it",
    tests = function(subject)
      -- A disabled test stays new for ever, since nothing measures it.
      local new, enabled = subject:new_tests(), {}
      for i, was_skipped in ipairs(subject:history():select(new):average("skipped", 1)) do
        if was_skipped ~= 1 then
          table.insert(enabled, new[i])
        end
      end
      return enabled
    end,
  },
  failed = {
    reason = "early, since it failed in the last run",
    tests = function(subject)
      local history = subject:history()
      return #history > 0 and history:failures(#history) or {}
    end,
  },
  former = {
    reason = "last, since only older reports have it",
    tests = function(subject) return subject:former_tests() end,
  },
}

---@param given ordo.Tier|string
---@return ordo.Tier
local function checked_tier(given)
  options.expect(given, { "failed", "former", "new", also = "table" }, "tier")
  local tier = TIERS[given]
    or options.check(given --[[@as table]], { reason = "string", tests = "function" })
  options.expect(tier.tests, "function", "a tier's tests")
  return tier --[[@as ordo.Tier]]
end

---@class ordo.TiersFields
---@field within ordo.Technique|ordo.TechniqueFields|string Orders each tier, and the other tests.
---@field first? (ordo.Tier|"new"|"failed"|"former")[] The tiers that go before the other tests. A
---test takes the first tier that has it.
---@field last? (ordo.Tier|"new"|"failed"|"former")[] The tiers that go after them.
---@field name? string That of `within` by default.
---@field summary? string

---A technique that puts some tests first and some last: "the new tests, then those that failed".
---@param fields ordo.TiersFields
---@return ordo.Technique
function combinators.tiers(fields)
  options.check(options.expect(fields, "table", "the tiers"), {
    within = "table|string", first = "table", last = "table", name = "string", summary = "string",
  })
  local within, first = technique.new(fields.within), fields.first or {}
  local tiers = lists.map(first, checked_tier)
  for _, tier in ipairs(fields.last or {}) do
    table.insert(tiers, checked_tier(tier))
  end
  -- The tests that no tier has go between the first tiers and the last.
  local between = #first + 0.5

  ---@param subject ordo.Subject
  ---@return table<integer, integer> tier_of By test, for those in a tier.
  local function assign(subject)
    local tier_of, tests = {}, subject:tests()
    for number, tier in ipairs(tiers) do
      local members = lists.set(tier.tests(subject))
      for test, name in ipairs(tests) do
        if members[name] and not tier_of[test] then
          tier_of[test] = number
        end
      end
    end
    return tier_of
  end

  return technique.new {
    name = fields.name or within.name, summary = fields.summary or within.summary,
    needs = within.needs, uses = { "new_tests", table.unpack(within.uses) },
    options = within.options, random = within.random,
    order = function(subject, given)
      local inner, tier_of, earliness = within(subject, given), assign(subject), {}
      for test = 1, #inner do
        earliness[test] = -(tier_of[test] or between)
      end
      return rank(subject, earliness, inner)
    end,
    explain = function(subject, given)
      local reasons = within:reasons(subject, given)
      for test, number in pairs(assign(subject)) do
        reasons[test] = tiers[number].reason
      end
      return reasons
    end,
  }
end

-- Runners round to milliseconds, so that many tests seem to take no time.
local LEAST_SECONDS = 0.001

-- Keeps the first few places of an order from outweighing any difference in cost.
local RANK_OFFSET = 10

---The inner technique judges single tests. Groups are formed afterwards, from value and cost.
---@param given table
---@return table
local function without_groups(given)
  local copy = {}
  for name, value in pairs(given) do
    copy[name] = value
  end
  copy.together = nil
  return copy
end

---@param inner ordo.Technique
---@param subject ordo.Subject
---@param given table
---@param coverage ordo.Matrix
---@return number[]|ordo.Vector
local function values_of(inner, subject, given, coverage)
  if inner.score then
    return inner.score(subject, given, coverage)
  end
  local positions = inner(subject, without_groups(given)):positions()
  return vector.ones(#positions) / (positions + RANK_OFFSET)
end

---A technique that divides each test's score by its last known duration, and among equals runs the
---quickest first. A technique that only orders scores 1 / (position + 10). Without durations all
---tests cost the same.
---@param within ordo.Technique|ordo.TechniqueFields|string Its scores must not be negative.
---@param given? { name: string?, least: number? } The name, by default NAME-per-cost, and the
---least that a test costs, by default 0.001 s.
---@return ordo.Technique
function combinators.per_cost(within, given)
  given = options.check(given, { name = "string", least = "number" })
  local inner, least = technique.new(within), given.least or LEAST_SECONDS
  if least <= 0 then
    fail("the least cost must be above 0, found %s", least)
  end
  return technique.new {
    name = given.name or inner.name .. "-per-cost", summary = inner.summary .. ", over the cost",
    needs = inner.needs, uses = { "durations", table.unpack(inner.uses) },
    options = inner.options, random = inner.random,
    explain = function(subject, resolved)
      local reasons = inner:reasons(subject, without_groups(resolved))
      if subject:has "durations" then
        for test, seconds in ipairs(subject:durations()) do
          local cost = ("costs %.4f s"):format(math.max(seconds, least))
          reasons[test] = reasons[test] and reasons[test] .. ", and " .. cost or cost
        end
      end
      return reasons
    end,
    order = function(subject, resolved, coverage)
      local costs = subject:has "durations" and vector.new(subject:durations())
        or vector.ones(#subject:tests())
      return by_rate(subject, values_of(inner, subject, resolved, coverage), costs:clamp(least),
        { together = resolved.together, ties = resolved.ties })
    end,
  }
end

return combinators
