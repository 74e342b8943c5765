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

---@type ordo.TechniqueFields
return {
  name = "decay-and-names",
  summary = "decayed failures, plus the likeness of a name to a changed file's, over the cost",
  uses = { "history", "durations", "change" },
  order = function(subject, given)
    local files = lists.map(subject:has "change" and subject:change().classes or {}, function(file)
      return { words = lists.set(names.topic(file)), count = #names.topic(file) }
    end)
    local history, values, costs, alike = subject:history(), {}, {}, {}
    local quick, slow = history:sum("failed", 0.5), history:sum("failed", 0.95)
    local seconds = history:average("seconds", 0.3)
    for test, last in ipairs(subject:known_durations()) do
      seconds[test] = seconds[test] or last
    end
    local known = lists.filter(seconds, tonumber)
    table.sort(known)
    for test, name in ipairs(subject:tests()) do
      local class = names.split_test(name)
      alike[class] = alike[class] or likeness(names.topic(class), files)
      values[test] = 0.5 * quick[test] + 0.05 * slow[test] + 0.001
        + 0.1 * alike[class] * alike[class]
      costs[test] = math.max(seconds[test] or known[#known // 2 + 1] or 1, 0.001)
    end
    return ordo.by_rate(subject, values, costs, { together = given.together, ties = given.ties })
  end,
}
