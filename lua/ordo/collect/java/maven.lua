---Fetching through Maven, so that the user's settings, mirrors and local repository apply.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local jdk = require "ordo.collect.java.jdk"
local process = require "ordo.util".process

local maven = {}

local LIST_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:list"
local POM_GOAL = "org.apache.maven.plugins:maven-help-plugin:3.5.1:effective-pom"

---@class ordo.collect.Dependency
---@field path string
---@field scope string

---Fetches the dependencies of a POM.
---@param pom string Its path.
---@param folder string For Maven to work in.
---@param with_pom boolean? Whether to write effective-pom.xml there too.
---@return ordo.collect.Dependency[]? dependencies
---@return string? problem Maven's first error.
function maven.dependencies(pom, folder, with_pom)
  if not process.find "mvn" then
    fail("Maven is not on the PATH: install it (on Debian, maven); it fetches releases and tools")
  end
  local listing = folder .. "/dependencies.txt"
  local command = {
    "mvn", "--batch-mode", "--quiet", "--non-recursive", "--file", pom, LIST_GOAL,
    "-DoutputAbsoluteArtifactFilename", "-DoutputFile=" .. listing,
  }
  if with_pom then
    table.insert(command, POM_GOAL)
    table.insert(command, "-Doutput=" .. folder .. "/effective-pom.xml")
  end
  local flags = os.getenv "MAVEN_OPTS" or table.concat(jdk.QUICK, " ")
  local outcome = process.run(command, { environment = { MAVEN_OPTS = flags } })
  if not outcome.ok then
    return nil, outcome.output:match "ERROR[^ ]* (.-)\n" or outcome.output .. outcome.errors
  end
  local dependencies = {}
  for line in io.lines(listing) do
    local entry = line:gsub("\27%[[%d;]*m", ""):gsub(" %-%- module .*", "")
    local scope, path = entry:gsub(" %(optional%)", ""):match ":(%l+):(/.*)$"
    dependencies[#dependencies + 1] = path and { path = path, scope = scope }
  end
  return dependencies
end

---@param coordinates string GROUP:ARTIFACT:VERSION[:TYPE[:CLASSIFIER]]
---@param alone boolean
---@return string xml
local function declare(coordinates, alone)
  local xml, next_part = "", coordinates:gmatch "[^:]+"
  for _, element in ipairs { "groupId", "artifactId", "version", "type", "classifier" } do
    local part = next_part()
    xml = part and ("%s<%s>%s</%s>"):format(xml, element, part, element) or xml
  end
  local exclusions = "<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId>"
    .. "</exclusion></exclusions>"
  return "<dependency>" .. xml .. (alone and exclusions or "") .. "</dependency>"
end

---Fetches artifacts, and unless they are wanted `alone`, all that they need.
---@param artifacts string[] Each GROUP:ARTIFACT:VERSION[:TYPE[:CLASSIFIER]].
---@param folder string For Maven to work in.
---@param alone boolean
---@return string[]? paths
---@return string? problem
function maven.fetch(artifacts, folder, alone)
  local pom = { "<project><modelVersion>4.0.0</modelVersion><groupId>ordo</groupId>",
    "<artifactId>fetch</artifactId><version>1</version><dependencies>" }
  for _, artifact in ipairs(artifacts) do pom[#pom + 1] = declare(artifact, alone) end
  files.write(folder .. "/pom.xml", table.concat(pom, "\n") .. "</dependencies></project>\n")
  local dependencies, problem = maven.dependencies(folder .. "/pom.xml", folder)
  if not dependencies then return nil, problem end
  local paths = {}
  for position, dependency in ipairs(dependencies) do paths[position] = dependency.path end
  return paths
end

return maven
