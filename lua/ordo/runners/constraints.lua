---Bends an order to what must hold whatever the chances of failure.
local lists = require "ordo.util".lists

local constraints = {}

---The tests that a runner is about to run, in its own order, and how they may move.
---@class ordo.Question
---@field tests string[]
---@field groups string[] For each test, its file or outer class, which stays together.
---@field classes? string[] For each test, the part of its group that stays together too.
---@field phases? table<integer, integer> Never falling. No test leaves its phase.
---@field ties? table<integer, string> Tests with one tie stay together, and in the runner's order.
---@field workers? integer
---@field part? string The module, if the runner asks about one at a time.
---@field unlikely? table<integer, true> Those that are probably no tests, and are not counted.
---@field whole_groups? boolean Whether the runner can leave out only whole groups.

---A test that depends on the order keeps its group in the runner's order, and behind exactly the
---tests that the runner puts before it.
---@param question ordo.Question
---@param pins string[]
function constraints.pin(question, pins)
  local pinned, fixed, added = lists.set(pins), {}, 0
  for test, name in ipairs(pins[1] and question.tests or {}) do
    fixed[question.groups[test]] = fixed[question.groups[test]] or pinned[name]
  end
  for test, group in ipairs(next(fixed) and question.groups or {}) do
    local before = question.groups[test - 1]
    if group ~= before and (fixed[group] or fixed[before]) then
      added = added + 1
    end
    question.phases[test] = (question.phases[test] or 0) + added
    question.ties[test] = question.ties[test] or fixed[group] and group or nil
  end
end

---For each test, a name that it shares with all that must run in the same process.
---@param question ordo.Question
---@param together boolean Whether groups count, or only ties.
---@return string[]
function constraints.bundles(question, together)
  local own = together and question.groups or question.tests
  local joined_to, first_of_tie = {}, {}
  local function leader(name)
    while joined_to[name] do
      name = joined_to[name]
    end
    return name
  end
  for test, tie in pairs(question.ties) do
    first_of_tie[tie] = first_of_tie[tie] or own[test]
    local one, other = leader(first_of_tie[tie]), leader(own[test])
    -- The smaller name leads, so that the order of `pairs` does not show.
    if one < other then
      joined_to[other], first_of_tie[tie] = one, one
    elseif other < one then
      joined_to[one], first_of_tie[tie] = other, other
    end
  end
  return next(joined_to) and lists.map(own, leader) or own
end

---Moves the tests that share a key up to the first of them.
---@param order integer[]
---@param keys table<integer, any> A test without one stays where it is.
---@param sort? boolean Whether they then take the runner's order.
---@return integer[]
local function pull_together(order, keys, sort)
  local members, pulled = {}, {}
  for _, test in ipairs(order) do
    local key = keys[test]
    if key then
      local list = members[key] or {}
      members[key], list[#list + 1] = list, test
    end
  end
  for _, test in ipairs(order) do
    local list = members[keys[test]]
    if not keys[test] then
      pulled[#pulled + 1] = test
    elseif list then
      if sort then
        table.sort(list)
      end
      table.move(list, 1, #list, #pulled + 1, pulled)
      members[keys[test]] = nil
    end
  end
  return pulled
end

---@param question ordo.Question
---@param order integer[] Some or all of its tests, the most urgent first.
---@param together boolean Whether groups and classes stay together.
---@return integer[]
function constraints.arrange(question, order, together)
  local by_phase, arranged = {}, {}
  for _, test in ipairs(order) do
    local list = by_phase[question.phases[test] or 0] or {}
    by_phase[question.phases[test] or 0], list[#list + 1] = list, test
  end
  for _, phase in ipairs(lists.sorted_keys(by_phase)) do
    local tests = by_phase[phase]
    if together then
      tests = pull_together(pull_together(tests, question.classes or {}), question.groups)
    end
    tests = next(question.ties) and pull_together(tests, question.ties, true) or tests
    table.move(tests, 1, #tests, #arranged + 1, arranged)
  end
  return arranged
end

return constraints
