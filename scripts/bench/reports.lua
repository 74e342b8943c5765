---Writes large synthetic reports, laid out as PIT, coverage.py and Surefire lay out theirs.
local ordo = require "ordo"

---Each writes about so many bytes.
---@type table<string, fun(file: file*, bytes: integer)>
local reports = {}

local JAVA_TESTS, PYTHON_TESTS, PER_CLASS = 10000, 50000, 25

---@param number integer
---@return string
local function class_of(number)
  return ("org.example.part%d.Widget%d"):format(number // 1000, number // PER_CLASS)
end

---@param number integer
---@return string
local function pit_test(number)
  local class = class_of(number) .. "Test"
  return ("%s.[engine:junit-jupiter]/[class:%s]/[method:checksCase%d()]")
    :format(class, class, number)
end

---Draws up to `most` names, in order, from a stretch of the list.
---@param rng ordo.Rng
---@param names string[]
---@param most integer
---@return string[]
local function some_of(rng, names, most)
  local drawn, at = {}, rng:integer(1, #names - 8 * most)
  for i = 1, rng:integer(1, most) do
    at = at + rng:integer(1, 8)
    drawn[i] = names[at]
  end
  return drawn
end

---@param file file*
---@param bytes integer
---@param write_one fun(number: integer)
local function fill(file, bytes, write_one)
  local number = 0
  while file:seek() < bytes do
    for _ = 1, 20 do
      number = number + 1
      write_one(number)
    end
  end
end

local MUTATION = "<mutation detected='true' status='KILLED' numberOfTestsRun='3'><sourceFile>"
  .. "Widget.java</sourceFile><mutatedClass>%s</mutatedClass><mutatedMethod>work%d</mutatedMethod>"
  .. "<methodDescription>(Ljava/lang/String;I)Z</methodDescription><lineNumber>%d</lineNumber>"
  .. "<mutator>org.pitest.mutationtest.engine.gregor.mutators.NegateConditionalsMutator</mutator>"
  .. "<indexes><index>%d</index></indexes><blocks><block>2</block></blocks>%s"
  .. "<description>negated conditional</description></mutation>\n"

---@param killers fun(rng: ordo.Rng, tests: string[]): string
---@return fun(file: file*, bytes: integer)
local function mutations(killers)
  return function(file, bytes)
    local rng, tests = ordo.rng(1), ordo.lists.map(ordo.lists.range(JAVA_TESTS), pit_test)
    file:write '<?xml version="1.0" encoding="UTF-8"?>\n<mutations partial="false">\n'
    fill(file, bytes, function(number)
      file:write(MUTATION:format(class_of(number // 4), number // 8, number % 400, number % 8,
        killers(rng, tests)))
    end)
    file:write "</mutations>\n"
  end
end

reports.first_killers = mutations(function(rng, tests)
  return "<killingTest>" .. tests[rng:integer(1, #tests)] .. "</killingTest>"
end)

reports.all_killers = mutations(function(rng, tests)
  return ("<killingTests>%s</killingTests><succeedingTests>%s</succeedingTests>"):format(
    table.concat(some_of(rng, tests, 80), "|"), table.concat(some_of(rng, tests, 40), "|"))
end)

function reports.blocks(file, bytes)
  local rng, tests = ordo.rng(1), ordo.lists.map(ordo.lists.range(JAVA_TESTS), pit_test)
  file:write '<?xml version="1.0" encoding="UTF-8"?>\n<coverage>\n'
  fill(file, bytes, function(number)
    file:write(("<block classname='%s' method='work%d(I)Z' number='%d'><tests>\n<test name='")
      :format(class_of(number // 4), number // 8, number % 8),
      table.concat(some_of(rng, tests, 200), "'/>\n<test name='"), "'/>\n</tests>\n</block>\n")
  end)
  file:write "</coverage>\n"
end

function reports.contexts(file, bytes)
  local rng = ordo.rng(1)
  local tests = ordo.lists.map(ordo.lists.range(PYTHON_TESTS), function(number)
    return ('"tests/part%d/test_widget%d.py::test_case%d|run"')
      :format(number // 1000, number // PER_CLASS, number)
  end)
  file:write '{"meta": {"format": 3, "show_contexts": true}, "files": {"empty.py": {}'
  fill(file, bytes, function(number)
    local lines = {}
    for line = 1, 100 do
      lines[line] = ('"%d": [%s]'):format(line, table.concat(some_of(rng, tests, 200), ", "))
    end
    -- Format 3 says everything again under its function, and under its class.
    local contexts = ('"executed_lines": [%s], "contexts": {%s}')
      :format(table.concat(ordo.lists.range(100), ", "), table.concat(lines, ", "))
    file:write(', "src/widget', number, '.py": {', contexts, ', "functions": {"work": {', contexts,
      '}}, "classes": {"": {', contexts, "}}}")
  end)
  file:write "}}\n"
end

function reports.cases(file, bytes)
  local rng = ordo.rng(1)
  file:write '<?xml version="1.0" encoding="UTF-8"?>\n<testsuite name="all">\n'
  fill(file, bytes, function(number)
    file:write(('  <testcase name="checksCase%d" classname="%sTest" time="%.3f"'):format(number,
      class_of(number), rng:float()), rng:float() > 0.005 and "/>\n"
      or '>\n    <failure message="wrong">java.lang.AssertionError</failure>\n  </testcase>\n')
  end)
  file:write "</testsuite>\n"
end

return reports
