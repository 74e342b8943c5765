---Orders for a runner that keeps the tests of a class or module together.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local options = require "ordo.util".options
local orders = require "ordo.data".order
local suite = require "ordo.order.strategies".suite
local vector = require "ordo.data".vector

local together = {}

---What a runner keeps together. A "module" is a file, or a Java package, and its classes stay
---together within it. A list gives nested levels, the outermost first: each is one of those words,
---or a list of each test's group.
---@alias ordo.Together "class"|"module"|(string|any[])[]

---For each level, the outermost first, every test's group as a number from 1. A group lies within
---one group of the level above.
---@alias ordo.Levels ordo.Vector[]

---Marks the levels that have been worked out, so that they pass through `together.levels`.
local LEVELS = {}

local LEVELS_OF_WORD = { class = { "class" }, module = { "module", "class" } }
local WORDS_OR_LIST = { "class", "module", also = "table" }

---@param class string
---@return string
local function module_of(class)
  return class:match "^(.-)::" or names.is_path(class) and class or class:match "^(.*)%." or ""
end

---Numbers the distinct keys from 1. Keys that are equal stay apart if their outer groups differ.
---@param keys any[]
---@param outer? integer[]
---@return integer[]
local function numbered(keys, outer)
  local numbers, numbers_within, count = {}, {}, 0
  for test = 1, #keys do
    local key, outer_group = keys[test], outer and outer[test] or 1
    local number_of = numbers_within[outer_group]
    if not number_of then
      number_of = {}
      numbers_within[outer_group] = number_of
    end
    if not number_of[key] then
      count = count + 1
      number_of[key] = count
    end
    numbers[test] = number_of[key]
  end
  return numbers
end

---@param tests string[]
---@param wanted? ordo.Together|ordo.Levels
---@return ordo.Levels
function together.levels(tests, wanted)
  options.expect(wanted or {}, WORDS_OR_LIST, "together")
  local listed = (LEVELS_OF_WORD[wanted] or wanted or {}) --[[@as table]]
  if getmetatable(listed) == LEVELS and (not listed[1] or #listed[1] == #tests) then
    return listed
  end
  local levels, classes, outer = {}, nil, nil
  for i, level in ipairs(listed) do
    if type(options.expect(level, WORDS_OR_LIST, "level")) == "string" then
      classes = classes or lists.map(tests, names.test_class)
      level = level == "class" and classes or lists.map(classes, module_of)
    elseif #level ~= #tests then
      fail("level %d of `together` has groups for %d tests, but the suite has %d", i, #level,
        #tests)
    end
    outer = numbered(level --[[@as any[] ]], outer)
    levels[i] = vector.new(outer)
  end
  return setmetatable(levels, LEVELS)
end

---Splits tests by their group, keeping their order. Groups come in the order of their first tests.
---@param tests integer[]
---@param group_of integer[]|ordo.Vector
---@return integer[][]
function together.split(tests, group_of)
  local groups, members_of = {}, {}
  for _, test in ipairs(tests) do
    local members = members_of[group_of[test]]
    if not members then
      members = {}
      groups[#groups + 1], members_of[group_of[test]] = members, members
    end
    members[#members + 1] = test
  end
  return groups
end

---@param order ordo.Vector
---@param levels ordo.Levels
---@param worth_of? fun(groups: ordo.Vector, count: integer): ordo.Vector Is given the group at each
---position. Groups that are worth more go first, and equals stand where their first tests did.
---@return ordo.Vector
local function regrouped(order, levels, worth_of)
  if not levels[1] or #order == 0 then
    return order
  end
  local keys, from_last = {}, vector.arange(#order)
  for _, level in ipairs(levels) do
    local groups = level[order]
    local count = math.tointeger(groups:max()) --[[@as integer]]
    if worth_of then
      table.insert(keys, worth_of(groups, count)[groups])
    end
    -- Writing from the back leaves each group with the number of its earliest test.
    table.insert(keys, vector.zeros(count):put_(groups:flip(), from_last)[groups])
  end
  return order[keys[1]:argsort(true, table.unpack(keys, 2))]
end

---Makes the groups of every level contiguous. Each stands where its first test did.
---@param order integer[]|ordo.Order All of the tests, or some.
---@param levels ordo.Levels|integer[][]
---@return integer[]
function together.regroup(order, levels)
  -- A level has an item for each test, which is all that `together.levels` needs of the suite.
  return regrouped(vector.new(order), together.levels(levels[1] or {}, levels), nil):tolist()
end

---@param list table|ordo.Vector A table may have gaps.
---@param count integer
---@param what string
---@return ordo.Vector numbers NaN in the gaps.
local function by_test(list, count, what)
  if options.kind(options.expect(list, "table", "the " .. what .. "s")) == "vector" then
    return #list == count and list or fail("there are %d %ss for %d tests", #list, what, count)
  end
  local numbers = {}
  for test = 1, count do
    local item = list[test] or (0 / 0)
    numbers[test] = math.type(item) and item
      or fail("test %d has the %s %s (expected a number)", test, what, tostring(item))
  end
  return vector.new(numbers)
end

---@class ordo.RateOptions
---@field together? ordo.Together A group then goes by the sum of its values over that of its costs.
---@field ties? ordo.AnyOrder The order among equals that also cost the same.

---Orders tests by value over cost, and among equals the cheapest first. If the values are chances
---of being the test that fails, no order has a shorter expected wait (Smith's rule).
---@param subject ordo.Subject
---@param values number[]|ordo.Vector By test. Those without one go last.
---@param costs number[]|ordo.Vector Above 0.
---@param given? ordo.RateOptions
---@return integer[] order
function together.by_rate(subject, values, costs, given)
  given = options.check(given, { together = "string|table", ties = "order|table" })
  local tests = subject:tests()
  values, costs = by_test(values, #tests, "score"), by_test(costs, #tests, "cost")
  local free, negative = (~costs:gt(0)):nonzero()[1], values:lt(0):nonzero()[1]
  if free then
    fail("test %d has the cost %s (expected a number above 0)", free, costs[free])
  elseif negative then
    fail("test %d has the score %s, which cannot be divided by a cost (expected 0 or more)",
      negative, values[negative])
  end

  local rates, ties = values / costs, given.ties and orders.new(given.ties, suite(subject))
  local order = rates:argsort(true, -costs, ties)
  local function rate_of_groups(groups, count)
    local sums = vector.zeros(count):index_add_(groups, values:masked_fill(rates:isnan(), 0)[order])
    return sums / vector.zeros(count):index_add_(groups, costs[order])
  end
  return regrouped(order, together.levels(tests, given.together), rate_of_groups):tolist()
end

return together
