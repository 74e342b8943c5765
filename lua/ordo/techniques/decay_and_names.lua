---The strongest simple peer of `soonest` on histories of builds.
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
    best = shared > 0 and math.max(best, shared / (#words + file.count - shared)) or best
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
---@return number[] costs A moving average of each test's time, or the median if it never ran.
local function costs_of(subject)
  local seconds = subject:history():average("seconds", 0.3)
  for test, last in ipairs(subject:known_durations()) do
    seconds[test] = seconds[test] or last
  end
  local known = lists.filter(seconds, tonumber)
  table.sort(known)
  local median = known[#known // 2 + 1] or 1
  return lists.map(seconds, function(each) return math.max(each or median, 0.001) end)
end

---@type ordo.TechniqueFields
return {
  name = "decay-and-names",
  summary = "decayed failures, plus the likeness of a name to a changed file's, over the cost",
  uses = { "history", "durations", "change" },
  order = function(subject, given)
    local history, values = subject:history(), {}
    local quick, slow = history:sum("failed", 0.5), history:sum("failed", 0.95)
    for test, alike in ipairs(name_likeness(subject)) do
      values[test] = 0.5 * quick[test] + 0.05 * slow[test] + 0.001 + 0.1 * alike * alike
    end
    return ordo.by_rate(subject, values, costs_of(subject),
      { together = given.together, ties = given.ties })
  end,
  explain = function(subject)
    return ordo.reasons.format(
      "failed in %d of its runs, has a likeness of %.2f to a changed file's name, and costs %.4f s",
      subject:history():sum "failed", name_likeness(subject), costs_of(subject))
  end,
}
