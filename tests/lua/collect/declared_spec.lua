-- Declared faults in Java. Each build is tests/fixtures/collect/bug/fixed with some words replaced.
local columns = require "support.columns"
local files = require "ordo.util.files"
local folders = require "ordo.collect.folders"
local host = require "support.host"
local lists = require "ordo.util.lists"
local maven = require "ordo.collect.java.maven"
local ordo = require "ordo"
local process = require "ordo.util.process"

local function class_path_of(artifact)
  return table.concat(assert(maven.fetch({ artifact }, host.folder(), false)), ":")
end

local function named(method)
  return "shop.ParcelTest#" .. method
end

describe("ordo collect, on a declared fault #tools #unsanitized #needs:javac #needs:mvn", function()
  local work, libraries, fixed, faulty, tests, common = host.folder(), nil, nil, nil, nil, nil

  local function compile(fixture, class_path, before, after, target)
    target = target or host.folder()
    local sources = host.folder()
    folders.copy("tests/fixtures/collect/bug/" .. fixture, sources)
    local path = sources .. "/" .. folders.files(sources)[1]
    if before then files.write(path, (files.read(path):gsub(before, after))) end
    files.make_folder(target)
    local outcome = process.run {
      "javac", "-J-XX:TieredStopAtLevel=1", "-proc:none", "-g", "-cp", class_path,
      "-d", target, path,
    }
    assert(outcome.ok, outcome.errors)
    return target
  end

  local function collect(...)
    local corpus = host.folder()
    local command = { "collect", "--work", work, "--out", corpus, table.unpack(common) }
    table.move({ ... }, 1, select("#", ...), #command + 1, command)
    local outcome = host.run(command)
    return outcome, outcome.ok and ordo.corpus(corpus)[1]
  end

  setup(function()
    libraries = class_path_of "junit:junit:4.13.2"
    fixed, faulty = compile("fixed", "."), compile("fixed", ".", "<= 100", "< 100")
    tests = compile("test", fixed .. ":" .. libraries)
    local test_files = host.folder()
    files.write(test_files .. "/data/rates", "1 2 3")
    common = {
      "--classes", faulty, "--test-classes", tests, "--libraries", libraries, "--project", "Post",
      "--label", "1", "--time-zone", "Asia/Tokyo", "--test-files", test_files, "--skip", "warnings",
    }
  end)

  describe("with its fix", function()
    local subject, outcome

    local function covered(test, wanted)
      local cells = subject:coverage(wanted)
      local row = lists.positions(cells:tests())[named(test)]
      local units = lists.pick(cells:units(), cells:row(row))
      return (table.concat(units, " "):gsub("shop%.Parcel#[^:]*:", ""))
    end

    setup(function()
      local others = host.folder()
      compile("fixed", ".", "return 5", "return 6", others .. "/slow")
      compile("fixed", ".", "return 0", "return 7", others .. "/unseen")
      files.write(others .. "/slow.triggers", "shop.ParcelTest::far\r\n")
      local triggers = host.file("1", "--- shop.ParcelTest::light\njava.lang.AssertionError\n")
      outcome, subject = collect("--fixed", fixed, "--triggers", triggers, "--other-faults", others,
        "--skip", "messages")
      assert(outcome.ok, outcome.errors)
    end)

    it("has the bug and the other faults that a test detects, and no mutants", function()
      assert.same({ "real", "other-real" }, subject:fault_kinds())
      assert.same({ ["Post 1"] = { named "light" } }, columns(subject:faults "real"))
      assert.same({ slow = { named "far" } }, columns(subject:faults "other-real"))
      assert.same({ "unseen" }, subject:facts().undetected_faults)
    end)

    it("leaves out only the test that fails anyway, and runs the suite twice", function()
      assert.same({ named "broken" }, subject:facts().left_out_tests)
      assert.equal(8, #subject:tests())
      assert.equal(2, select(2, outcome.errors:gsub("/run\n", "")))
    end)

    it("has the coverage of both builds, in which a line that throws counts", function()
      assert.equal("8/1 13/1", covered("light", { unit = "branch" }))
      assert.equal("8/0 13/1", covered("light", { unit = "branch", release = "old" }))
      assert.equal("7 13 14", covered "negative")
    end)

    it("tells the branches of a switch and of a test for null apart", function()
      assert.equal("19/1", covered("near", { unit = "branch" }))
      assert.equal("19/2", covered("far", { unit = "branch" }))
      assert.equal("32/0", covered("nameless", { unit = "branch" }))
    end)

    it("counts the time that a test sleeps", function()
      local position = lists.positions(subject:tests())[named "knowsItsSurroundings"]
      assert.is_true(subject:durations()[position] > 0.3)
    end)

    it("keeps a failure's type and frames without its message", function()
      local trace = subject:run().traces[lists.positions(subject:tests())[named "light"]]
      assert.matches("^java.lang.AssertionError\n at shop.ParcelTest.light%(%a+.java:11%)\n", trace)
    end)

    it("shows the fix to no technique", function()
      assert.same({ "shop.Parcel#postage(int)" }, subject:change().methods)
      assert.is_false(subject:blind { change = true }:has "change")
    end)
  end)

  it("refuses triggers that differ from those declared, and names each", function()
    local outcome =
      collect("--fixed", fixed, "--trigger", named "heavy", "--trigger", named "broken")
    assert.equal(1, outcome.code)
    assert.matches("#heavy is declared, but with the fault its verdict is pass", outcome.errors)
    assert.matches("#broken is declared, but without the fault its verdict is fail", outcome.errors)
    assert.matches("#light is not declared, but", outcome.errors)
    assert.matches("did you mean 'shop.ParcelTest#light'",
      collect("--fixed", fixed, "--trigger", named "ligt").errors)
  end)

  it("measures a regression, with its new tests and its late trigger", function()
    local old_tests =
      compile("test", fixed .. ":" .. libraries, "@Test public void far", "void far")
    local outcome, subject = collect("--old-classes", fixed, "--old-test-classes", old_tests,
      "--late-trigger", named "light")
    assert(outcome.ok, outcome.errors)
    assert.same({ ["Post 1"] = { named "light" } }, columns(subject:faults "regression"))
    assert.same({ named "far" }, subject:new_tests())
    assert.same({ named "light" }, subject:facts().late_triggers)
    assert.equal(0, subject:coverage():row_counts()[lists.positions(subject:tests())[named "far"]])
    assert.is_true(subject:blind { change = true }:has "change")
  end)

  it("runs TestNG's tests, each with all its data", function()
    local testng = class_path_of "org.testng:testng:7.5.1"
    local corpus = host.folder()
    local outcome = host.run {
      "collect", "--work", work, "--out", corpus, "--classes", fixed, "--libraries", testng,
      "--test-classes", compile("testng", fixed .. ":" .. testng), "--skip", "warnings",
      "--mutants", "0",
    }
    assert(outcome.ok, outcome.errors)
    assert.matches("1 of its 3 tests fail on it", outcome.errors)
    local subject = ordo.corpus(corpus)[1]
    assert.equal("shop.ParcelCheck#takesDays", subject:tests()[2])
    assert.same({ "pass", "fail", "pass" }, subject:run().verdicts)
    assert.same({ 4, 4, 1 }, subject:coverage():row_counts())
    assert.same({ 5, 4, 1 }, subject:coverage { source = "static" }:row_counts())
  end)
end)
