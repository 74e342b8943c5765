local core = require "ordo.core.techniques"
local inputs = require "ordo.order".inputs
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local promise = require "ordo.techniques.support.promise"

local DEFAULTS = { rarity = 2, names = 3, breadth = 0.25, spread = 0, risk = 1 }

-- What a unit counts for, by how near it is to the change.
local IN_CHANGED_METHOD, IN_CHANGED_CLASS, ELSEWHERE = 1, 1 / 16, 1 / 4096

---The changed classes, and those around the changed methods and lines.
---@param change ordo.SubjectChange
---@return table<string, true>
local function touched_classes(change)
  local classes = lists.set(change.classes or {})
  for _, method in ipairs(change.methods or {}) do
    classes[names.split_unit(method)] = true
  end
  for _, place in ipairs(change.places or {}) do
    classes[place.path] = true
  end
  return classes
end

---@param units ordo.Matrix
---@param change ordo.SubjectChange
---@return number[]
local function nearness(units, change)
  local joined = join.units(units, {
    classes = touched_classes(change), methods = lists.set(change.methods or {}),
    places = change.places,
  })
  local values = {}
  for unit, in_class in ipairs(joined.class) do
    values[unit] = joined.method[unit] and IN_CHANGED_METHOD or in_class and IN_CHANGED_CLASS
      or ELSEWHERE
  end
  return values
end

---Joining a release's worth of changes takes longer than the ordering, so it is done once.
---@type fun(subject: ordo.Subject): fun(units: ordo.Matrix): number[]
local nearness_in = inputs.remembered(function(subject)
  return inputs.remembered(function(units) return nearness(units, subject:change()) end)
end)

---What a class, a file and their tests have in common: Calc, CalcTest and test_calc.py give "calc".
---@param class string
---@return string
local function topic(class)
  local owner = class:match "^(.-)::" or class
  local name = names.is_path(owner) and owner:match "([^/.]*)[^/]*$"
    or names.simple_class(names.outer_class(owner))
  return (name:lower():gsub("^test_?", ""):gsub("_?tests?$", ""))
end

---For each test, the nearest that it comes to the change. Coverage can miss constructors, constants
---and code that throws, so a test class named after a changed class counts as reaching that class.
---@param subject ordo.Subject
---@param coverage ordo.Matrix
---@return number[]
local function reach(subject, coverage)
  local changed = lists.sorted_keys(touched_classes(subject:change()))
  local changed_topics = lists.set(lists.map(changed, topic))
  local nearest = core.row_maxima(coverage, nearness_in(subject)(coverage))
  local groups, classes = lists.groups(subject:tests(), names.test_class)
  for number, class in ipairs(classes) do
    local least = changed_topics[topic(class)] and IN_CHANGED_CLASS or ELSEWHERE
    for _, test in ipairs(groups[number]) do
      nearest[test] = math.max(nearest[test], least)
    end
  end
  return nearest
end

---@type ordo.TechniqueFields
return {
  name = "ordo-change",
  summary = "tests that reach the change go first, led by those that take rare paths through it",
  needs = { "coverage", "change" },
  options = promise.OPTIONS,
  order = function(subject, given)
    local settings = promise.settings(given, DEFAULTS)
    local scores = promise.scores(subject, given, settings, nearness_in(subject))
    local by_promise = promise.spread(subject, scores, settings.spread, given.ties)
    local coverage = inputs.coverage(subject, given)
    return core.rank(coverage, reach(subject, coverage), by_promise)
  end,
}
