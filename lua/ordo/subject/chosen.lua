---The ways in which a script may say which tests it means.
local fail = require "ordo.util".fail
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local options = require "ordo.util".options

---A selection, a list of tests' numbers or names, or a function that is given each test's name and
---number, and says whether to take it.
---@alias ordo.Chosen ordo.Selection|(integer|string)[]|fun(name: string, number: integer): any

---@param tests string[]
---@return table<string, integer[]>
local function numbers_by_name(tests)
  local groups, names = lists.groups(tests, tostring)
  local numbers_of = {}
  for i, name in ipairs(names) do
    numbers_of[name] = groups[i]
  end
  return numbers_of
end

---@param tests string[] The suite.
---@param chosen ordo.Chosen
---@return integer[] numbers Each once, in the order given. A name stands for all who share it.
return function(tests, chosen)
  options.expect(chosen, "table|order|function", "the tests")
  if type(chosen) == "function" then
    return lists.filter(lists.range(#tests), function(test) return chosen(tests[test], test) end)
  elseif type(chosen) == "table" and getmetatable(chosen) and chosen.suite then
    if not lists.equal(chosen.suite, tests) then
      fail("the selection is from another suite (give its :names() to choose by name)")
    end
  elseif type(chosen) == "table" and chosen[1] == nil and next(chosen) then
    fail("expected a list of tests, found a table with the key %s",
      host.describe(lists.sorted_keys(chosen)[1]))
  end
  local numbers, numbers_of = {}, nil
  for i = 1, #chosen do
    local test = chosen[i]
    if type(test) == "string" then
      numbers_of = numbers_of or numbers_by_name(tests)
      local sharing = numbers_of[test] or fail("the suite has no test named '%s'", test)
      lists.extend(numbers, sharing)
    elseif math.type(test) and tests[test] then
      numbers[#numbers + 1] = math.tointeger(test)
    else
      fail("cannot select the test %s (expected a name, or a number from 1 to %d)",
        host.describe(test), #tests)
    end
  end
  return lists.distinct(numbers)
end
