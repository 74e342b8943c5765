local change = require "ordo.data".change
local classpath = require "ordo.read".classpath
local compare = require "ordo.read".changes
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local program = require "ordo.read".program
local subject = require "ordo.subject.subject"

---Static analysis of compiled Java. It needs no JVM and runs nothing.
---@class ordo.java
local java = {}

local PATH = "string|table"

---@class ordo.JavaBuild
---@field classes ordo.ClassPath The code under test: folders or jars.
---@field test_classes? ordo.ClassPath
---@field libraries? ordo.ClassPath Read only for base classes and annotations.

---Reads a compiled program, to ask for its tests, static coverage and metrics.
---@param build ordo.JavaBuild
---@return ordo.JavaProgram
function java.analyse(build)
  build = options.check(build, { classes = PATH, test_classes = PATH, libraries = PATH })
  return program.load(build)
end

---@param build ordo.JavaProgram|ordo.ClassPath
---@param what string
---@return ordo.ClassfileClass[]
local function main_classes(build, what)
  return program.classes(build)
    or program.classes(program.load { classes = options.expect(build, PATH, what) }) --[[@as table]]
end

---The classes and methods that were changed, added or removed between two builds.
---Moving code, and recompiling it with the same compiler, change nothing. Tests are left out.
---@param old ordo.JavaProgram|ordo.ClassPath A program, or the path of its main classes.
---@param new ordo.JavaProgram|ordo.ClassPath
---@return ordo.SubjectChange change Its places are the lines of the new build's changed methods.
function java.changes(old, new)
  local before, after = main_classes(old, "the old build"), main_classes(new, "the new build")
  return change.new(compare(before, after))
end

---@class ordo.JavaSubjectOptions: ordo.JavaBuild
---@field old_classes? ordo.ClassPath An earlier build, from which the subject gets its change.
---@field analysis? "rta"|"cha"

---A subject for any technique that needs only static coverage, metrics or the change.
---@param given ordo.JavaSubjectOptions
---@return ordo.Subject
function java.subject(given)
  given = options.check(given, {
    classes = PATH, test_classes = PATH, libraries = PATH, old_classes = PATH,
    analysis = { "rta", "cha" },
  })
  local test_classes = given.test_classes
    or fail("'test_classes' is missing: give the folder or jar of the compiled tests")
  local analysed = program.load(given)
  local tests = analysed:tests()
  if #tests == 0 then
    fail("%s: found no JUnit tests (expected a jar, or a folder such as target/test-classes; "
      .. "if the tests inherit from a library, give it too)", classpath.describe(test_classes))
  end
  local units = program.has_lines(analysed) and { "statement", "method" } or { "method" }
  local coverage = lists.map(units, function(unit)
    local cells = analysed:coverage { unit = unit, analysis = given.analysis }
    return { source = "static", unit = unit, matrix = cells }
  end)
  local source_files = {}
  for _, method in ipairs(analysed:methods()) do source_files[method.class] = method.path end
  return subject.new {
    project = files.name(classpath.describe(given.classes)), version = "build",
    tests = tests, coverage = coverage,
    metrics = { class = analysed:metrics "class", method = analysed:metrics "method" },
    change = given.old_classes and java.changes(given.old_classes, analysed),
    class_dependencies = analysed:class_dependencies(),
    facts = { source_files = source_files },
  }
end

return java
