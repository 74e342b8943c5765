-- The JDK's tools and the jars of tests/fixtures/java/pom.xml, for checking static analysis.
local cached = require "support.cached"
local files = require "ordo.util.files"
local host = require "support.host"
local process = require "ordo.util.process"

local jdk = { FIXTURES = "tests/fixtures/java/" }

local QUICK = { "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC" }

-- Declares a group of tests that need a JDK, version 17 or later, and Maven.
function jdk.describe(name, body)
  require "busted".describe(name .. " #tools #needs:javac #needs:mvn", body)
end

-- Runs java, javac, javap, jar or mvn, and returns its output.
function jdk.run(command)
  local outcome = process.run(command,
    { environment = { JAVA_TOOL_OPTIONS = table.concat(QUICK, " ") } })
  assert(outcome.ok, outcome.output .. outcome.errors)
  return outcome.output
end

-- The folder of the fetched jars, which is kept between runs.
function jdk.jars()
  local pom = jdk.FIXTURES .. "pom.xml"
  return cached("jars", files.read(pom), function(folder)
    jdk.run { "mvn", "--batch-mode", "--quiet", "--file", pom,
      "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
      "-DoutputDirectory=" .. folder, "-DmarkersDirectory=" .. folder }
  end)
end

-- Compiles the .java files of a folder into a new one. `flags.javac` picks another compiler.
function jdk.compile(sources, flags)
  local classes = host.folder()
  local command =
    { flags.javac or "javac", "-encoding", "UTF-8", "-d", classes, table.unpack(flags) }
  for _, name in ipairs(files.list(sources)) do
    command[#command + 1] = sources .. "/" .. name
  end
  jdk.run(command)
  return classes
end

-- Compiles the example program, and returns the folders of its main and test classes.
function jdk.compile_shop()
  local main = jdk.compile(jdk.FIXTURES .. "main/shop", { "--release", "17" })
  local libraries = { main }
  for _, name in ipairs(files.list(jdk.jars())) do
    libraries[#libraries + 1] = jdk.jars() .. "/" .. name
  end
  return main, jdk.compile(jdk.FIXTURES .. "test/shop",
    { "--release", "17", "-cp", table.concat(libraries, ":") })
end

return jdk
