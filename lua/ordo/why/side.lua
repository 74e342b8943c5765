---One of the two things that `ordo.why` compares: its order, its times and its reasons.
local fail = require "ordo.util".fail
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local orders = require "ordo.data".order
local reasons = require "ordo.order".reasons
local schedule = require "ordo.score".schedule
local strategies = require "ordo.order".strategies
local techniques = require "ordo.order".technique
local variant = require "ordo.study".variant

local side = {}

---An order; a technique or its name; a variant of the QTEP paper, such as "JMT-BF"; or a technique
---with options, as in `{ "qtep", inspection = "DP" }`.
---@alias ordo.Compared ordo.AnyOrder|ordo.Technique|string|table

---@class ordo.Side
---@field name string
---@field order ordo.Order
---@field positions integer[] By test.
---@field ends? number[] By test, the seconds at which it ends.
---@field reasons table<integer, string> By test.

---@param name string
---@return ordo.Technique
---@return table options
local function variant_as_technique(name)
  local parts = variant.parse(name)
  local given = { source = parts.source, unit = parts.unit }
  if parts.inspection == "none" then
    return techniques.new(parts.strategy), given
  end
  given.strategy, given.inspection = parts.strategy, parts.inspection
  return techniques.new "qtep", given
end

---@param compared string|table
---@return ordo.Technique
---@return table options
---@return string name
local function technique_of(compared)
  if type(compared) == "string" and compared:find "^[JD][MS][TA]%f[-\0]" then
    local technique, given = variant_as_technique(compared)
    return technique, given, compared
  elseif type(compared) == "string" or compared[1] == nil then
    local technique = techniques.new(compared --[[@as string]])
    return technique, {}, technique.name
  end
  local technique, given, name = technique_of(compared[1])
  local settings = {}
  for _, option in ipairs(lists.sorted_keys(compared)) do
    local value = compared[option]
    if option ~= 1 then
      given[option] = value
      if type(value) ~= "table" and type(value) ~= "userdata" then
        settings[#settings + 1] = ("%s=%s"):format(option, value)
      end
    end
  end
  if settings[1] then
    name = ("%s (%s)"):format(name, table.concat(settings, ", "))
  end
  return technique, given, name
end

---A technique that scores tests and says no more has its scores for its reasons.
---@param technique ordo.Technique
---@return ordo.Technique
local function with_reasons(technique)
  local score = technique.score
  if technique.explain or not score then
    return technique
  end
  return techniques.new {
    name = technique.name, needs = technique.needs, uses = technique.uses,
    options = technique.options, score = score,
    explain = function(subject, given, coverage)
      local scores = score(subject, given, coverage)
      return lists.map(lists.range(#subject:tests()), function(test)
        return scores[test] and ("scores %.3g"):format(scores[test]) or "has no score"
      end)
    end,
  }
end

---@param compared any
---@return boolean
local function is_order(compared)
  if type(compared) ~= "table" then
    return options.kind(compared) == "order" or options.is_list(compared)
  end
  -- A technique with options has one item in its list part, and an order has no named fields.
  return math.type(compared[1]) == "integer" or compared[2] ~= nil
end

---@param subject ordo.Subject
---@param given ordo.AnyOrder
---@param label "a"|"b"
---@return ordo.Order order With the names of the subject's tests.
local function order_of(subject, given, label)
  local order = orders.new(given, strategies.suite(subject))
  if options.kind(given) == "order" then
    ---@cast given ordo.Order
    local is_unnamed = lists.equal(given:names(), lists.map(given:list(), tostring))
    if not is_unnamed and not lists.equal(given:names(), order:names()) then
      fail("order %s is of other tests than those of %s (is it of another view?)", label,
        subject.name)
    end
  end
  return order
end

---@param subject ordo.Subject
---@param compared ordo.Compared
---@param label "a"|"b"
---@param seed? integer
---@return ordo.Side side With only its name, order and reasons.
local function ordered(subject, compared, label, seed)
  if is_order(compared) then
    local order = order_of(subject, compared --[[@as ordo.AnyOrder]], label)
    return { name = "order " .. label, order = order, reasons = {} }
  elseif type(compared) ~= "string" and type(compared) ~= "table" then
    fail("%s must be an order, a technique or a technique's name, found %s", label,
      host.describe(compared))
  end
  local technique, given, name = technique_of(compared)
  if technique.select then
    fail("'%s' selects tests, and why compares orders of all of them", name)
  elseif not given.rng then
    given.seed = given.seed or seed
  end
  local order = technique(subject, given)
  local told = with_reasons(technique):reasons(subject, given, order)
  return { name = name, order = order, reasons = told }
end

---@param subject ordo.Subject
---@param compared ordo.Compared
---@param label "a"|"b"
---@param given { seed: integer?, durations: (number|false)[]? }
---@return ordo.Side
function side.new(subject, compared, label, given)
  local made = ordered(subject, compared, label, given.seed)
  made.positions = lists.positions(made.order:list())
  made.ends = given.durations and schedule(made.order, given.durations).ends
  if not next(made.reasons) and subject:has "coverage" then
    made.reasons = reasons.coverage(subject:coverage(), { order = made.order })
  end
  return made
end

return side
