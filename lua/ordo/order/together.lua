---Orders for a runner that keeps the tests of a class or module together.
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local options = require "ordo.util".options
local rank = require "ordo.order.strategies".rank

local together = {}

---What a runner keeps together. A "module" is a file, or a Java package, and its classes stay
---together within it. A list gives nested levels, the outermost first: each is one of those words,
---or a list of each test's group.
---@alias ordo.Together "class"|"module"|(string|any[])[]

---@param class string
---@return string
local function module_of(class)
  return class:match "^(.-)::" or names.is_path(class) and class or class:match "^(.*)%." or ""
end

---@param keys any[]
---@return integer[] numbers Equal for equal keys, from 1.
local function numbered(keys)
  local numbers, number_of, count = {}, {}, 0
  for i, key in ipairs(keys) do
    if not number_of[key] then
      count = count + 1
      number_of[key] = count
    end
    numbers[i] = number_of[key]
  end
  return numbers
end

---@param tests string[]
---@param wanted? ordo.Together
---@return integer[][] levels The outermost first. Each gives every test the number of its group.
function together.levels(tests, wanted)
  local levels, classes = {}, nil
  options.expect(wanted or {}, { "class", "module", also = "table" }, "together")
  wanted = wanted == "module" and { "module", "class" } or wanted == "class" and { "class" }
    or wanted or {}
  for i, level in ipairs(wanted --[[@as table]]) do
    if type(options.expect(level, { "class", "module", also = "table" }, "level")) == "string" then
      classes = classes or lists.map(tests, names.test_class)
      level = level == "class" and classes or lists.map(classes, module_of)
    elseif #level ~= #tests then
      fail("level %d of `together` has groups for %d tests, but the suite has %d", i, #level,
        #tests)
    end
    levels[i] = numbered(level)
  end
  return levels
end

---Splits tests by their group, keeping their order. Groups come in the order of their first tests.
---@param tests integer[]
---@param group_of integer[]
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

---Makes the groups of every level contiguous.
---@param order integer[]
---@param levels integer[][]
---@param arrange? fun(groups: integer[][]): integer[][] Orders groups that share the level above.
---By default each stands where its first test did.
---@return integer[]
function together.regroup(order, levels, arrange)
  local result = {}
  local function place(tests, depth)
    if not levels[depth] then
      table.move(tests, 1, #tests, #result + 1, result)
      return
    end
    local groups = together.split(tests, levels[depth])
    for _, group in ipairs(arrange and #groups > 1 and arrange(groups) or groups) do
      place(group, depth + 1)
    end
  end
  place(order, 1)
  return result
end

---@class ordo.RateOptions
---@field together? ordo.Together A group then goes by the sum of its values over that of its costs.
---@field ties? ordo.AnyOrder The order among equals that also cost the same.

---Orders tests by value over cost, and among equals the cheapest first. If the values are chances
---of being the test that fails, no order has a shorter expected wait (Smith's rule).
---@param subject ordo.Subject
---@param values number[] By test. Those without one go last.
---@param costs number[] Above 0.
---@param given? ordo.RateOptions
---@return integer[] order
function together.by_rate(subject, values, costs, given)
  given = options.check(given, { together = "string|table", ties = "order|table" })
  options.expect(values, "table", "the values")
  options.expect(costs, "table", "the costs")
  local tests, rates, cheapness = subject:tests(), {}, {}
  for test = 1, #tests do
    local value, cost = values[test], costs[test]
    if not (math.type(cost) and cost > 0) then
      fail("test %d has the cost %s (expected a number above 0)", test, tostring(cost))
    elseif value and not (math.type(value) and value >= 0) and value == value then
      fail("test %d has the score %s, which cannot be divided by a cost (expected 0 or more)", test,
        tostring(value))
    end
    rates[test], cheapness[test] = value and value / cost, -cost
  end
  local order = rank(subject, rates, rank(subject, cheapness, given.ties)):list()

  return together.regroup(order, together.levels(tests, given.together), function(groups)
    local rate, positions = {}, lists.range(#groups)
    for i, group in ipairs(groups) do
      local value, cost = 0, 0
      for _, test in ipairs(group) do
        value = value + (rates[test] and rates[test] == rates[test] and values[test] or 0)
        cost = cost + costs[test]
      end
      rate[i] = value / cost
    end
    table.sort(positions, function(a, b)
      return rate[a] > rate[b] or rate[a] == rate[b] and a < b
    end)
    return lists.pick(groups, positions)
  end)
end

return together
