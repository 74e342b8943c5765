---One version of a program, released or local, with its classes and its tests in folders.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local folders = require "ordo.collect.folders"
local java = require "ordo.subject".java
local lists = require "ordo.util".lists
local maven = require "ordo.collect.java.maven"
local process = require "ordo.util".process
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

---The classes in a folder, sorted. A path with a hyphen is left out: it is a module's descriptor,
---or a class for another Java version under META-INF.
---@param folder string
---@return string[]
function build.class_names(folder)
  local names = {}
  for _, path in ipairs(folders.files(folder)) do
    local stem = path:match "^([^-%c]*)%.class$"
    if stem then table.insert(names, (stem:gsub("/", "."))) end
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

---@param job ordo.collect.Job
---@param archive string A zip or tar file.
---@param folder string
---@param remedy string
---@return string top The one folder that it holds, or else `folder`.
function build.unpack_sources(job, archive, folder, remedy)
  if archive:lower():find "%.zip$" or archive:lower():find "%.jar$" then
    build.unpack(job, archive, folder, remedy)
  else
    local outcome = process.run { "tar", "--no-same-owner", "-xf", archive, "-C", folder }
    if not outcome.ok then
      fail("%s is damaged (%s): %s", archive, outcome.errors:match "[^\n]*", remedy)
    end
  end
  local names = files.list(folder)
  local only = #names == 1 and folder .. "/" .. names[1]
  return only and files.is_folder(only) and only or folder
end

---@param pom string
---@param folder string Holds its effective-pom.xml.
---@param dependencies ordo.collect.Dependency[]
---@return table description The fields of a build that its POM gives.
local function description_of(pom, folder, dependencies)
  local libraries, test_libraries = {}, {}
  for _, dependency in ipairs(dependencies) do
    if not dependency.path:find "%.pom$" then
      test_libraries[#test_libraries + 1] = dependency.path
      if dependency.scope ~= "test" then table.insert(libraries, dependency.path) end
    end
  end
  return {
    libraries = libraries,
    test_libraries = test_libraries,
    surefire = surefire.selections(files.read(folder .. "/effective-pom.xml"), files.parent(pom)),
  }
end

---@param pom string
---@param folder string
---@return table description
function build.describe(pom, folder)
  local dependencies, problem = maven.dependencies(pom, folder, true)
  return dependencies and description_of(pom, folder, dependencies)
    or fail("cannot fetch what %s depends on\nMaven said: %s", pom, problem)
end

---@param checkout string
---@param project string A folder in it.
---@return string root The highest folder on the way there that has a POM.
local function highest_project(checkout, project)
  local root = checkout
  for name in project:sub(#checkout + 1):gmatch "[^/]+" do
    if files.is_file(root .. "/pom.xml") then break end
    root = root .. "/" .. name
  end
  return root
end

---Copies out those libraries that are other modules of the checkout, which is deleted afterwards.
---@param dependencies ordo.collect.Dependency[] The paths of those become relative to `folder`.
---@param checkout string
---@param folder string
local function keep_sibling_modules(dependencies, checkout, folder)
  for position, dependency in ipairs(dependencies) do
    if dependency.path:sub(1, #checkout + 1) == checkout .. "/" then
      local built = dependency.path
      dependency.path = ("libraries/%d/"):format(position)
      files.make_folder(folder .. "/" .. dependency.path)
      if files.is_folder(built) then
        folders.copy(built, folder .. "/" .. dependency.path)
      elseif files.is_file(built) then
        dependency.path = dependency.path .. files.name(built)
        files.write(folder .. "/" .. dependency.path, files.read(built))
      end
    end
  end
end

---Compiles a Maven project where it is. The other modules that it needs become its libraries.
---@param job ordo.collect.Job
---@param name string For messages.
---@param checkout string A scratch copy of the sources.
---@param project string A folder in it.
---@param folder string Receives the classes, the tests and those modules.
---@return table description
function build.compile(job, name, checkout, project, folder)
  local root = highest_project(checkout, project)
  local module = root == project and "." or project:sub(#root + 2)
  local dependencies, problem = maven.compile(job, root, module, folder)
  if problem and problem:find "Could not find the selected project" then
    dependencies, problem = maven.compile(job, project, ".", folder)
  end
  if not dependencies then
    return fail("cannot compile %s\nMaven said: %s", name, tostring(problem):sub(1, 2000))
  end
  for part, compiled in pairs { classes = "/target/classes", tests = "/target/test-classes" } do
    if not files.is_folder(project .. compiled) then
      fail("%s has no classes or no tests: of a project with modules, name a module's folder", name)
    end
    folders.copy(project .. compiled, folder .. "/" .. part)
  end
  keep_sibling_modules(dependencies, checkout, folder)
  return description_of(project .. "/pom.xml", folder, dependencies)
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
---@field fill fun(folder: string): table Makes "classes" and "tests", and returns a description,
---in which a library's path may be relative to that folder.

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
  local function located(libraries)
    return lists.map(libraries, function(path)
      return path:find "^/" and path or ("%s/%s/files/%s"):format(job.workspace.folder, place, path)
    end)
  end
  local function usable(earlier)
    local lacks_tests = plan.with_tests and earlier.lacks_tests
    return tools.all_present(located(earlier.test_libraries)) and not lacks_tests
  end
  local result, folder = job.workspace:step(place .. "/files", plan.identity, fill, usable)
  result.place, result.version, result.identity = place, plan.version, plan.identity
  result.classes, result.tests = folder .. "/classes", folder .. "/tests"
  result.libraries = located(result.libraries)
  result.test_libraries = located(result.test_libraries)
  if not has_line_tables(result.classes) then
    fail("the classes of %s have no line tables: compile them with javac -g "
      .. "(in Maven, -Dmaven.compiler.debug=true) and measure that build", plan.name)
  end
  return result
end

return build
