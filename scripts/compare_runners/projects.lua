---The projects of the comparison, and the tools that each is run with.

---@class compare.Language
---@field fetch fun(project: compare.Project): string Leaves the project in the working folder.
---@field compile string With a place for one source file.
---@field tools { name: string, command: string, state_of?: string }[] The first is the
---runner's own order.
---@field state string The files in which the tools keep what they know.
---@field failure? string The line of output that shows a failure, if the command goes on after it.

---@class compare.Project
---@field name string
---@field version string
---@field language compare.Language
---@field sources string Where faults are seeded, as git takes paths.
---@field needs? string Packages that its tests import.
---@field one_test? string Run once, so that Maven fetches all that it needs.
---@field arguments? string

local PYTEST_TOOLS = "pytest==9.2.0 coverage==7.18.0 pytest-ranking==0.3.4 pytest-testmon==2.4.2"

---No tool pays for loading another.
---@param cache string
---@param flags string
---@return string
local function pytest(cache, flags)
  return ("../venv/bin/python -m pytest -q -x -o cache_dir=.caches/%s %s $ARGUMENTS")
    :format(cache, flags)
end

local PLAIN = "-p no:pytest_ranking -p no:pytest-testmon"

---@type compare.Language
local python = {
  fetch = function(project)
    return ([[
      test -d ../venv || python3 -m venv ../venv
      ../venv/bin/pip install -q %s %s &&
      ../venv/bin/pip download -q --no-deps --no-binary %s %s==%s &&
      tar xf *.tar.gz --strip-components=1 && rm *.tar.gz]])
      :format(PYTEST_TOOLS, project.needs or "", project.name, project.name, project.version)
  end,
  compile = "../venv/bin/python -m py_compile %s",
  state = ".caches .testmondata* .ordo",
  tools = {
    { name = "default", command = pytest("default", PLAIN) },
    { name = "--ff", command = pytest("default", PLAIN .. " --ff"), state_of = "default" },
    { name = "pytest-ranking", command = pytest("ranking", "-p no:pytest-testmon --rank") },
    { name = "testmon", command = pytest("testmon", "-p no:pytest_ranking --testmon") },
    { name = "ordo run", command = '"$ORDO" run -- ' .. pytest("ordo", PLAIN) },
    {
      name = "ordo run --mix", command = '"$ORDO" run --mix -- ' .. pytest("ordo", PLAIN),
      state_of = "ordo run",
    },
  },
}

local MAVEN = "mvn -B -q -o surefire:test"

---Apache Commons publishes its tests' sources beside the POM. No tool's time includes compiling.
---The tests of look-ups are left out, since some reach other hosts.
---@type compare.Language
local java = {
  fetch = function(project)
    return ([[
      for part in pom jar:sources jar:test-sources; do
        mvn -B -q dependency:copy -DoutputDirectory=. -Dartifact=org.apache.commons:%s:%s:$part
      done
      mv *.pom pom.xml && mkdir -p src/main src/test && echo target > .gitignore &&
      unzip -q *[0-9]-sources.jar -d src/main/java -x 'META-INF/*' &&
      unzip -q *-test-sources.jar -d src/test/java '*.java' -x '*/jmh/*' '*[Ll]ookup*' &&
      unzip -q *-test-sources.jar -d src/test/resources -x '*.java' 'META-INF/*' && rm *.jar &&
      mvn -B -q compiler:compile resources:testResources compiler:testCompile \
        dependency:build-classpath -Dmdep.outputFile=target/classpath &&
      mvn -B -q surefire:test -Dtest=%s]]):format(project.name, project.version, project.one_test)
  end,
  compile = "javac -J-XX:TieredStopAtLevel=1 -g -encoding ISO-8859-1 -d target/classes "
    .. "-cp target/classes:$(cat target/classpath) %s",
  state = ".surefire-* .ordo",
  failure = "<<< %u+!",
  tools = {
    { name = "default", command = MAVEN },
    { name = "failedfirst", command = MAVEN .. " -Dsurefire.runOrder=failedfirst" },
    { name = "balanced", command = MAVEN .. " -Dsurefire.runOrder=balanced" },
    { name = "ordo run", command = '"$ORDO" run -- ' .. MAVEN },
  },
}

---@type compare.Project[]
return {
  {
    name = "more-itertools", version = "10.8.0", language = python, sources = "more_itertools/*.py",
  },
  {
    name = "lark", version = "1.2.2", language = python, sources = "lark/*.py",
    needs = "regex interegular",
  },
  {
    name = "pyparsing", version = "3.2.3", language = python, sources = "pyparsing/*.py",
    needs = "railroad-diagrams jinja2", arguments = "tests/test_unit.py tests/test_simple_unit.py",
  },
  {
    name = "commons-text", version = "1.12.0", language = java, sources = "src/main/*.java",
    one_test = "CaseUtilsTest",
  },
}
