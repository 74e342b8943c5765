---Each test's chance of failing, over its cost.
local ordo = require "ordo.primitives"

local lists, names = ordo.lists, ordo.names

local LEAST_SECONDS = 0.0001

---@param name string
---@return table<string, true> words
---@return integer count
local function words_of(name)
  local words = lists.set(names.words(names.stem(name)))
  words.test = nil
  return words, #lists.sorted_keys(words)
end

---@param subject ordo.Subject
---@return number[] By test, the largest Jaccard similarity of its class's name to a changed file's.
local function likeness(subject)
  local files = lists.map(subject:has "change" and subject:change().classes or {}, function(file)
    return { words_of(file) }
  end)
  return lists.map(subject:tests(), function(test)
    local words, count = words_of((names.split_test(test)))
    local best = 0
    for _, file in ipairs(files) do
      local shared = 0
      for word in pairs(words) do
        shared = shared + (file[1][word] and 1 or 0)
      end
      best = shared > 0 and math.max(best, shared / (count + file[2] - shared)) or best
    end
    return best
  end)
end

---@type ordo.TechniqueFields
return {
  name = "soonest",
  summary = "each test's chance of failing, from whatever is known, over its cost",
  uses = { "coverage", "change", "history", "durations", "new_tests" },
  order = function(subject, given, coverage)
    local history, alike, chances = subject:history(), likeness(subject), {}
    local recent, usual = history:sum("failed", 0.5), history:sum("failed", 0.95)
    for test = 1, #alike do
      chances[test] = recent[test] * 0.5 + usual[test] * 0.05 + 0.1 * alike[test] * alike[test]
        + 0.001
    end
    local by_paths = ordo.techniques[subject:has "change" and "ordo-change" or "ordo"]
    local wanted = { source = given.source, unit = given.unit, release = given.release }
    for position, test in ipairs(coverage and by_paths(subject, wanted):list() or {}) do
      chances[test] = chances[test] - 0.001 + 1 / (position + 10)
    end
    local seconds = subject:has "durations" and subject:durations() or {}
    local costs = lists.map(lists.range(#chances), function(test)
      return math.max(seconds[test] or 1, coverage and LEAST_SECONDS or 0.001)
    end)
    return ordo.by_rate(subject, chances, costs, { together = given.together, ties = given.ties })
  end,
}
