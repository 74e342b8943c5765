---The tests of a suite, put together from every report that names some.
local fail = require "ordo.util".fail
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local run = require "ordo.data".run
local say = require "ordo.util".say

local suite = {}

---@class ordo.GatheredSuite
---@field tests string[] Each once.
---@field by_class boolean
---@field basis string What named the first tests, such as "the coverage".
---@field uncovered table<string, true> The tests that the basis lacks.
---@field former table<string, true> Those of them that only earlier runs than the last have.
local Suite = {}
Suite.__index = Suite

---@param tests string[]
---@return string[]
local function distinct(tests)
  return (select(2, lists.groups(tests, tostring)))
end

---@param tests string[]
---@param others string[]
---@return boolean
local function share_tests(tests, others)
  return #select(2, join.tests(tests, others)) < #others
end

---Whether one list names the classes of the tests in another.
---@param classes string[]
---@param tests string[]
---@return boolean
local function names_classes_of(classes, tests)
  local function has_method(test) return select(2, names.split_test(test)) end
  if #lists.filter(classes, has_method) > 0 then
    return false
  end
  local of_tests = distinct(lists.map(lists.filter(tests, has_method), names.test_class))
  return share_tests(classes, of_tests)
end

---@param tests string[] Those of the coverage, or of an order.
---@param by? "method"|"class"
---@param basis? string
---@return ordo.GatheredSuite
function suite.new(tests, by, basis)
  local self = setmetatable({
    by_class = by == "class", basis = basis or "the order", uncovered = {}, former = {},
  }, Suite)
  self.tests = distinct(self:names_at_level(tests))
  return self
end

---@param tests string[]
---@return string[]
function Suite:names_at_level(tests)
  -- A suite that has only classes takes everything else by class too.
  self.by_class = self.by_class or self.tests ~= nil and names_classes_of(self.tests, tests)
  return self.by_class and lists.map(tests, names.test_class) or tests
end

---@param cells ordo.Matrix
---@return ordo.Matrix
function Suite:at_level(cells)
  local groups, tests = lists.groups(self:names_at_level(cells:tests()), tostring)
  return #tests == cells:size() and not self.by_class and cells
    or matrix.group_tests(cells, groups, tests)
end

---A run by class gives each test its class's verdict, and an equal part of its time.
---@param results ordo.Run
---@param tests string[]
---@return ordo.Run
local function spread_over(results, tests)
  local groups, classes = lists.groups(tests, names.test_class)
  local spread = run.new()
  for class, rows in ipairs((join.tests(classes, results.tests))) do
    for _, row in ipairs(rows) do
      for _, test in ipairs(groups[class]) do
        run.add(spread, tests[test], results.verdicts[row], results.durations[row] / #groups[class])
      end
    end
  end
  return spread
end

---@param results ordo.Run
---@return ordo.Run
function Suite:run_at_level(results)
  if names_classes_of(results.tests, self.tests) and not self.by_class then
    return spread_over(results, self.tests)
  end
  return {
    tests = self:names_at_level(results.tests), verdicts = results.verdicts,
    durations = results.durations, traces = results.traces,
  }
end

---Spells tests from pytest's XML as node ids, if the suite's own are.
---@param tests string[]
---@param known string[]
---@return string[]
local function spelt_like(tests, known)
  local modules = {}
  for _, test in ipairs(known) do
    local file = test:match "^([^[]-%.py)::"
    if file then
      modules[file:sub(1, -4):gsub("/", ".")] = file
    end
  end
  return next(modules) and lists.map(tests, function(test)
    return names.pytest_test(test, modules)
  end) or tests
end

---Adds the tests that another report has and the suite lacks.
---@param tests string[]
---@param origin string Names the report.
---@return string[] added
function Suite:extend(tests, origin)
  tests = distinct(self:names_at_level(tests))
  local _, left_over = join.tests(self.tests, tests)
  if #left_over == #tests and #tests > 0 then
    fail("%s: no test matches %s: it has names like '%s', and %s '%s' "
      .. "(both must be about the same tests)", origin, self.basis, tests[1], self.basis,
      self.tests[1])
  end
  say.fact(origin, "%d of %d tests are in %s", #tests - #left_over, #tests, self.basis)
  local added = distinct(spelt_like(lists.pick(tests, left_over), self.tests))
  for _, test in ipairs(added) do
    self.tests[#self.tests + 1], self.uncovered[test] = test, true
  end
  return added
end

---Makes a list of the tests that exist now the suite, in its own spelling.
---@param tests string[]
---@param origin string
function Suite:replace(tests, origin)
  tests = distinct(self:names_at_level(tests))
  local groups, counts = join.suite(tests, self.tests)
  say.fact(origin, "%d of %d tests are in %s, which has %d more that are gone",
    counts.matched, #tests, self.basis, counts.dropped)
  for i, test in ipairs(tests) do
    self.uncovered[test] = #groups[i] == 0 or nil
  end
  self.tests = tests
end

---Brings earlier runs to the suite's level, and adds their tests unless the suite is complete.
---@param history ordo.Run[] Oldest first.
---@param complete boolean
---@return ordo.Run[]
function Suite:add_history(history, complete)
  local runs, all = {}, {}
  for i = #history, 1, -1 do
    runs[i] = self:run_at_level(history[i])
    table.move(runs[i].tests, 1, #runs[i].tests, #all + 1, all)
  end
  if #all > 0 and complete then
    local _, counts = join.suite(self.tests, distinct(all))
    say.fact("reports", "%d of %d tests have results", counts.matched, #self.tests)
  elseif #all > 0 then
    local added = self:extend(all, "reports")
    for i, rows in ipairs((join.tests(added, runs[#runs].tests))) do
      self.former[added[i]] = #rows == 0 or nil
    end
  end
  while runs[1] and not share_tests(self.tests, runs[#runs].tests) do
    table.remove(runs)
  end
  return runs
end

---Brings faults to the suite's level. A matrix by class cannot say which method finds a fault.
---@param read ordo.Reading
---@param coverage? ordo.Matrix Names the rows, by position, if they have no names.
---@return ordo.Matrix
function Suite:faults_at_level(read, coverage)
  local cells = read.value
  if not matrix.names(cells) then
    if coverage and coverage:size() ~= cells:size() then
      fail("%s has %d rows without names, but the coverage has %d tests", read.path,
        (cells:size()), (coverage:size()))
    elseif not coverage and self.tests[1]:find "%D" then
      fail("%s: the rows have no names to join by; give them with --tests", read.path)
    end
    cells = matrix.label(cells, { tests = (coverage or cells):tests() })
  end
  local tests = cells:tests()
  if not self.by_class and names_classes_of(tests, self.tests) then
    fail("%s names test classes, such as '%s', but the suite has test methods; merge those with "
      .. "--by class, or export by method (Major: testOrder=\"sort_methods\")", read.path, tests[1])
  end
  return self:at_level(cells)
end

return suite
