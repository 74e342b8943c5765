---`ordo` and `ordo-change`. A test that exposes a real fault tends to take a path through some
---method that few other tests take, and to have been written for one situation rather than copied
---into every test class.
local ordo = require "ordo.primitives"

local lists, names = ordo.lists, ordo.names

---@class ordo.RarePathSettings
---@field rarity number Exponent of the number of tests that take a path.
---@field names number Exponent of the number of tests that share a method name.
---@field breadth number Exponent of the position under additional.
---@field spread number Exponent of the position within the test's class.
---@field risk number The most fault-prone code counts 1 + risk times.

-- scripts/fitting/rare_paths.lua chooses these.
local PLAIN = { rarity = 2, names = 3, breadth = 0.25, spread = 0.5, risk = 1 }
local WITH_CHANGE = { rarity = 2, names = 3, breadth = 0.25, spread = 0, risk = 1 }
local OPTIONS = {
  rarity = "number", names = "number", breadth = "number", spread = "number", risk = "number",
  scores = "table",
}

-- What a path through the whole of a method counts for, beside one that leaves nearly all out.
local WHOLE_PATH = 0.05

-- What a unit counts for, by how near it is to the change.
local IN_CHANGED_METHOD, IN_CHANGED_CLASS, ELSEWHERE = 1, 1 / 16, 1 / 4096

---@param given table
---@param defaults ordo.RarePathSettings
---@return ordo.RarePathSettings
local function settings_of(given, defaults)
  local settings = {}
  for _, name in ipairs(lists.sorted_keys(defaults)) do
    local value = given[name] or defaults[name]
    if not (value >= 0 and value <= 8 and value * 4 % 1 == 0) then
      ordo.fail("%s must be a multiple of 0.25 from 0 to 8, found %s", name, value)
    end
    settings[name] = value
  end
  return settings
end

---Square roots and products round alike on every machine, and `^` does not.
---@param bases ordo.Vector
---@param exponent number A multiple of 0.25.
---@return ordo.Vector
local function power(bases, exponent)
  local result, fourth_roots = ordo.ones(#bases), bases:sqrt():sqrt()
  for _ = 1, exponent // 1 do
    result:mul_(bases)
  end
  for _ = 1, exponent % 1 * 4 do
    result:mul_(fourth_roots)
  end
  return result
end

---For each test, 1 plus the worth of its rare and partial paths as a multiple of the mean test's.
---@param paths ordo.Paths
---@param weights ordo.Vector Of the methods.
---@param rarity number
---@return ordo.Vector
local function novelty(paths, weights, rarity)
  local takers = ordo.ones((paths.matrix:size())) * paths.matrix
  local left_out = -ordo.vector(paths.share) + 1 + WHOLE_PATH
  local sums = paths.matrix * (weights[paths.owner] * left_out / power(takers:clamp(1), rarity))
  local has_paths = sums:gt(0)
  return ordo.where(has_paths, sums / (sums:sum() / has_paths:sum()) + 1, 1)
end

---@param subject ordo.Subject
---@return { class: string[], namesakes: ordo.Vector } by_test Its class, and how many tests have
---its method's name, such as testEquals.
local function naming(subject)
  local classes, methods, counts = {}, {}, {}
  for test, name in ipairs(subject:tests()) do
    local class, method = names.split_test(name)
    classes[test], methods[test] = class, method or name
    counts[method or name] = (counts[method or name] or 0) + 1
  end
  return { class = classes, namesakes = ordo.vector(lists.pick(counts, methods)) }
end

---How much each unit matters.
---@alias ordo.Relevance fun(subject: ordo.Subject, units: ordo.Matrix): ordo.Vector

---@param subject ordo.Subject
---@param given table
---@param coverage ordo.Matrix
---@param settings ordo.RarePathSettings
---@param relevance? ordo.Relevance All units matter equally by default.
---@return ordo.Vector? novelty By test. Nil if the coverage tells no paths apart.
local function novelty_of(subject, given, coverage, settings, relevance)
  local paths = subject:paths(coverage)
  if not paths then
    return nil
  end
  local proneness = ordo.vector(subject:proneness(paths.owners, { scores = given.scores }))
  local weights = proneness * settings.risk + 1
  if relevance then
    weights:mul_(subject:remember(relevance, paths.owners))
  end
  return novelty(paths, weights, settings.rarity)
end

---Orders by falling score. Each is then divided by a power of its position within its test class:
---when a class's best tests pass, its others probably will too.
---@param subject ordo.Subject
---@param given table
---@param coverage ordo.Matrix
---@param settings ordo.RarePathSettings
---@param relevance? ordo.Relevance
---@return ordo.Order
local function by_rare_paths(subject, given, coverage, settings, relevance)
  local novel = novelty_of(subject, given, coverage, settings, relevance)

  -- Where no paths can be told apart, additional is all that coverage has to say.
  local breadth = novel and settings.breadth or 1
  local weights = relevance and subject:remember(relevance, coverage)
  local additional = ordo.additional(coverage, { weights = weights, ties = given.ties })
  local named = subject:remember(naming)
  local scores = (novel or ordo.ones(#additional))
    / (power(additional:positions(), breadth) * power(named.namesakes, settings.names))

  local by_score = ordo.rank(subject, scores, given.ties)
  local seen, within_class = {}, lists.range(#scores)
  for _, test in ipairs(by_score:list()) do
    local class = named.class[test]
    seen[class] = (seen[class] or 0) + 1
    within_class[test] = seen[class]
  end
  return ordo.rank(subject, scores / power(ordo.vector(within_class), settings.spread), by_score)
end

---@type ordo.Relevance
local function nearness(subject, units)
  local change = subject:change()
  local in_class, in_method = units:within {
    classes = subject:changed_classes(), methods = change.methods, places = change.places,
  }
  return ordo.where(in_method, IN_CHANGED_METHOD, ordo.where(in_class, IN_CHANGED_CLASS, ELSEWHERE))
end

---What a class, a file and their tests have in common: Calc, CalcTest and test_calc.py give "calc".
---@param class string
---@return string
local function tested_name(class)
  return (names.stem(class):lower():gsub("^test_?", ""):gsub("_?tests?$", ""))
end

---For each test, the nearest that it comes to the change. Coverage can miss constructors, constants
---and code that throws, so a test class named after a changed class counts as reaching that class.
---@param subject ordo.Subject
---@param coverage ordo.Matrix
---@return number[]
local function reach(subject, coverage)
  local changed_names = lists.set(lists.map(subject:changed_classes(), tested_name))
  local nearest = coverage:row_maxima(subject:remember(nearness, coverage))
  local groups, classes = lists.groups(subject:remember(naming).class, tostring)
  for number, class in ipairs(classes) do
    local least = changed_names[tested_name(class)] and IN_CHANGED_CLASS or ELSEWHERE
    for _, test in ipairs(groups[number]) do
      nearest[test] = math.max(nearest[test], least)
    end
  end
  return nearest
end

local REACHES = {
  [IN_CHANGED_METHOD] = "runs a changed method",
  [IN_CHANGED_CLASS] = "runs a changed class, or is named after one",
  [ELSEWHERE] = "does not reach the change",
}

---@param subject ordo.Subject
---@param coverage ordo.Matrix
---@param novel? ordo.Vector
---@return string[] reasons
local function reasons_of(subject, coverage, novel)
  local reasons = ordo.reasons.coverage(coverage)
  for test, namesakes in ipairs(subject:remember(naming).namesakes) do
    if novel and novel[test] > 1 then
      reasons[test] = ("%s, on paths %.3g times as rare as the mean test's")
        :format(reasons[test], novel[test] - 1)
    end
    if namesakes > 1 then
      reasons[test] = ("%s, and is one of %d tests of its name"):format(reasons[test], namesakes)
    end
  end
  return reasons
end

---@type ordo.TechniqueFields[]
return {
  {
    name = "ordo",
    summary = "tests that take rare paths through methods go first, spread over the test classes",
    needs = { "coverage" },
    options = OPTIONS,
    order = function(subject, given, coverage)
      return by_rare_paths(subject, given, coverage, settings_of(given, PLAIN))
    end,
    explain = function(subject, given, coverage)
      local novel = novelty_of(subject, given, coverage, settings_of(given, PLAIN))
      return reasons_of(subject, coverage, novel)
    end,
  },
  {
    name = "ordo-change",
    summary = "tests that reach the change go first, led by those that take rare paths through it",
    needs = { "coverage", "change" },
    options = OPTIONS,
    order = function(subject, given, coverage)
      local within = by_rare_paths(subject, given, coverage, settings_of(given, WITH_CHANGE),
        nearness)
      return ordo.rank(subject, subject:remember(reach, coverage), within)
    end,
    explain = function(subject, given, coverage)
      local novel = novelty_of(subject, given, coverage, settings_of(given, WITH_CHANGE), nearness)
      local reaches = lists.map(reach(subject, coverage), function(near) return REACHES[near] end)
      return ordo.reasons.format("%s; %s", reaches, reasons_of(subject, coverage, novel))
    end,
  },
}
