---One version of a program, released or local, with its classes and its tests in folders.
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local maven = require "ordo.collect.maven"
local process = require "ordo.util".process
local tools = require "ordo.collect.tools"

---@class ordo.collect.Build
---@field place string Its folder of steps in the workspace.
---@field version string
---@field identity string Changes when its content does.
---@field classes string
---@field tests string
---@field libraries string[] What its classes need.
---@field test_libraries string[] What they and the tests need.
---@field excluded string[] Tests that it does not run itself.

local build = {}

---Relative paths of the files below `folder`, sorted.
---@param folder string
---@return string[]
function build.files(folder)
  local found = {}
  local function visit(prefix)
    for _, name in ipairs(files.list(folder .. "/" .. prefix)) do
      if files.is_folder(folder .. "/" .. prefix .. name) then
        visit(prefix .. name .. "/")
      else
        found[#found + 1] = prefix .. name
      end
    end
  end
  visit ""
  table.sort(found)
  return found
end

---The classes in a folder, sorted, less descriptors and those for other Java versions.
---@param folder string
---@return string[]
function build.class_names(folder)
  local names = {}
  for _, path in ipairs(build.files(folder)) do
    local stem = path:match "^([^-%c]*)%.class$"
    names[#names + 1] = stem and stem:gsub("/", ".")
  end
  return names
end

---@param from string
---@param to string Made if need be.
function build.copy_folder(from, to)
  files.make_folder(to)
  local outcome = process.run { "cp", "-RL", "--no-preserve=mode", from .. "/.", to }
  if not outcome.ok then fail("cannot copy %s: %s", from, outcome.errors) end
end

---@param job ordo.collect.Job
---@param jar string
---@param folder string
---@param remedy string
local function unpack_jar(job, jar, folder, remedy)
  files.make_folder(folder)
  local outcome = tools.attempt(job, "runner", { "ordo.Unpack", jar, folder })
  if not outcome.ok then
    fail("%s is damaged (%s): %s", jar, outcome.errors:match "([^\n]*)\n?$", remedy)
  end
end

---@param release string GROUP:ARTIFACT:VERSION
---@param folder string
---@param with_tests boolean
---@return string[] paths Of its POM, its jar and its test jar.
local function fetch(release, folder, with_tests)
  local artifacts = { release .. ":pom", release .. ":jar" }
  artifacts[3] = with_tests and release .. ":jar:tests" or nil
  local paths, problem = maven.fetch(artifacts, folder, true)
  if paths then return paths end
  ---@cast problem string
  if problem:find "artifact %S*:jar:tests:" and not problem:find "following artifacts" then
    fail("%s has no test jar: build it from source, then use --classes and --test-classes\n"
      .. "Maven said: %s", release, problem)
  end
  return fail("cannot fetch %s: check its spelling and Maven's settings\nMaven said: %s",
    release, problem)
end

---@param pom string
---@param folder string
---@return table description The fields of a build that its POM gives.
local function describe(pom, folder)
  local dependencies, problem = maven.dependencies(pom, folder)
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
    excluded = maven.excluded_tests(files.read(pom)),
  }
end

---@param job ordo.collect.Job
---@param project string
---@param version string
---@param identity string
---@param fill fun(folder: string): table Makes "classes" and "tests", and returns a description.
---@param with_tests boolean
---@return ordo.collect.Build
local function prepare(job, project, version, identity, fill, with_tests)
  local place = project .. "/" .. version
  local result, folder = job.workspace:step(place .. "/files", identity, fill, function(earlier)
    return tools.all_present(earlier.test_libraries) and not (with_tests and earlier.lacks_tests)
  end)
  result.place, result.version, result.identity = place, version, identity
  result.classes, result.tests = folder .. "/classes", folder .. "/tests"
  return result
end

---@param job ordo.collect.Job
---@param library string GROUP:ARTIFACT
---@param version string
---@param with_tests boolean Fixed faults need no test jar of the old release.
---@return ordo.collect.Build
function build.released(job, library, version, with_tests)
  local release = library .. ":" .. version
  return prepare(job, library:match ":(.*)", version, release, function(folder)
    local pom, jar, test_jar = table.unpack(fetch(release, folder, with_tests))
    local remedy = "delete it, so that Maven fetches it again"
    unpack_jar(job, jar, folder .. "/classes", remedy)
    if with_tests then unpack_jar(job, test_jar, folder .. "/tests", remedy) end
    local description = describe(pom, folder)
    description.lacks_tests = not with_tests
    return description
  end, with_tests)
end

---Where a local build's parts are. Each is a list of folders and jars.
---@class ordo.collect.Paths
---@field classes string[]
---@field tests string[]
---@field libraries string[] Unless there is a POM to name them.
---@field pom string?

---@param paths ordo.collect.Paths
---@return string checksum Of every file of the build, and where its libraries are.
local function content_checksum(paths)
  local sums = { table.concat(paths.libraries, ":") }
  for _, list in ipairs { paths.classes, paths.tests, paths.libraries, { paths.pom } } do
    for _, path in ipairs(list) do
      for _, below in ipairs(files.is_folder(path) and build.files(path) or { "" }) do
        local file <close> = files.open(below == "" and path or path .. "/" .. below, "rb")
        sums[#sums + 1] = below .. bytes.checksum(file:read "a")
      end
    end
  end
  return bytes.checksum(table.concat(sums))
end

---A copy of a local build, so that neither its tests nor a rebuild can disturb the measuring.
---@param job ordo.collect.Job
---@param project string
---@param paths ordo.collect.Paths
---@return ordo.collect.Build build Its version is the start of its checksum.
function build.copied(job, project, paths)
  local checksum = content_checksum(paths)
  return prepare(job, project, checksum:sub(1, 8), checksum, function(folder)
    for _, part in ipairs { "classes", "tests" } do
      -- The first of a class path's entries wins, so it is copied last.
      for position = #paths[part], 1, -1 do
        local path = paths[part][position]
        if files.is_folder(path) then
          build.copy_folder(path, folder .. "/" .. part)
        else
          unpack_jar(job, path, folder .. "/" .. part, "build it again")
        end
      end
    end
    return paths.pom and describe(paths.pom, folder)
      or { libraries = paths.libraries, test_libraries = paths.libraries, excluded = {} }
  end, true)
end

return build
