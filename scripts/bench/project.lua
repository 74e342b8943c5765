---Writes the files of a synthetic Python project, as its tools would leave them. Every source file
---has the same base name, and so has every test file, which is the hardest case for joins.
local lfs = require "lfs"
local ordo = require "ordo"

---@class bench.ProjectSize
---@field tests integer Test functions, each with one case.
---@field cases integer Of one more function.
---@field units integer Lines.
---@field files integer Source files, and as many test files.
---@field runs integer
---@field faults integer

local LINES_PER_FUNCTION, FUNCTIONS_PER_TEST, TRIGGERS_PER_FAULT, FAILURE_RATE = 5, 8, 3, 0.005

---@class bench.Project
---@field size bench.ProjectSize
---@field rng ordo.Rng
---@field tests { package: integer, name: string, id: string }[]
---@field functions_per_file integer

---@param number integer
---@return string
local function source_path(number)
  return ("src/part%d/__init__.py"):format(number)
end

---@param size bench.ProjectSize
---@return table[]
local function list_tests(size)
  local tests = {}
  for number = 1, size.tests + size.cases do
    local test = { package = 1, name = ("test_many[%d]"):format(number) }
    if number <= size.tests then
      test = { package = (number - 1) * size.files // size.tests + 1, name = "test_" .. number }
    end
    test.id = ("tests/part%d/test_api.py::%s"):format(test.package, test.name)
    tests[number] = test
  end
  return tests
end

---Each test runs the first few lines of some functions. The first test runs every line.
---@param project bench.Project
---@return string[][] contexts By line of the whole program.
local function draw_contexts(project)
  local functions, contexts = project.size.files * project.functions_per_file, {}
  for line = 1, functions * LINES_PER_FUNCTION do
    contexts[line] = { ('"%s|run"'):format(project.tests[1].id) }
  end
  for number = 2, #project.tests do
    local context = ('"%s|run"'):format(project.tests[number].id)
    for _ = 1, FUNCTIONS_PER_TEST do
      local start = (project.rng:integer(1, functions) - 1) * LINES_PER_FUNCTION
      for line = start + 1, start + project.rng:integer(1, LINES_PER_FUNCTION) do
        table.insert(contexts[line], context)
      end
    end
  end
  return contexts
end

---@type table<string, fun(project: bench.Project, file: file*)>
local writers = {}

writers["coverage.json"] = function(project, file)
  local contexts, length = draw_contexts(project), project.functions_per_file * LINES_PER_FUNCTION
  local numbers = ordo.lists.range(length)
  file:write '{"meta": {"format": 3, "show_contexts": true}, "files": {'
  for number = 1, project.size.files do
    local lines, functions = {}, {}
    for line = 1, length do
      local tests = table.concat(contexts[(number - 1) * length + line], ", ")
      lines[line] = ('"%d": [%s]'):format(line, tests)
    end
    for first = 1, length, LINES_PER_FUNCTION do
      local executed = table.concat(numbers, ", ", first, first + LINES_PER_FUNCTION - 1)
      functions[#functions + 1] = ('"f%d": {"executed_lines": [%s]}'):format(first, executed)
    end
    file:write(number > 1 and ", " or "", ('"%s": {"contexts": {%s}, "functions": {%s}}'):format(
      source_path(number), table.concat(lines, ", "), table.concat(functions, ", ")))
  end
  file:write "}}\n"
end

writers["tests.txt"] = function(project, file)
  for _, test in ipairs(project.tests) do
    file:write(test.id, "\n")
  end
end

writers["faults.csv"] = function(project, file)
  file:write "test,fault\n"
  for fault = 1, project.size.faults do
    for _ = 1, TRIGGERS_PER_FAULT do
      file:write(project.tests[project.rng:integer(1, #project.tests)].id, ",fault", fault, "\n")
    end
  end
end

writers["change.diff"] = function(project, file)
  for number = 1, project.size.files, 10 do
    local path = source_path(number)
    file:write(("--- a/%s\n+++ b/%s\n@@ -2 +2 @@\n-old\n+new\n"):format(path, path))
  end
end

writers["metrics.csv"] = function(project, file)
  file:write "file,lines,branches,calls\n"
  for number = 1, project.size.files do
    local lines = project.rng:integer(1, 500)
    file:write(("%s,%d,%d,%d\n"):format(source_path(number), lines, project.rng:integer(1, lines),
      project.rng:integer(1, lines)))
  end
end

writers["history/runs.csv"] = function(project, file)
  file:write "build,test,seconds,failed\n"
  for run = 1, project.size.runs do
    for number, test in ipairs(project.tests) do
      local failed = project.rng:float() < FAILURE_RATE
      file:write(run, ",", test.id, ",", number % 50 / 100, failed and ",1\n" or ",0\n")
    end
  end
end

---@param project bench.Project
---@param file file*
local function write_report(project, file)
  file:write '<testsuites><testsuite name="pytest">\n'
  for number, test in ipairs(project.tests) do
    local failed = project.rng:float() < FAILURE_RATE
    file:write('<testcase classname="tests.part', test.package, '.test_api" name="', test.name,
      '" time="', number % 50 / 100, failed and '"><failure/></testcase>\n' or '"/>\n')
  end
  file:write "</testsuite></testsuites>\n"
end

---@param folder string Must not exist yet.
---@param size bench.ProjectSize
return function(folder, size)
  local project = {
    size = size, rng = ordo.rng(1), tests = list_tests(size),
    functions_per_file = size.units // size.files // LINES_PER_FUNCTION,
  }
  local function write(name, writer)
    local file <close> = assert(io.open(folder .. "/" .. name, "w"))
    writer(project, file)
  end
  assert(lfs.mkdir(folder) and lfs.mkdir(folder .. "/reports") and lfs.mkdir(folder .. "/history"))
  for _, name in ipairs(ordo.lists.sorted_keys(writers)) do
    write(name, writers[name])
  end
  for run = 1, size.runs do
    write(("reports/%d.xml"):format(run), write_report)
  end
end
