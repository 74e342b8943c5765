---The tests of a suite, put together from every report that names some.
local fail = require "ordo.util".fail
local history = require "ordo.data".history
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local past_of = require "ordo.subject.gather.past"
local respell = require "ordo.subject.gather.respell"
local run = require "ordo.data".run
local say = require "ordo.util".say
local text = require "ordo.util".text

local suite = {}

---@class ordo.GatheredSuite
---@field tests string[] Each once.
---@field by_class boolean Whether its tests are whole classes. A report is "at the suite's level"
---once it names classes if the suite does, and methods otherwise.
---@field basis string What named the first tests, such as "the coverage".
---@field uncovered table<string, true> The tests that the basis lacks.
---@field former table<string, true> Those of them that seem to be gone.
local Suite = {}
Suite.__index = Suite

---@param tests string[]
---@param others string[]
---@return boolean
local function share_tests(tests, others)
  local _, left_over = join.tests(tests, others)
  return #left_over < #others
end

---Whether one list names the classes of the tests in another.
---@param classes string[]
---@param tests string[]
---@return boolean
local function names_classes_of(classes, tests)
  local function has_method(test)
    local _, method = names.split_test(test)
    return method ~= nil
  end
  if lists.find(classes, has_method) then
    return false
  end
  local of_tests = lists.distinct(lists.map(lists.filter(tests, has_method), names.test_class))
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
  self.tests = lists.distinct(self:names_at_level(tests))
  return self
end

---The names as they are, or their classes if the suite's tests are classes.
---@param tests string[]
---@return string[]
function Suite:names_at_level(tests)
  -- A suite that has only classes takes everything else by class too.
  if not self.by_class and self.tests then
    self.by_class = names_classes_of(self.tests, tests)
  end
  if not self.by_class then
    return tests
  end
  local modules = names.python.modules(self.tests or tests)
  return lists.map(tests, function(test) return names.python.test_class(test, modules) end)
end

---The matrix with one row for each different name, at the suite's level.
---@param cells ordo.Matrix
---@return ordo.Matrix
function Suite:at_level(cells)
  local groups, tests = lists.groups(self:names_at_level(cells:tests()), tostring)
  if #tests == cells:size() and not self.by_class then
    return cells
  end
  return matrix.group_tests(cells, groups, tests)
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
        local seconds = results.durations[row]
        run.add(spread, tests[test], results.verdicts[row], seconds and seconds / #groups[class])
      end
    end
  end
  return spread
end

---@param results ordo.Run
---@return table<string, string> traces By name.
local function traces_of(results)
  local traces = {}
  for row, test in ipairs(results.tests) do
    traces[test] = traces[test] or results.traces[row]
  end
  return traces
end

---@param results ordo.Run
---@return ordo.Run
function Suite:run_at_level(results)
  if names_classes_of(results.tests, self.tests) and not self.by_class then
    return spread_over(results, self.tests)
  end
  return {
    tests = self:names_at_level(self:with_methods(results.tests, traces_of(results))),
    verdicts = results.verdicts, durations = results.durations, traces = results.traces,
  }
end

---Adds the tests that another report has and the suite lacks.
---@param tests string[]
---@param origin string Names the report.
---@return table<string, string> added The suite's spelling of each, by the report's.
function Suite:extend(tests, origin)
  tests = lists.distinct(self:names_at_level(tests))
  local matches, left_over = join.tests(self.tests, tests)
  if #left_over == #tests and #tests > 0 then
    fail("%s: no test matches %s: it has names like '%s', and %s '%s' "
      .. "(both must be about the same tests)", origin, self.basis, tests[1], self.basis,
      self.tests[1])
  end
  say.fact(origin, "%d of %d tests are in %s", #tests - #left_over, #tests, self.basis)
  local added, new = {}, lists.pick(tests, left_over)
  local shown = respell.standing_in(respell.display_names(new, self.tests), self.tests, matches)
  if shown[1] then
    say.warning("%s: %s, such as '%s', cannot be joined to a method, and so left out", origin,
      text.count(#shown, "display name"), names.as_line(shown[1]))
  end
  if #new == 0 then
    return added
  end
  local spelt, is_left_out = respell.like(tests, self.tests), lists.set(shown)
  for _, name in ipairs(new) do
    if not is_left_out[name] then
      local test = spelt(name)
      if not self.uncovered[test] then
        self.tests[#self.tests + 1], self.uncovered[test] = test, true
      end
      added[name] = test
    end
  end
  return added
end

---Replaces the suite's tests with a list of those that exist now, as that list spells them.
---@param tests string[]
---@param origin string
function Suite:replace(tests, origin)
  tests = lists.distinct(self:names_at_level(tests))
  local groups, counts = join.suite(tests, self.tests)
  say.fact(origin, "%d of %d tests are in %s, which has %d more that are gone",
    counts.matched, #tests, self.basis, counts.dropped)
  for i, test in ipairs(tests) do
    self.uncovered[test] = #groups[i] == 0 or nil
  end
  self.tests = tests
end

---The suite of all the tests that ever ran, as their runner would take them.
---@param runs ordo.History
---@param by? "method"|"class"
---@param of_pytest? boolean Whether the reports say so. Otherwise each name must show it.
---@return ordo.GatheredSuite
function suite.of_history(runs, by, of_pytest)
  local tests = past_of.tests(runs).tests
  local modules = names.python.modules(tests)
  local spelt = of_pytest and names.python.guess_node_id or names.python.node_id
  return suite.new(lists.map(tests, function(test) return spelt(test, modules) end), by,
    "the reports")
end

---@param tests string[]
---@param traces table<string, string>
---@return string[] tests With each display name replaced by its method, where that is known.
function Suite:with_methods(tests, traces)
  local methods = respell.methods(respell.display_names(tests, self.tests), traces, self.tests)
  if not next(methods) then
    return tests
  end
  return lists.map(tests, function(test) return methods[test] or test end)
end

---The last build in which any test of the suite ran.
---@param self ordo.GatheredSuite
---@param tests string[] The past's tests, at the suite's level.
---@param groups string[][] For each of those, its names in the past.
---@param past ordo.PastTests
---@return integer build 0 if there is none.
local function last_build_of(self, tests, groups, past)
  local last = 0
  for _, matches in ipairs((join.tests(self.tests, tests))) do
    for _, test in ipairs(matches) do
      last = math.max(last, past.last_build[groups[test][1]] or 0)
    end
  end
  return last
end

---Brings earlier runs to the suite's level, and adds their tests unless the suite is complete.
---@param runs ordo.History
---@param complete boolean
---@return ordo.History
function Suite:add_history(runs, complete)
  local past = past_of.tests(runs)
  if not past.tests[1] then
    return runs:before(1)
  end
  local row_of = lists.positions(runs:tests())
  -- If the runs name only classes, each class's results are spread over its tests.
  local spread = not self.by_class and names_classes_of(past.tests, self.tests)
  local groups, tests
  if spread then
    groups, tests = join.tests(lists.map(self.tests, names.test_class), past.tests), self.tests
  else
    local traces = past_of.traces(runs, respell.display_names(past.tests, self.tests))
    groups, tests =
      lists.groups(self:names_at_level(self:with_methods(past.tests, traces)), tostring)
  end
  groups = lists.map(groups, function(group) return lists.pick(past.tests, group) end)

  if complete or spread then
    local ran = lists.filter(lists.range(#tests), function(test) return groups[test][1] end)
    local _, counts = join.suite(self.tests, lists.pick(tests, ran))
    say.fact("reports", "%d of %d tests have results", counts.matched, #self.tests)
  else
    local added = self:extend(tests, "reports")
    for i, test in ipairs(tests) do
      local gone = lists.filter(groups[i], function(name) return past.gone[name] end)
      if added[test] and #gone == #groups[i] then
        self.former[added[test]] = true
      end
    end
  end

  -- The latest reports may be about another suite altogether, so the history ends with the last
  -- run that has any test of this one.
  local last = last_build_of(self, tests, groups, past)
  local rows = lists.map(groups, function(group) return lists.pick(row_of, group) end)
  return history.regroup(runs, rows, lists.copy(tests), spread):before(last + 1)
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
  local renamed = read.run and self:with_methods(tests, traces_of(read.run)) or tests
  if renamed ~= tests then
    cells = matrix.group_tests(cells, lists.groups(renamed, tostring))
  end
  if not self.by_class and names_classes_of(tests, self.tests) then
    fail("%s names test classes, such as '%s', but the suite has test methods; merge those with "
      .. "--by class, or export by method (Major: testOrder=\"sort_methods\")", read.path, tests[1])
  end
  return self:at_level(cells)
end

return suite
