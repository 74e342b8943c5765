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
---@return string checksum Of every file of the build, and where its libraries are.
local function content_checksum(paths)
  local sums = { table.concat(paths.libraries, ":") }
  local described = { paths.pom or paths.archive }
  for _, list in ipairs { paths.classes, paths.tests, paths.libraries, described } do
    for _, path in ipairs(list) do
      for _, below in ipairs(files.is_folder(path) and folders.files(path) or { "" }) do
        local file <close> = files.open(below == "" and path or path .. "/" .. below, "rb")
        sums[#sums + 1] = below .. bytes.checksum(file:read "a")
      end
    end
  end
  return bytes.checksum(table.concat(sums))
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
  local checksum = content_checksum(paths)
  return build.prepare(job, {
    version = checksum:sub(1, 8), with_tests = true, fill = fill,
    identity = paths.archive and checksum .. " " .. job.runtime or checksum,
    name = paths.archive or table.concat(paths.classes, ":"),
  })
end

return source
