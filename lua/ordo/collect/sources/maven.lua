---Releases in a Maven repository that publish their compiled tests.
local build = require "ordo.collect.java".build
local fail = require "ordo.util".fail
local maven = require "ordo.collect.java".maven
local workspace = require "ordo.collect.workspace"

local source = {}

---@class ordo.collect.Request
---@field pool_candidates integer? How many mutants to try, at most, for the pool.

source.OPTIONS = {
  jdk = "integer", project = "string", mutants = "integer", pool_candidates = "integer",
}

---@param wanted ordo.collect.Request
function source.check(wanted)
  local group, artifact = wanted.library:match "^([^:]*):([^:]*)$"
  if not group then fail("'%s' is not GROUP:ARTIFACT", wanted.library) end
  workspace.check_name(group, "a Maven group")
  workspace.check_name(artifact, "a Maven artifact")
  workspace.check_name(wanted.old, "a version")
  workspace.check_name(wanted.new, "a version")
  wanted.language, wanted.project = "java", wanted.project or artifact
end

---@param release string GROUP:ARTIFACT:VERSION
---@param folder string
---@param with_tests boolean
---@return string[] paths Of its POM, its jar and its test jar.
local function fetch(release, folder, with_tests)
  local artifacts = { release .. ":pom", release .. ":jar" }
  if with_tests then table.insert(artifacts, release .. ":jar:tests") end
  local paths, problem = maven.fetch(artifacts, folder, true)
  if paths then return paths end
  ---@cast problem string
  if problem:find "artifact %S*:jar:tests:" and not problem:find "following artifacts" then
    fail("%s has no test jar: build it from source, then use --classes and --test-classes, or "
      .. "name its source archive with --archive\nMaven said: %s", release, problem)
  end
  return fail("cannot fetch %s: check its spelling and Maven's settings\nMaven said: %s",
    release, problem)
end

---Unpacks a release's jar and perhaps its test jar, and describes it.
---@param job ordo.collect.Job
---@param release string GROUP:ARTIFACT:VERSION
---@param folder string
---@param with_tests boolean
---@return table description
function source.fill(job, release, folder, with_tests)
  local pom, jar, test_jar = table.unpack(fetch(release, folder, with_tests))
  local remedy = "delete it, so that Maven fetches it again"
  build.unpack(job, jar, folder .. "/classes", remedy)
  if with_tests then build.unpack(job, test_jar, folder .. "/tests", remedy) end
  return build.describe(pom, folder)
end

---@param job ordo.collect.Job
---@param version string
---@param with_tests boolean
---@return ordo.collect.Build
function source.obtain(job, version, with_tests)
  local release = job.library .. ":" .. version
  local function fill(folder) return source.fill(job, release, folder, with_tests) end
  return build.prepare(job, {
    version = version, identity = release, name = release, with_tests = with_tests, fill = fill,
  })
end

return source
