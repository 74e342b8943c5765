---Releases in a Maven repository that publish their tests only as sources, in an archive. The
---program is the release's own jar, so that two releases differ by nothing that Ordo compiled.
local build = require "ordo.collect.java".build
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local folders = require "ordo.collect.folders"
local javac = require "ordo.collect.java".javac
local lists = require "ordo.util".lists
local maven = require "ordo.collect.java".maven
local options = require "ordo.util".options
local released = require "ordo.collect.sources.maven"
local workspace = require "ordo.collect.workspace"

---@class ordo.collect.Request
---@field archive string? [ARTIFACT:]TYPE:CLASSIFIER, in the library's group and version.
---@field test_sources string? The tests' folder in the archive, below its top folder.
---@field encoding string? Of the sources.
---@field without_tests string[]? Versions that have no archive.

local source = {}

source.OPTIONS = {
  archive = "string", test_sources = "string", encoding = "string", without_tests = "table",
}
for key, rule in pairs(released.OPTIONS) do source.OPTIONS[key] = rule end

---@param wanted ordo.collect.Request
---@return string artifact
---@return string kind TYPE:CLASSIFIER
local function archive_of(wanted)
  local artifact, kind = wanted.archive:match "^([^:]+):([^:]+:[^:]+)$"
  if artifact then return artifact, kind end
  if not wanted.archive:find "^[^:]+:[^:]+$" then
    fail("the archive '%s' is not [ARTIFACT:]TYPE:CLASSIFIER, such as zip:src", wanted.archive)
  end
  return wanted.library:match ":(.*)", wanted.archive
end

---@param wanted ordo.collect.Request
function source.check(wanted)
  released.check(wanted)
  wanted.archive = wanted.archive or "zip:src"
  wanted.test_sources = wanted.test_sources or "src/test/java"
  archive_of(wanted)
  for word in wanted.archive:gmatch "[^:]+" do workspace.check_name(word, "part of an archive") end
  for word in wanted.test_sources:gmatch "[^/]+" do workspace.check_name(word, "a folder") end
  workspace.check_name(wanted.encoding, "an encoding")
  for _, version in ipairs(wanted.without_tests or {}) do
    options.expect(version, "string", "a version")
    if version == wanted.old or version == wanted.new and wanted.faults ~= "regression" then
      fail("%s has no tests, so it can only be the new release of a pair with regression faults",
        version)
    end
  end
end

---Copies the tests' sources and resources out of a release's archive.
---@param job ordo.collect.Job
---@param version string
---@param tests string
local function fetch_tests(job, version, tests)
  local artifact, kind = archive_of(job)
  local coordinates = table.concat({ job.library:match "^[^:]*", artifact, version, kind }, ":")
  local fetching <close> = job.workspace:scratch()
  local paths, problem = maven.fetch({ coordinates }, fetching.path, true)
  if not paths then
    local remedy = job.old and version == job.new and (": to measure the old tests alone, add "
      .. "--without-tests %s --faults regression"):format(version)
    return fail("cannot fetch the source archive %s%s\nMaven said: %s", coordinates, remedy or "",
      problem)
  end
  local unpacked <close> = job.workspace:scratch()
  local top = build.unpack_sources(job, paths[1], unpacked.path,
    "delete it, so that Maven fetches it again")
  local sources = top .. "/" .. job.test_sources
  if not files.is_folder(sources) then
    fail("%s has no folder %s: name that of its tests' sources, which starts with one of %s",
      coordinates, job.test_sources, table.concat(files.list(top), ", "))
  end
  folders.copy(sources, tests)
  local resources = sources:gsub("/java/?$", "/resources")
  if resources ~= sources and files.is_folder(resources) then folders.copy(resources, tests) end
end

---@param job ordo.collect.Job
---@param version string
---@param with_tests boolean
---@return ordo.collect.Build
function source.obtain(job, version, with_tests)
  with_tests = with_tests and not lists.set(job.without_tests or {})[version]
  local release = job.library .. ":" .. version
  local function fill(folder)
    local description = released.fill(job, release, folder, false)
    if with_tests then
      fetch_tests(job, version, folder .. "/tests")
      local class_path = { folder .. "/classes", table.unpack(description.test_libraries) }
      javac.compile(job, folder .. "/tests", class_path, "the tests of " .. release)
    end
    return description
  end
  local identity = table.concat({
    release, job.archive, job.test_sources, job.runtime, job.encoding,
  }, " ")
  return build.prepare(job, {
    version = version, identity = identity, name = release, with_tests = with_tests, fill = fill,
  })
end

return source
