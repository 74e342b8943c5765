---Fetching through Maven, so that the user's settings, mirrors and local repository apply.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local jdk = require "ordo.collect.java.jdk"
local lists = require "ordo.util".lists
local process = require "ordo.util".process

local maven = {}

local LIST_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:list"
local POM_GOAL = "org.apache.maven.plugins:maven-help-plugin:3.5.1:effective-pom"
local COLOUR = "\27%[[%d;]*m"

---@class ordo.collect.Dependency
---@field path string
---@field scope string

---@param arguments string[]
---@param job ordo.collect.Job? Whose JDK is to run Maven.
---@param folder string?
---@return string? problem Maven's first error, and what follows it.
local function run(arguments, job, folder)
  if not process.find "mvn" then
    fail("Maven is not on the PATH: install it (on Debian, maven); it fetches releases and tools")
  end
  -- Maven gets only one of the flags in jdk.lua. Choosing a garbage collector here would clash with
  -- a choice in the project's .mvn/jvm.config.
  local environment = { MAVEN_OPTS = os.getenv "MAVEN_OPTS" or "-XX:TieredStopAtLevel=1" }
  if job then environment.JAVA_HOME = jdk.home(job.test_jdk) end
  local outcome = process.run({ "mvn", "--batch-mode", "--quiet", table.unpack(arguments) }, {
    folder = folder, environment = environment, tick = job and function() job.progress:tick() end,
  })
  if outcome.ok then return nil end
  local said = (outcome.output .. outcome.errors):gsub(COLOUR, "")
  return said:match "ERROR[^ ]* (.*)" or said
end

---@param pom string
---@param arguments string[] Goals that only read the POM.
---@return string? problem Maven's first error.
local function ask(pom, arguments)
  local problem = run { "--non-recursive", "--file", pom, table.unpack(arguments) }
  return problem and (problem:match "^(.-)\n" or problem)
end

---@param listing string
---@param ... string More arguments.
---@return string[] arguments
local function list_into(listing, ...)
  return { LIST_GOAL, "-DoutputAbsoluteArtifactFilename", "-DoutputFile=" .. listing, ... }
end

---@param listing string
---@return ordo.collect.Dependency[]
local function listed(listing)
  local dependencies = {}
  for line in io.lines(listing) do
    local entry = line:gsub(COLOUR, ""):gsub(" %-%- module .*", "")
    local scope, path = entry:gsub(" %(optional%)", ""):match ":(%l+):(/.*)$"
    if path then table.insert(dependencies, { path = path, scope = scope }) end
  end
  return dependencies
end

---@param folder string
---@return string ...
local function pom_into(folder)
  return POM_GOAL, "-Doutput=" .. folder .. "/effective-pom.xml"
end

---Fetches the dependencies of a POM.
---@param pom string Its path.
---@param folder string For Maven to work in.
---@param with_pom boolean? Whether to write effective-pom.xml there too.
---@return ordo.collect.Dependency[]? dependencies
---@return string? problem Maven's first error.
function maven.dependencies(pom, folder, with_pom)
  local listing = folder .. "/dependencies.txt"
  local problem = ask(pom, with_pom and list_into(listing, pom_into(folder)) or list_into(listing))
  if problem then return nil, problem end
  return listed(listing)
end

---Compiles a project and its tests, after the modules that it needs, and writes effective-pom.xml.
---@param job ordo.collect.Job
---@param root string The folder of the project, or of the one that it is a module of.
---@param module string Its path from there.
---@param folder string For Maven's reports.
---@return ordo.collect.Dependency[]? dependencies Another module is its folder of classes.
---@return string? problem
function maven.compile(job, root, module, folder)
  local listing = folder .. "/dependencies.txt"
  -- Each module writes the listing in turn, and the one that needs all the others is the last.
  local problem = run({
    "--projects", module, "--also-make", "test-compile", table.unpack(list_into(listing)),
  }, job, root) or ask(("%s/%s/pom.xml"):format(root, module), { pom_into(folder) })
  if problem then return nil, problem end
  return listed(listing)
end

---@param coordinates string GROUP:ARTIFACT:VERSION[:TYPE[:CLASSIFIER]]
---@param alone boolean
---@return string xml
local function declare(coordinates, alone)
  local xml, next_part = "", coordinates:gmatch "[^:]+"
  for _, element in ipairs { "groupId", "artifactId", "version", "type", "classifier" } do
    local part = next_part()
    if part then xml = ("%s<%s>%s</%s>"):format(xml, element, part, element) end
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
  return lists.map(dependencies, function(dependency) return dependency.path end)
end

return maven
