---Java programs on this machine: built by the user, or as the source archive of a Maven project.
local build = require "ordo.collect.java".build
local bytes = require "ordo.core.bytes"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local folders = require "ordo.collect.folders"

local source = {}

---@param wanted ordo.collect.Request
function source.check(wanted)
  wanted.language = "java"
end

---Where a local build's parts are. Each is a list of folders and jars.
---@class ordo.collect.Paths
---@field classes string[]
---@field tests string[]
---@field libraries string[] Unless there is a POM to name them.
---@field pom string?
---@field archive string? Sources to build, in place of all the rest.

---@param paths ordo.collect.Paths
---@return string checksum Of all that decides what the tests are and do, besides the program.
local function tests_checksum(paths)
  return bytes.checksum(table.concat(paths.libraries, ":") .. folders.checksum(paths.libraries)
    .. folders.checksum(paths.tests) .. folders.checksum { paths.pom or paths.archive })
end

---@param job ordo.collect.Job
---@param archive string
---@param folder string
---@return table description
local function compile(job, archive, folder)
  local scratch <close> = job.workspace:scratch()
  local project = build.unpack_sources(job, archive, scratch.path, "download it again")
  if not files.is_file(project .. "/pom.xml") then
    fail("%s holds no pom.xml: build it, then use --classes and --test-classes", archive)
  end
  return build.compile(job, archive, project, project, folder)
end

---A copy of the build, so that neither its tests nor a rebuild can disturb the measuring.
---@param job ordo.collect.Job
---@param paths ordo.collect.Paths
---@return ordo.collect.Build build Its version is the start of its checksum.
function source.obtain(job, paths)
  local function fill(folder)
    if paths.archive then return compile(job, paths.archive, folder) end
    for _, part in ipairs { "classes", "tests" } do
      -- The first of a class path's entries wins, so it is copied last.
      for position = #paths[part], 1, -1 do
        local path = paths[part][position]
        if files.is_folder(path) then
          folders.copy(path, folder .. "/" .. part)
        else
          build.unpack(job, path, folder .. "/" .. part, "build it again")
        end
      end
    end
    if paths.pom then return build.describe(paths.pom, folder) end
    return { libraries = paths.libraries, test_libraries = paths.libraries }
  end
  local of_tests = tests_checksum(paths)
  local checksum = bytes.checksum(of_tests .. folders.checksum(paths.classes))
  local built = build.prepare(job, {
    version = checksum:sub(1, 8), with_tests = true, fill = fill,
    identity = paths.archive and checksum .. " " .. job.runtime or checksum,
    name = paths.archive or table.concat(paths.classes, ":"),
  })
  built.tests_identity = of_tests
  return built
end

return source
