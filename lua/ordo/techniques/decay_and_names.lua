---A simple baseline for `soonest` on histories of builds, with no fitted weights.
local ordo = require "ordo.primitives"

local lists, names = ordo.lists, ordo.names

---@param words string[]
---@param files { words: table<string, true>, count: integer }[]
---@return number jaccard The largest.
local function likeness(words, files)
  local best = 0
  for _, file in ipairs(files) do
    local shared = 0
    for _, word in ipairs(words) do
      shared = shared + (file.words[word] and 1 or 0)
    end
    if shared > 0 then
      best = math.max(best, shared / (#words + file.count - shared))
    end
  end
  return best
end

---@param subject ordo.Subject
---@return number[] likeness By test, of its class's name to the most similar changed file's.
local function name_likeness(subject)
  local changed = subject:has "change" and subject:change().classes or {}
  local files = lists.map(changed, function(file)
    return { words = lists.set(names.topic(file)), count = #names.topic(file) }
  end)
  local of_class = {}
  return lists.map(subject:tests(), function(test)
    local class = names.split_test(test)
    of_class[class] = of_class[class] or likeness(names.topic(class), files)
    return of_class[class]
  end)
end

---@param subject ordo.Subject
---@return ordo.Vector costs A moving average of each test's time, or the median if it never ran.
local function costs_of(subject)
  local seconds = subject:history():average("seconds", 0.3)
  for test, last in ipairs(subject:known_durations()) do
    seconds[test] = seconds[test] or last
  end
  local known = ordo.vector(lists.filter(seconds, tonumber)):sort()
  local median = known[#known // 2 + 1] or 1
  return ordo.vector(lists.map(seconds, function(each) return each or median end)):clamp(0.001)
end

---@type ordo.TechniqueFields
return {
  name = "decay-and-names",
  summary = "decayed failures, plus the likeness of a name to a changed file's, over the cost",
  uses = { "history", "durations", "change" },
  order = function(subject, given)
    local history, alike = subject:history(), ordo.vector(name_likeness(subject))
    local recent = ordo.vector(history:sum("failed", 0.5))
    local lasting = ordo.vector(history:sum("failed", 0.95))
    local values = recent * 0.5 + lasting * 0.05 + 0.001 + alike * 0.1 * alike
    return ordo.by_rate(subject, values, costs_of(subject),
      { together = given.together, ties = given.ties })
  end,
  explain = function(subject)
    return ordo.reasons.format(
      "failed in %d of its runs, has a likeness of %.2f to a changed file's name, and costs %.4f s",
      subject:history():sum "failed", name_likeness(subject), costs_of(subject))
  end,
}
