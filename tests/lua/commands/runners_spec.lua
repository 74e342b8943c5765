-- From real tools' reports through `ordo prioritize` to a run in that order.
local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local places = require "ordo.util.places"
local process = require "ordo.util.process"
local projects = require "support.projects"

local function matches_in(text, pattern)
  local found = {}
  for match in text:gmatch(pattern) do
    -- The cases of a parameterized test follow each other.
    found[#found + 1] = match ~= found[#found] and match or nil
  end
  return found
end

-- A copy of a project, and functions that run programs and Ordo in it.
local function project(name)
  local folder = host.folder() .. "/" .. name
  assert(process.run { "cp", "-r", "tests/fixtures/projects/" .. name, folder }.ok)
  local environment = {
    MAVEN_OPTS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC", PYTEST_ADDOPTS = "-p no:randomly",
  }
  local function run(...)
    local outcome = process.run({ ... }, { folder = folder, environment = environment })
    assert(outcome.ok, outcome.output .. outcome.errors)
    return outcome.output
  end
  local function prioritize(file, ...)
    local outcome = host.run({ "prioritize", ... }, { folder = folder })
    assert(outcome.ok, outcome.errors)
    files.write(folder .. "/" .. file, outcome.output)
    return matches_in(outcome.output, "[^\n]+")
  end
  return folder, run, prioritize
end

describe("an order made from reports #tools #unsanitized", function()
  it("runs under pytest, from pytest-cov and ruff #needs:venv", function()
    local folder, run, prioritize = project "python"
    local python = projects.python()
    run(python, "-m", "pytest", "--cov=.", "--cov-context=test", "--junitxml=junit.xml")
    run(python, "-m", "coverage", "json", "--show-contexts", "--omit=tests/*")
    run(python, "-m", "ruff", "check", "--exit-zero", "--select=F", "--output-format=sarif",
      "--output-file=ruff.sarif")

    local function run_in_order()
      local output = run(places.executable(), "run", "--order", "order.txt", "--mix", "--", python,
        "-m", "pytest", "-v")
      return matches_in(output, "\n(tests/[^\n]-) PASSED")
    end
    local order = prioritize("order.txt", "--coverage", "coverage.json", "--reports", "junit.xml",
      "--warnings", "ruff.sarif", "--technique", "qtep")
    assert.same(lists.map({
      "test_nothing", "test_clean", "TestTotal::test_bulk", "test_ships[a|b, c]",
      "TestTotal::test_one", "test_ships[caf\\xe9]", "test_ships[x::y]]",
    }, function(name) return "tests/test_shop.py::" .. name end), order)
    assert.same(order, run_in_order())

    files.write(folder .. "/tests/test_zebra.py", "def test_new():\n    pass\n")
    files.write(folder .. "/order.txt", "tests/test_shop.py::TestTotal\ntests/test_shop.py\n")
    assert.same({ "test_new", "test_one", "test_bulk", "test_nothing" },
      { table.unpack(matches_in(table.concat(run_in_order(), "\n"), "::(test_%a+)"), 1, 4) })
  end)

  it("runs under JUnit 5, from the class files and SpotBugs #needs:mvn", function()
    local _, run, prioritize = project "maven-junit5"
    run("mvn", "-q", "-B", "test-compile", "spotbugs:spotbugs", "-Dspotbugs.fork=false")
    local order = prioritize("order.txt", "--classes", "target/classes", "--test-classes",
      "target/test-classes", "--technique", "qtep", "--warnings", "target/spotbugsXml.xml",
      "--set", "inspection=BF", "--together", "class")
    assert.same({ 4, "shop.LabelTest#clean" }, { #order, order[1] })
    assert.same(order, matches_in(run(places.executable(), "run", "--order", "order.txt", "--",
      "mvn", "-q", "-B", "surefire:test"), "RAN (%S+)"))
  end)

  it("runs under JUnit 4, from the class files #needs:mvn", function()
    local _, run, prioritize = project "maven-junit4"
    local before = run("mvn", "-q", "-B", "test", "-Dsurefire.runOrder=alphabetical")

    local order = prioritize("order.txt", "--classes", "target/classes",
      "--test-classes", "target/test-classes", "--technique", "total")
    assert.same({ "shop.RefillTest#topUp", "shop.RefillTest#boxes", "shop.EmptyTest#none" }, order)
    assert.same(lists.pick(order, { 3, 2, 1 }), matches_in(before, "RAN (%S+)"))
    assert.same(order, matches_in(run(places.executable(), "run", "--order", "order.txt", "--",
      "mvn", "-q", "-B", "surefire:test"), "RAN (%S+)"))
  end)

  it("runs a C suite, from gcov and lcov #needs:lcov", function()
    local folder, run, prioritize = project "c"
    run("gcc", "--coverage", "-c", "cart.c")
    run("gcc", "-c", "check.c")
    run("gcc", "--coverage", "-o", "check", "check.o", "cart.o")
    local records = lists.map({ "one", "ships", "bulk" }, function(test)
      run("lcov", "--quiet", "--directory", ".", "--zerocounters")
      run(folder .. "/check", test)
      return run("lcov", "--quiet", "--directory", ".", "--capture", "--test-name", test)
    end)
    files.write(folder .. "/all.info", table.concat(records))
    assert.equal(2, select(2, ordo.read(folder .. "/all.info"):merge { units = "method" }:size()))

    local order = prioritize("order.txt", "--coverage", "all.info", "--technique", "additional")
    assert.same({ "bulk", "ships", "one" }, order)
    assert.same(order, matches_in(run("xargs", "-a", "order.txt", "-n1", "./check"), "RAN (%S+)"))
  end)
end)
