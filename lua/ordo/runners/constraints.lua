---Bends an order to what must hold, whatever the chances of failure.
local lists = require "ordo.util".lists

local constraints = {}

---The tests that a runner is about to run, in its own order, and how they may move.
---@class ordo.Listing
---@field tests string[]
---@field groups string[] For each test, its file or outer class, which stays together.
---@field classes? string[] For each test, the part of its group that stays together too.
---@field packages? string[][] Wider groups that stay together even under `--mix`. For each level
---of nesting, the outermost first, a test's package; a test in none has no entry.
---@field phases? table<integer, integer> Never falling. No test leaves its phase.
---@field chains? table<integer, string> The tests of a chain stay together, in the runner's order.
---@field workers? integer
---@field module? string Its name, if the runner asks about one module at a time.
---@field unlikely? table<integer, true> Those that are probably no tests, and are not counted.
---@field whole_groups? boolean Whether the runner can leave out only whole groups.
---@field is_partial? boolean Whether the runner has other tests too, in an order of its own.
---@field runs_nothing? boolean Whether the runner only shows the tests, or has failed already.
---@field keeps_order? string Why no test may move.
---@field indivisible? string Why no test can be left out.
---@field can_recheck? boolean Whether a few tests can run again without harm to the user's reports.
---@field reached_by? fun(path: string): integer[] The tests that depend on a file.

---What stays together, from the widest groups to the narrowest.
---@param listing ordo.Listing
---@param mix? boolean Whether tests may leave their groups and classes.
---@return string[][] levels Each gives every test the name of its group.
function constraints.levels(listing, mix)
  local levels, smallest = {}, mix and listing.tests or listing.groups
  for depth, packages in ipairs(listing.packages or {}) do
    levels[depth] = lists.map(lists.range(#smallest), function(test)
      return packages[test] or smallest[test]
    end)
  end
  if not mix then
    levels[#levels + 1] = listing.groups
    levels[#levels + 1] = listing.classes
  end
  return levels
end

---A test that depends on the order keeps its group in the runner's order, and runs after exactly
---the tests that the runner puts before it.
---@param listing ordo.Listing
---@param pinned table<string, true>
---@param pinned_exactly table<string, true> Nothing that comes before one of these moves at all.
function constraints.pin(listing, pinned, pinned_exactly)
  if not next(pinned) and not next(pinned_exactly) then
    return
  end
  local groups, is_fixed, last_exact = constraints.levels(listing)[1], {}, 0
  for test, name in ipairs(listing.tests) do
    is_fixed[groups[test]] = is_fixed[groups[test]] or pinned[name] or pinned_exactly[name]
    last_exact = pinned_exactly[name] and test or last_exact
  end
  for test = 1, last_exact do
    is_fixed[groups[test]] = true
  end
  local added = 0
  for test, group in ipairs(groups) do
    local before = groups[test - 1]
    if group ~= before and (is_fixed[group] or is_fixed[before]) then
      added = added + 1
    end
    listing.phases[test] = (listing.phases[test] or 0) + added
    if is_fixed[group] then
      listing.chains[test] = group
    end
  end
end

---For each test, a name that it shares with all that must be run or left out with it.
---@param listing ordo.Listing
---@param whole_groups boolean Whether groups count, or only chains.
---@return string[]
function constraints.bundles(listing, whole_groups)
  local own = whole_groups and listing.groups or listing.tests
  local joined_to, first_of_chain = {}, {}
  local function leader(name)
    while joined_to[name] do
      name = joined_to[name]
    end
    return name
  end
  for test, chain in pairs(listing.chains) do
    first_of_chain[chain] = first_of_chain[chain] or own[test]
    local one, other = leader(first_of_chain[chain]), leader(own[test])
    -- The smaller name leads, so that the order of `pairs` does not show.
    if one < other then
      joined_to[other], first_of_chain[chain] = one, one
    elseif other < one then
      joined_to[one], first_of_chain[chain] = other, other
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

---@param listing ordo.Listing
---@param order integer[] Some or all of its tests, the most urgent first.
---@param levels string[][] What is yet to be brought together, as `constraints.levels` gives it.
---@return integer[]
function constraints.arrange(listing, order, levels)
  local by_phase, arranged = { [0] = order }, {}
  if next(listing.phases) then
    by_phase = {}
    for _, test in ipairs(order) do
      local phase = listing.phases[test] or 0
      by_phase[phase] = by_phase[phase] or {}
      table.insert(by_phase[phase], test)
    end
  end
  for _, phase in ipairs(lists.sorted_keys(by_phase)) do
    local tests = by_phase[phase]
    for depth = #levels, 1, -1 do
      tests = pull_together(tests, levels[depth])
    end
    if next(listing.chains) then
      tests = pull_together(tests, listing.chains, true)
    end
    table.move(tests, 1, #tests, #arranged + 1, arranged)
  end
  return arranged
end

return constraints
