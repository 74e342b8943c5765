local classpath = require "ordo.read.java.classpath"
local core = require "ordo.core.classfile"
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local metrics = require "ordo.data".metrics
local options = require "ordo.util".options
local spelling = require "ordo.read.java.spelling"
local text = require "ordo.util".text

local program = {}

---A compiled Java program and its tests, as `ordo.java.analyse` found them.
---@class ordo.JavaProgram
local Program = { __name = "ordo.JavaProgram" }
Program.__index = Program

---docs/static-analysis.md has the measurements behind this choice.
local DEFAULT_ANALYSIS = "rta"

---@class ordo.JavaUnit
---@field name string
---@field class ordo.ClassfileClass
---@field method ordo.ClassfileMethod

---@class ordo.JavaContents
---@field loaded ordo.Classfiles
---@field origin string
---@field classes ordo.ClassfileClass[]
---@field units ordo.JavaUnit[]
---@field tests string[]

---Kept apart from the objects, whose fields would otherwise be public.
---@type table<ordo.JavaProgram, ordo.JavaContents>
local contents = setmetatable({}, { __mode = "k" })

---@param self ordo.JavaProgram
---@return ordo.JavaContents
local function contents_of(self)
  return contents[self] or fail("expected a Java program (call its methods with a colon)")
end

---@param classes ordo.ClassfileClass[]
---@return ordo.JavaUnit[]
local function units_of(classes)
  local units = {}
  for _, class in ipairs(classes) do
    for _, method in ipairs(class.methods) do
      if method.is_unit then
        local name = spelling.method(class.name, method.name, method.descriptor)
        units[#units + 1] = { name = name, class = class, method = method }
      end
    end
  end
  return units
end

---@param build ordo.JavaBuild
---@return ordo.JavaProgram
function program.load(build)
  local loaded = core.new()
  local main = build.classes or fail("'classes' is missing: give a folder of class files or a jar")
  classpath.load(loaded, "main", main)
  classpath.load(loaded, "test", build.test_classes or {})
  classpath.load(loaded, "library", build.libraries or {})
  loaded:finish()

  local origin, classes = classpath.describe(main), loaded:classes()
  if #classes == 0 then
    fail("%s: found no compiled classes other than tests (expected a jar, or a folder such as "
      .. "target/classes)", origin)
  end
  local tests = lists.map(loaded:tests(), function(test)
    return spelling.method(test.class, test.method)
  end)
  local self = setmetatable({}, Program)
  contents[self] = {
    loaded = loaded, origin = origin, classes = classes, units = units_of(classes), tests = tests,
  }
  return self
end

---The tests in some classes, with no main classes to cover.
---@param test_classes ordo.ClassPath
---@param libraries ordo.ClassPath Where their superclasses may be.
---@return string[]
function program.tests_in(test_classes, libraries)
  local loaded = core.new()
  classpath.load(loaded, "test", test_classes)
  classpath.load(loaded, "library", libraries)
  loaded:finish()
  return lists.map(loaded:tests(),
    function(test) return spelling.method(test.class, test.method) end)
end

---The main classes of a program, or nil for any other value.
---@param value any
---@return ordo.ClassfileClass[]?
function program.classes(value)
  return contents[value] and contents[value].classes
end

---Whether any method has a line table, which statement coverage needs.
---@param self ordo.JavaProgram
---@return boolean
function program.has_lines(self)
  for _, unit in ipairs(contents_of(self).units) do
    if #unit.method.lines > 0 then
      return true
    end
  end
  return false
end

---The tests that JUnit 3, 4 or 5 would find, as `package.Class#method`, by class and then method.
---@return string[]
function Program:tests()
  return lists.copy(contents_of(self).tests)
end

---@class ordo.JavaMethod
---@field name string Such as `p.Calc#add(int,int)`.
---@field class string
---@field path string Its source file, such as `p/Calc.java`.
---@field lines integer[] The lines that hold its code; none without a line table.

---The methods that coverage and metrics describe, in the same order.
---@return ordo.JavaMethod[]
function Program:methods()
  return lists.map(contents_of(self).units, function(unit)
    return {
      name = unit.name, class = spelling.class(unit.class.name),
      path = spelling.path(unit.class), lines = lists.copy(unit.method.lines),
    }
  end)
end

---@param units ordo.JavaUnit[]
---@return string[]
local function method_names(units)
  return lists.map(units, function(unit) return unit.name end)
end

---@param units ordo.JavaUnit[]
---@return string[]
local function statement_names(units)
  local statements = {}
  for _, unit in ipairs(units) do
    for _, line in ipairs(unit.method.lines) do
      statements[#statements + 1] = unit.name .. ":" .. line
    end
  end
  return statements
end

---@class ordo.StaticCoverageOptions
---@field unit? "statement"|"method" By default "statement".
---@field analysis? "rta"|"cha" Rapid type analysis, the default, or class-hierarchy analysis.

---Static coverage: for each test, the methods that it can reach, or all of their statements.
---@param given? ordo.StaticCoverageOptions
---@return ordo.Matrix
function Program:coverage(given)
  local own = contents_of(self)
  given = options.check(given, { unit = { "statement", "method" }, analysis = { "rta", "cha" } })
  local unit, analysis = given.unit or "statement", given.analysis or DEFAULT_ANALYSIS
  if unit == "statement" and not program.has_lines(self) then
    fail("%s: the classes have no line tables, so no statements (compile with javac -g, or ask "
      .. "for coverage by method)", own.origin)
  end
  return matrix.label(own.loaded:coverage(analysis, unit), {
    tests = own.tests, units = (unit == "method" and method_names or statement_names)(own.units),
    unit = unit, analysis = analysis,
  })
end

---For each class of the program and of its tests, the others among them that its class file names.
---@return table<string, string[]>
function Program:class_dependencies()
  local dependencies = {}
  for class, named in pairs(contents_of(self).loaded:dependencies()) do
    dependencies[spelling.class(class)] = lists.map(lists.sorted_keys(named), spelling.class)
  end
  return dependencies
end

---@param level "class"|"method"
---@param row_names string[]
---@param rows { metrics: integer[] }[]
---@return ordo.Metrics
local function tabulate(level, row_names, rows)
  local columns, values = lists.copy(core[level .. "_metrics"]), {}
  for position, column in ipairs(columns) do
    values[column] = lists.map(rows, function(row) return row.metrics[position] end)
  end
  return metrics.new { level = level, names = row_names, columns = columns, values = values }
end

---Code metrics, with a row for each method, or for each class that has code. Tests have none.
---@param level "class"|"method"
---@return ordo.Metrics
function Program:metrics(level)
  local units = contents_of(self).units
  if options.expect(level, { "class", "method" }, "level") == "method" then
    local methods = lists.map(units, function(unit) return unit.method end)
    return tabulate(level, method_names(units), methods)
  end
  local _, classes = lists.groups(units, function(unit) return unit.class end)
  local class_names = lists.map(classes, function(class) return spelling.class(class.name) end)
  return tabulate(level, class_names, classes)
end

---@return string
function Program:__tostring()
  local own = contents_of(self)
  return ("Java program of %s, %s and %s"):format(text.count(#own.classes, "class", "classes"),
    text.count(#own.units, "method"), text.count(#own.tests, "test"))
end

return program
