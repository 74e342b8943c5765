---The signals that come from the names of the changed files, today and in earlier builds.
local ordo = require "ordo.primitives"
local shares = require "ordo.techniques.soonest.shares"

local add = shares.add

-- A topic that the last build changed counts for so much, and fades by the decay with each build.
local LATELY_WEIGHT, LATELY_DECAY = 0.2, 0.8

---What the changed files point to. Each of the maps of numbers shares at most 1 among its keys.
---@class ordo.ChangedNames
---@field stems table<string, true>
---@field topics table<string, true> Those of the files that are not tests.
---@field words table<string, number> For each class that has the word.
---@field packages table<string, number> For each class in the package.
---@field edited_with table<string, number> By the stem of a test file.
---@field failed_with table<string, number> By test.

---A folder such as src/main/java/p holds the package p, so the leading parts go until one matches.
---@param package string?
---@param classes_in table<string, integer>
---@return string?
local function package_of_tests(package, classes_in)
  while package and not classes_in[package] do
    package = package:match "%.(.*)"
  end
  return package
end

---@param clues ordo.Clues
---@return ordo.ChangedNames
local function changed_names(clues)
  local suite, count = clues.suite, #clues.changed
  local found =
    { stems = {}, topics = {}, words = {}, packages = {}, edited_with = {}, failed_with = {} }
  for _, path in ipairs(clues.changed) do
    local file, record = clues.memory.parsed[path], clues.memory.files[path]
    found.stems[file.stem] = true
    if not file.is_test then
      found.topics[file.topic] = true
    end
    for _, word in ipairs(file.words) do
      if suite.classes_with[word] then
        add(found.words, word, 1 / (count * #file.words * #suite.classes_with[word]))
      end
    end
    local package = package_of_tests(file.package, suite.classes_in)
    if package then
      add(found.packages, package, 1 / (count * suite.classes_in[package]))
    end
    if record then
      for stem, edits in pairs(record.edited) do
        add(found.edited_with, stem, edits / (record.edits * count))
      end
      for test, failures in pairs(record.failed) do
        add(found.failed_with, test, failures / (record.changes + 1))
      end
    end
  end
  return found
end

---Hands a number for each class down to the tests. They share as much as the classes do, up to 1.
---@param suite ordo.ParsedSuite
---@param by_class ordo.Vector
---@return ordo.Vector? shares
local function handed_down(suite, by_class)
  local sum = by_class:sum()
  if sum == 0 then
    return nil
  end
  return shares.exactly(by_class[suite.class_of]:mul_(suite.uniqueness), math.min(sum, 1))
end

---@param suite ordo.ParsedSuite
---@param field "stem"|"topic"|"package"
---@param values table<string, number|true> By that part of a class's name. True stands for 1.
---@return ordo.Vector? shares
local function by_part_of_name(suite, field, values)
  if not next(values) then
    return nil
  end
  local classes = suite.classes
  local by_class = ordo.zeros(#classes)
  for number = 1, #classes do
    local value = values[classes[number][field]]
    if value then
      by_class[number] = value == true and 1 or value
    end
  end
  return handed_down(suite, by_class)
end

---@param suite ordo.ParsedSuite
---@param words table<string, number>
---@return ordo.Vector? shares
local function by_words(suite, words)
  local by_class = ordo.zeros(#suite.classes)
  for changed_word in pairs(words) do
    for _, number in ipairs(suite.classes_with[changed_word]) do
      -- Adding in the order of the class's own words keeps the sum the same on every run.
      local sum = 0
      for _, word in ipairs(suite.classes[number].words) do
        sum = sum + (words[word] or 0)
      end
      by_class[number] = sum
    end
  end
  return handed_down(suite, by_class)
end

---@param clues ordo.Clues
---@return table<string, number> weights By the topics of the suite's classes.
local function topics_changed_lately(clues)
  local builds, changed_in, weights = #clues.subject:history(), clues.memory.topic_changed_in, {}
  for _, class in ipairs(clues.suite.classes) do
    local build = changed_in[class.topic]
    if build then
      weights[class.topic] = LATELY_WEIGHT * shares.power(LATELY_DECAY, builds - build)
    end
  end
  return weights
end

---@param signals ordo.Signals
---@param clues ordo.Clues
return function(signals, clues)
  local suite, changed = clues.suite, changed_names(clues)
  signals.edited = by_part_of_name(suite, "stem", changed.stems)
  signals.named = by_part_of_name(suite, "topic", changed.topics)
  signals.package = by_part_of_name(suite, "package", changed.packages)
  signals.edited_with = by_part_of_name(suite, "stem", changed.edited_with)
  signals.named_lately = by_part_of_name(suite, "topic", topics_changed_lately(clues))
  signals.words = by_words(suite, changed.words)
  if next(changed.failed_with) then
    signals.failed_with = shares.at_most(ordo.vector(ordo.lists.map(suite.tests, function(test)
      return changed.failed_with[test] or 0.0
    end)))
  end
end
