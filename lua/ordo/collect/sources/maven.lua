---Releases in a Maven repository that publish their compiled tests.
local build = require "ordo.collect.java".build
local fail = require "ordo.util".fail
local maven = require "ordo.collect.java".maven
local workspace = require "ordo.collect.workspace"

local source = {}

source.OPTIONS = { jdk = "integer" }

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

---@param job ordo.collect.Job
---@param version string
---@param with_tests boolean
---@return ordo.collect.Build
function source.obtain(job, version, with_tests)
  local release = job.library .. ":" .. version
  local function fill(folder)
    local pom, jar, test_jar = table.unpack(fetch(release, folder, with_tests))
    local remedy = "delete it, so that Maven fetches it again"
    build.unpack(job, jar, folder .. "/classes", remedy)
    if with_tests then build.unpack(job, test_jar, folder .. "/tests", remedy) end
    return build.describe(pom, folder)
  end
  return build.prepare(job, {
    version = version, identity = release, name = release, with_tests = with_tests, fill = fill,
  })
end

return source
