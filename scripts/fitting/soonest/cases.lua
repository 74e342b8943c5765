-- Turns histories and releases into cases to fit on: what `soonest` saw, and which tests failed.
local ordo = require "ordo"

local lists, soonest = ordo.lists, ordo.techniques.soonest

local cases = {}

-- As in `ordo replay` and the leaderboard.
local WARMUP, LEAST_IN_BUILDS, LEAST_IN_RELEASES = 20, 0.001, 0.0001

---One suite to be ordered. A group is what runs as one: a test, or the tests of a class.
---@class Case
---@field rates table<string, number[]> By signal, each group's share over its cost.
---@field elapsed number[] The running sum of the groups' true seconds.
---@field faults integer[][] For each fault, the groups that detect it.

---The cases of one project under one measure, such as "new failures".
---@class Pool
---@field project string
---@field kind "builds"|"releases"
---@field [integer] Case

---@class Observed
---@field pools Pool[]
---@field learned_from table<string, "builds"|"releases"> By signal; histories where they have it.

---@param subject ordo.Subject
---@return ordo.Subject suite The tests that its real faults are scored on.
function cases.suite_of(subject)
  return subject:view { tests = subject:has("faults", "real") and "all" or "regression" }
end

---A change that is the fix itself gives the answer away, so nothing is learned from it.
---@param suite ordo.Subject
---@return table<string, ordo.Subject>
function cases.views_of(suite)
  local is_fair = suite:has "change" and not suite:change().bound
  return { ["without the change"] = suite:blind(), ["with the change"] = is_fair and suite or nil }
end

---@param subject ordo.Subject
---@param least? number
---@return number[]
function cases.true_seconds(subject, least)
  return ordo.schedule(lists.range(#subject:tests()), subject:run().durations,
    { least = least or LEAST_IN_RELEASES }).costs
end

---@param tests string[]
---@param key_of fun(test: string): any
---@return integer[] group_of
---@return integer count
local function grouped(tests, key_of)
  local groups, group_of = lists.groups(tests, key_of), {}
  for group, members in ipairs(groups) do
    for _, test in ipairs(members) do
      group_of[test] = group
    end
  end
  return group_of, #groups
end

---@param seen { signals: table<string, number[]>, costs: number[] } What `soonest` worked out.
---@param subject ordo.Subject
---@param seconds number[]
---@param key_of fun(test: string): any Is the same for the tests of a group.
---@return fun(is_wanted?: table<string, true>): Case? case_of Takes the names of some faults.
local function cases_of(seen, subject, seconds, key_of)
  local group_of, count = grouped(subject:tests(), key_of)
  local function sums(by_test)
    return ordo.zeros(count):index_add_(group_of, by_test)
  end
  local rates, costs, elapsed = {}, sums(seen.costs), sums(seconds):cumsum():tolist()
  for name, shares in pairs(seen.signals) do
    rates[name] = (sums(shares) / costs):tolist()
  end
  return function(is_wanted)
    local faults, detected = subject:faults(), {}
    for fault, name in ipairs(faults:units()) do
      local triggers = faults:column(fault)
      if triggers[1] and (not is_wanted or is_wanted[name]) then
        table.insert(detected, lists.pick(group_of, triggers))
      end
    end
    return detected[1] and { rates = rates, elapsed = elapsed, faults = detected }
  end
end

---@alias Keep fun(kind: "builds"|"releases", measure: string, case: Case?)

---@param project ordo.Subject
---@param keep Keep
local function observe_history(project, keep)
  local history, number_of, seen = project:history(), {}, {}
  for build = 1, #history do
    number_of[history:build(build).id or tostring(build)] = build
  end
  local function observe(signals, costs)
    seen = { signals = signals, costs = costs }
  end
  ordo.replay(project, soonest, {
    options = { observe = observe },
    each = function(id, _, subject)
      if number_of[id] > WARMUP then
        local seconds = cases.true_seconds(subject, LEAST_IN_BUILDS)
        local case_of = cases_of(seen, subject, seconds, tostring)
        keep("builds", "all failures", case_of())
        keep("builds", "new failures", case_of(lists.set(history:new_failures(number_of[id]))))
      end
    end,
  })
end

---@param subject ordo.Subject
---@param keep Keep
local function observe_release(subject, keep)
  local suite = cases.suite_of(subject)
  local views, seconds = cases.views_of(suite), cases.true_seconds(suite)
  for _, view in ipairs(lists.sorted_keys(views)) do
    local function observe(signals, costs)
      local seen = { signals = signals, costs = costs }
      keep("releases", view, cases_of(seen, suite, seconds, tostring)())
      keep("releases", view, cases_of(seen, suite, seconds, ordo.names.split_test)())
    end
    soonest(views[view], { observe = observe })
  end
end

---@param corpus ordo.Corpus Histories of builds, pairs of releases, or both.
---@return Observed
function cases.observe(corpus)
  local pools, pool_of, learned_from = {}, {}, {}
  for _, subject in ipairs(corpus) do
    ---@type Keep
    local function keep(kind, measure, case)
      if not case then
        return
      end
      local key = subject.project .. " " .. measure
      if not pool_of[key] then
        pool_of[key] = { project = subject.project, kind = kind }
        table.insert(pools, pool_of[key])
      end
      table.insert(pool_of[key], case)
      for name in pairs(case.rates) do
        learned_from[name] = learned_from[name] == "builds" and "builds" or kind
      end
    end
    if subject:has "faults" then
      observe_release(subject, keep)
    else
      observe_history(subject, keep)
    end
    subject:release()
  end
  return { pools = pools, learned_from = learned_from }
end

return cases
