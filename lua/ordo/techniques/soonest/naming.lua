---What the names of tests, classes and files say.
local add = require "ordo.techniques.soonest.shares".add
local ordo = require "ordo.primitives"

local lists, names = ordo.lists, ordo.names

local naming = {}

-- These end the names of test classes, as in ParserIntegrationTest, and are no part of the topic.
local KINDS_OF_TEST = lists.set { "case", "it", "unit", "integration", "suite" }

---The name of a class or a file, taken apart.
---@class ordo.ParsedName
---@field stem string Without its package, folders or extension.
---@field topic string What it is about: the same for RowParser, RowParserTest and row_parser.py.
---@field words string[] Those of the stem, in the singular.
---@field public package string Or its folder, with dots for slashes.
---@field is_test boolean

---@param name string
---@return ordo.ParsedName
local function parse(name)
  local stem, words = names.stem(name), names.topic(name)
  local last_of_topic = #words
  while last_of_topic > 1 and KINDS_OF_TEST[words[last_of_topic]] do
    last_of_topic = last_of_topic - 1
  end
  local owner = name:match "^(.-)::" or name
  return {
    stem = stem,
    topic = table.concat(words, "", 1, last_of_topic),
    words = lists.map(words, function(word) return word:match "^(...+)s$" or word end),
    package = ((owner:match "^(.*)/" or owner:match "^(.*)%." or ""):gsub("/", ".")),
    is_test = stem:lower():find "test" ~= nil and #words < #names.words(stem),
  }
end

---A table that takes a name apart when it is first looked up.
---@return table<string, ordo.ParsedName>
function naming.parser()
  return setmetatable({}, {
    __index = function(parsed, name)
      parsed[name] = parse(name)
      return parsed[name]
    end,
  })
end

---The names of a suite's tests, taken apart.
---@class ordo.ParsedSuite
---@field tests string[]
---@field classes ordo.ParsedName[]
---@field class_of ordo.Vector By test, its place in `classes`.
---@field uniqueness ordo.Vector By test, 1 over the number of tests with its method's name. Copies
---of a test, and the cases of a parameterized one, so count as one test.
---@field classes_in table<string, integer> How many classes each package has.
---@field classes_with table<string, integer[]> The classes that have each word.

---Numbers each test's class and its method's name.
---@param tests string[]
---@return string[] classes
---@return integer[] class_of
---@return integer[] method_of
local function split_tests(tests)
  local classes, class_number, class_of, first_with_method, method_of = {}, {}, {}, {}, {}
  local last_without_case = nil
  for test = 1, #tests do
    local name = tests[test]
    local bracket = name:find("[", 1, true)
    local without_case = bracket and name:sub(1, bracket - 1) or name
    -- The cases of one test stand together, and need to be split only once.
    if without_case == last_without_case then
      class_of[test], method_of[test] = class_of[test - 1], method_of[test - 1]
    else
      local class, method = names.split_test(without_case)
      if method then
        first_with_method[method] = first_with_method[method] or test
      else
        class = name
      end
      if not class_number[class] then
        table.insert(classes, class)
        class_number[class] = #classes
      end
      class_of[test], method_of[test] = class_number[class], first_with_method[method] or test
      last_without_case = method and without_case
    end
  end
  return classes, class_of, method_of
end

---@param tests string[]
---@param parsed table<string, ordo.ParsedName> From `naming.parser`.
---@return ordo.ParsedSuite
function naming.suite(tests, parsed)
  local class_names, class_of, method_of = split_tests(tests)
  local classes, classes_in, classes_with = {}, {}, {}
  for number, name in ipairs(class_names) do
    local class = parsed[name]
    classes[number] = class
    add(classes_in, class.package, 1)
    for _, word in ipairs(class.words) do
      classes_with[word] = classes_with[word] or {}
      table.insert(classes_with[word], number)
    end
  end
  local methods = ordo.vector(method_of)
  local namesakes = ordo.zeros(#tests):index_add_(methods, 1)[methods]
  return {
    tests = tests, classes = classes, class_of = ordo.vector(class_of),
    uniqueness = ordo.ones(#tests) / namesakes, classes_in = classes_in,
    classes_with = classes_with,
  }
end

return naming
