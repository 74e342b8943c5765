-- Real collections. The shop in tests/fixtures/collect is small enough to work out on paper.
local columns = require "support.columns"
local files = require "ordo.util.files"
local folders = require "ordo.collect.folders"
local host = require "support.host"
local languages = require "ordo.collect.languages"
local lists = require "ordo.util.lists"
local maven = require "ordo.collect.java.maven"
local ordo = require "ordo"
local process = require "ordo.util.process"
local request = require "ordo.collect.request"
local sources = require "ordo.collect.sources"
local tools = require "ordo.collect.java.tools"
local workspace = require "ordo.collect.workspace"

local function covered(cells, test)
  return lists.pick(cells:units(), cells:row(lists.positions(cells:tests())[test]))
end

local function by_test(run, field)
  local values = {}
  for position, test in ipairs(run.tests) do values[test] = run[field][position] or nil end
  return values
end

describe("ordo collect #tools #needs:javac #needs:mvn", function()
  local work, libraries = host.folder(), nil

  local function compile(fixture, debugging, class_path)
    local source, target = "tests/fixtures/collect/" .. fixture, host.folder()
    folders.copy(source, target)
    local command = {
      "javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", debugging,
      "-cp", class_path,
    }
    for _, path in ipairs(folders.files(target)) do
      command[#command + 1] = path:find "%.java$" and target .. "/" .. path or nil
    end
    local outcome = process.run(command)
    assert(outcome.ok, outcome.errors)
    return target
  end

  local function collect(arguments, options)
    return host.run({ "collect", "--work", work, table.unpack(arguments) }, options)
  end

  local function collected(arguments)
    local corpus = host.folder()
    local outcome = collect { "--out", corpus, table.unpack(arguments) }
    assert(outcome.ok, outcome.errors)
    return ordo.corpus(corpus)[1], outcome
  end

  local function equipped(job)
    languages.java.equip(job, { jdk_homes = {} })
    job.progress = { begin = function() end, tick = function() end }
    job.workspace = workspace.open(work, job.progress)
    return job, job.workspace
  end

  -- The tests alone, without the inspections and mutants of a whole collection.
  local function verdicts_of(job)
    local build, verdicts = sources.built.obtain(job, job.new), {}
    for test, result in pairs((languages.java.run(job, { tests = build, main = build }))) do
      verdicts[test] = result.verdict
    end
    return verdicts
  end

  local shop
  setup(function()
    libraries = table.concat(assert(maven.fetch({
      "junit:junit:" .. tools.VERSIONS.junit4,
      "org.junit.jupiter:junit-jupiter:" .. tools.VERSIONS.junit5,
    }, host.folder(), false)), ":")
    shop = { old = compile("old/main", "-g", "."), new = compile("new/main", "-g", ".") }
  end)

  describe("on a local pair, killed again and again", function()
    local subject, arguments, kills

    setup(function()
      arguments = {
        "--out", host.folder(), "--libraries", libraries, "--classes", shop.new,
        "--old-classes", shop.old, "--new-mutants",
        "--test-classes", compile("new/test", "-g", shop.new .. ":" .. libraries),
        "--old-test-classes", compile("old/test", "-g", shop.old .. ":" .. libraries),
      }
      -- Each kill falls a little after some step has begun, however slow the machine is.
      local rng, log = ordo.rng(9), host.folder() .. "/log"
      local outcome
      kills = 0
      repeat
        local steps, ticks = rng:integer(5, 9), rng:integer(3)
        outcome = collect(arguments, { log = log, tick = function()
          ticks = ticks - (select(2, files.read(log):gsub("\n", "")) >= steps and 1 or 0)
          return ticks == 0 and kills < 4
        end })
        kills = kills + (outcome.timed_out and 1 or 0)
      until not outcome.timed_out
      assert(outcome.ok, files.read(log))
      subject = ordo.corpus(arguments[2])[1]
    end)

    it("resumes, and then has nothing to do but write the same bytes", function()
      assert.is_true(kills >= 2)
      assert.matches("^ordo: warning: [^\n]*1 of its 7 tests[^\n]*\n%[1/1%]: static analysis\n$",
        collect(arguments).errors)
      assert.equal(subject:checksum(), ordo.corpus(arguments[2])[1]:checksum())
    end)

    it("lists the old tests, then those whose names are new", function()
      local added = {
        "shop.LabelTest#discounts", "shop.LabelTest#doubles", "shop.LabelTest#skipsDashes",
        "shop.LabelTest#trims",
      }
      assert.same(added, subject:new_tests())
      assert.same({
        "shop.LabelTest$Brackets#surround", "shop.PriceTest#testAlwaysFails",
        "shop.PriceTest#testCurrency", "shop.PriceTest#testDiscount", "shop.PriceTest#testLegacy",
        "shop.PriceTest#testTax", "shop.TaxTableTest#converts", table.unpack(added),
      }, subject:tests())
    end)

    it("groups failures by the class that causes them, or else by test class", function()
      assert.same({
        ["shop.Label"] = { "shop.LabelTest$Brackets#surround" },
        ["shop.Price"] = { "shop.PriceTest#testTax", "shop.TaxTableTest#converts" },
        ["tests of shop.PriceTest"] = { "shop.PriceTest#testCurrency" },
      }, columns(subject:faults "regression"))
      assert.equal("test class", subject:facts().regression.grouping["tests of shop.PriceTest"])
      assert.same({ ["shop.Label"] = { "shop.LabelTest#trims" } }, columns(subject:faults "fixed"))
    end)

    it("counts linkage errors apart, and keeps traces", function()
      assert.equal(1, subject:facts().regression.linkage_errors)
      assert.equal(2, subject:facts().fixed.linkage_errors)
      assert.equal("linkage", by_test(subject:run "new", "verdicts")["shop.PriceTest#testLegacy"])
      assert.equal("pass", by_test(subject:run "old", "verdicts")["shop.PriceTest#testTax"])
      assert.matches("expected:<120> but was:<125>\n at shop.PriceTest.testTax",
        by_test(subject:run "new", "traces")["shop.PriceTest#testTax"], 1, true)
    end)

    it("keeps the work folder's path out of traces", function()
      assert.matches("AssertionFailedError: SCRATCH/project/prices expected",
        by_test(subject:run "old", "traces")["shop.PriceTest#testAlwaysFails"], 1, true)
    end)

    it("maps the old coverage onto the new lines, and gives new tests none", function()
      local function lines(test, options)
        local names = covered(subject:coverage(options), test)
        return (table.concat(names, " "):gsub("shop.Price#discounted%(int%):", ""))
      end
      local test = "shop.PriceTest#testDiscount"
      assert.equal("18 19", lines(test, { release = "old" }))
      assert.equal("17 18 19", lines(test, { release = "new" }))
      assert.equal("17 18 19 20", lines(test, { source = "static" }))
      assert.equal("18/0", lines(test, { unit = "branch" }))
      assert.equal("18/1", lines("shop.PriceTest#testAlwaysFails", { unit = "branch" }))
      assert.equal("", lines("shop.LabelTest#discounts", {}))
      assert.equal("17 18 19", lines("shop.LabelTest#discounts", { release = "new" }))
    end)

    it("finds every killer of a mutant among the tests that pass without it", function()
      local killers = {}
      for name, tests in pairs(columns(subject:faults "mutant")) do
        killers[name:match "#(.*) %d+$"] = tests
      end
      assert.same({ "shop.PriceTest#testDiscount", "shop.LabelTest#discounts" },
        killers["discounted(int):19 MathMutator"])
      assert.same({}, killers["discounted(int):18 ConditionalsBoundaryMutator"])
      assert.same({}, killers["withTax(int):12 PrimitiveReturnsMutator"])
      local name, ending = next(subject:facts().mutants.aborted)
      assert.matches("skipDashes.* NegateConditionalsMutator", name)
      assert.equal("timeout", ending)
    end)

    it("pools the mutants that only new tests kill", function()
      local methods = lists.map(subject:faults("new-mutant"):units(), function(name)
        return name:match "#(%w+)"
      end)
      table.sort(methods)
      assert.same({ "doubled", "doubled", "trimmed" }, methods)
    end)
  end)

  it("records tests that hang, exit or kill the JVM, and runs the rest #unsanitized", function()
    local tests = compile("unruly/test", "-g", shop.new .. ":" .. libraries)
    local job, _ <close> = equipped(request.check {
      source = "built", project = "unruly", exclude = {}, timeout = 3,
      new = { classes = { shop.new }, tests = { tests }, libraries = {} },
    })
    local verdicts = verdicts_of(job)
    assert.same({
      ["shop.UnrulyTest#deletesItsResource"] = "pass", ["shop.UnrulyTest#exits"] = "exit",
      ["shop.UnrulyTest#halts"] = "crash", ["shop.UnrulyTest#hangs"] = "timeout",
      ["shop.UnrulyTest#ignored"] = "skip", ["shop.UnrulyTest#passes"] = "pass",
    }, verdicts)
    assert.is_true(files.is_file(tests .. "/shop/sample.txt"))
  end)

  -- `mvn test` runs these three methods of the project, and fails the same one.
  it("runs what Surefire would on JUnit 6, class templates too #unsanitized", function()
    local project = host.folder()
    folders.copy("tests/fixtures/collect/modern", project)
    local junit6 = assert(maven.dependencies(project .. "/pom.xml", host.folder()))
    local class_path = table.concat(lists.map(junit6, function(jar) return jar.path end), ":")
    folders.copy(shop.new, project .. "/target/classes")
    folders.copy(compile("modern/test", "-g", shop.new .. ":" .. class_path),
      project .. "/target/test-classes")
    local subject = collected { project, "--mutants", "0" }
    assert.same({
      ["shop.RowsCheck#isPositive"] = "pass", ["shop.SixTest#taxes"] = "pass",
      ["shop.RowsCheck$Columns#failsInTheLastCell"] = "fail",
    }, by_test(subject:run "new", "verdicts"))
    local found = ordo.java.analyse {
      classes = shop.new, test_classes = project .. "/target/test-classes",
    }:tests()
    assert.is_true(lists.set(found)["shop.RowsCheck$Columns#failsInTheLastCell"])
  end)

  it("compiles the tests in a source archive #unsanitized", function()
    local job, _ <close> = equipped(request.check {
      source = "archive", library = "org.apache.james:apache-mime4j", new = "0.5", exclude = {},
      encoding = "ISO-8859-1",
    })
    local tests = languages.java.tests(job, sources.archive.obtain(job, "0.5", true))
    local known = "org.apache.james.mime4j.parser.MimeStreamParserTest#testBoundaryInEpilogue"
    assert.is_true(lists.set(tests)[known])
  end)

  it("compiles a Maven project from its archive on this machine #unsanitized", function()
    local archive = files.absolute(host.folder()) .. "/shop-1.tar.gz"
    process.run { "tar", "-czf", archive, "-C", "tests/fixtures/projects", "maven-junit4" }
    local job, _ <close> = equipped { project = "shop" }
    local built =
      sources.built.obtain(job, { archive = archive, classes = {}, tests = {}, libraries = {} })
    assert.same({ "shop.EmptyTest", "shop.RefillTest" },
      languages.java.build.class_names(built.tests))
    assert.matches("junit%-4.13.2.jar$", built.test_libraries[1])
  end)

  it("compiles a module, and keeps the one that it needs as a library #unsanitized", function()
    local checkout, build = files.absolute(host.folder()), languages.java.build
    folders.copy("tests/fixtures/collect/modules", checkout)
    local job, _ <close> = equipped { project = "till" }
    local till = build.prepare(job, {
      version = "1", identity = "1", name = "till", with_tests = true,
      fill = function(folder)
        return build.compile(job, "till", checkout, checkout .. "/till", folder)
      end,
    })
    files.remove(checkout)
    assert.same({ "shop.Till" }, build.class_names(till.classes))
    assert.same({ "shop.TillTest" }, build.class_names(till.tests))
    assert.same({ { "shop.Rate" } }, lists.map(till.libraries, build.class_names))
  end)

  it("says what to do about a damaged jar, and classes without line tables #unsanitized", function()
    local function refusal(classes)
      local outcome = collect {
        "--out", host.folder(), "--classes", classes, "--test-classes", shop.old,
      }
      assert.equal(1, outcome.code)
      return outcome.errors
    end
    local truncated = host.file("cut.jar", files.read(libraries:match "[^:]+"):sub(1, 20000))
    assert.matches("cut.jar is damaged .*: build it again", refusal(truncated))
    assert.matches("no line tables: compile them with javac %-g",
      refusal(compile("old/main", "-g:none", ".")))
  end)

  it("finds the test that Commons CLI 1.5.0 breaks, and the seven it fixes #unsanitized", function()
    local subject, outcome = collected {
      "commons-cli:commons-cli", "1.4", "1.5.0", "--mutants", "20",
    }
    local package = "org.apache.commons.cli."
    local broken = { package .. "PatternOptionBuilderTest#testExistingFilePattern" }
    assert.same({ [package .. "TypeHandler"] = broken }, columns(subject:faults "regression"))
    assert.equal(7, select(3, subject:faults("fixed"):size()))
    assert.equal(20, #subject:faults("mutant"):units())
    assert.is_false(subject:has("faults", "new-mutant"))
    assert.is_true(subject:warnings():count() > 0)
    assert.is_true(subject:facts().inspections.BF.seconds > 0)
    assert.matches("regression faults: 1, from 1 test", outcome.output)
  end)
end)
