---One version of a program, released or local, with its classes and its tests in folders.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local folders = require "ordo.collect.folders"
local java = require "ordo.subject".java
local maven = require "ordo.collect.java.maven"
local surefire = require "ordo.collect.java.surefire"
local tools = require "ordo.collect.java.tools"

---@class ordo.collect.Build
---@field classes string
---@field tests string
---@field libraries string[] What its classes need.
---@field test_libraries string[] What they and the tests need.
---@field surefire ordo.collect.Selection[]? The tests that its POM runs.
---@field lacks_tests boolean

local build = {}

---The classes in a folder, sorted, less descriptors and those for other Java versions.
---@param folder string
---@return string[]
function build.class_names(folder)
  local names = {}
  for _, path in ipairs(folders.files(folder)) do
    local stem = path:match "^([^-%c]*)%.class$"
    names[#names + 1] = stem and stem:gsub("/", ".")
  end
  return names
end

---@param job ordo.collect.Job
---@param jar string
---@param folder string
---@param remedy string
function build.unpack(job, jar, folder, remedy)
  files.make_folder(folder)
  local outcome = tools.attempt(job, "runner", { "ordo.Unpack", jar, folder })
  if not outcome.ok then
    fail("%s is damaged (%s): %s", jar, outcome.errors:match "([^\n]*)\n?$", remedy)
  end
end

---@param pom string
---@param folder string
---@return table description The fields of a build that its POM gives.
function build.describe(pom, folder)
  local dependencies, problem = maven.dependencies(pom, folder, true)
  if not dependencies then
    return fail("cannot fetch what %s depends on\nMaven said: %s", pom, problem)
  end
  local libraries, test_libraries = {}, {}
  for _, dependency in ipairs(dependencies) do
    if not dependency.path:find "%.pom$" then
      test_libraries[#test_libraries + 1] = dependency.path
      libraries[#libraries + 1] = dependency.scope ~= "test" and dependency.path or nil
    end
  end
  return {
    libraries = libraries,
    test_libraries = test_libraries,
    surefire = surefire.selections(files.read(folder .. "/effective-pom.xml"), (files.split(pom))),
  }
end

---@param classes string
---@return boolean
local function has_line_tables(classes)
  for _, method in ipairs(java.analyse { classes = classes }:methods()) do
    if #method.lines > 0 then return true end
  end
  return false
end

---@class ordo.collect.BuildPlan
---@field version string
---@field identity string
---@field name string For messages.
---@field with_tests boolean
---@field fill fun(folder: string): table Makes "classes" and "tests", and returns a description.

---Makes a build in the workspace, unless it is there.
---@param job ordo.collect.Job
---@param plan ordo.collect.BuildPlan
---@return ordo.collect.Build
function build.prepare(job, plan)
  local place = job.project .. "/" .. plan.version
  local function fill(folder)
    local description = plan.fill(folder)
    description.lacks_tests = not plan.with_tests
    return description
  end
  local function usable(earlier)
    local lacks_tests = plan.with_tests and earlier.lacks_tests
    return tools.all_present(earlier.test_libraries) and not lacks_tests
  end
  local result, folder = job.workspace:step(place .. "/files", plan.identity, fill, usable)
  result.place, result.version, result.identity = place, plan.version, plan.identity
  result.classes, result.tests = folder .. "/classes", folder .. "/tests"
  if not has_line_tables(result.classes) then
    fail("the classes of %s have no line tables: compile them with javac -g "
      .. "(in Maven, -Dmaven.compiler.debug=true) and measure that build", plan.name)
  end
  return result
end

return build
