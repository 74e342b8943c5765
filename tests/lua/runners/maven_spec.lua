-- `ordo run` with the real Maven, Surefire and JUnit.
local files = require "ordo.util.files"
local lists = require "ordo.util.lists"
local maven = require "support.maven"
local ordo = require "ordo"
local projects = require "support.projects"

local RUN = "ordo run -- " .. maven.MVN
-- A failure in a traced run is confirmed, so its tests would run twice.
local UNTRACED = "ordo run --no-coverage -- " .. maven.MVN

local function without_repeats(text)
  local words = {}
  for word in text:gmatch "%S+" do
    words[#words + 1] = word
  end
  return table.concat(lists.distinct(words), " ")
end

local function lines_of(project, test)
  local coverage = ordo.corpus(project.folder .. "/.ordo")[1]:coverage()
  local row = lists.positions(coverage:tests())[test]
  return table.concat(lists.pick(coverage:units(), coverage:row(row)), " ")
end

describe("ordo run with Maven #tools #unsanitized #needs:mvn #needs:javac #needs:git", function()
  it("orders JUnit 5 in several modules by the change, and obeys declared orders", function()
    local shop = projects.new(maven.modules())
    local first = shop:expect(0, "FLAKY=b2 " .. RUN .. "test")
    assert.matches("recorded 9 tests with coverage", first.errors)
    assert.matches("shop/Shop.java:7", lines_of(shop, "shop.BTest$Inner#b3"))
    assert.not_matches("shop/Shop.java:7", lines_of(shop, "shop.BTest#b1"))
    assert.matches("Flaky[^\n]*\n +1  shop.BTest%$Inner#b2\n", shop:expect(0, "ordo status").output)
    assert.equal("", shop:expect(0, "git status --porcelain").output)

    shop:edit("core/src/main/java/shop/Shop.java", '"a"', '"c"')
    local second = shop:expect(1, RUN .. "test")
    -- B and C run the changed line, and A does not. Surefire tries the failure again at the end.
    assert.matches("^core .* a1 b3", second.ran)
    assert.matches("b3 b2", second.ran)
    assert.matches("c2 c1", second.ran)

    -- `app` must find the classes of `core`, which is not packaged.
    local preview = shop:expect(0, "ordo run --dry-run -- " .. maven.MVN .. "clean deploy")
    assert.equal("", preview.ran)
    assert.matches("CoreTest#core.*BTest%$Inner#b3", preview.output)
    assert.equal("", shop:expect(0, "find . -name '*.jar'").output)
  end)

  local EVERY4 = "a1 a2 a3 b1 b2 c1 c2 d1 d2"

  it("orders JUnit 3 and 4 under the Surefire of 2012, and splits them into shards", function()
    local shop = maven.project({ junit = "4.13.2", surefire = "2.12.4", settings = maven.SELECTED },
      maven.IMPORTS4, maven.JUNIT4)
    local first = shop:expect(1, "FAIL='a3 b2 c2 d2' " .. UNTRACED .. "test")
    assert.equal(EVERY4, projects.sorted(first.ran))
    local preview = shop:expect(0, "ordo run --dry-run -- " .. maven.MVN .. "surefire:test")
    assert.equal("", preview.ran)
    assert.matches("shop.ACheck#a3.*shop.ACheck#a1", preview.output)

    -- A pass after a failure is confirmed, so each shard may run its tests twice.
    local ran = {}
    for shard = 1, 2 do
      local line = ("ordo run --shard %d/2 -- %s surefire:test"):format(shard, maven.MVN)
      ran[shard] = without_repeats(shop:expect(0, line).ran)
    end
    local shards = table.concat(ran, " ")
    assert.equal(EVERY4, projects.sorted(shards))
    for _, pair in ipairs { "a3 a%d a%d", "b2 b1", "c2 c1", "d1 d2" } do
      assert.matches(pair, shards)
    end
  end)

  it("orders JUnit 6 with a JVM for each class, and keeps to a budget", function()
    local shop = maven.project({
      junit = "6.1.3", surefire = "3.6.1", settings = "<reuseForks>false</reuseForks>",
    }, "org.junit.jupiter.api.*", {
      ATest = "class ATest { @a1 @a2 }", BTest = "class BTest { @b1 @b2 }",
    })
    local first = shop:expect(1, "FAIL=b2 " .. UNTRACED .. "test")
    assert.equal("a1 a2 b1 b2", projects.sorted(first.ran))
    assert.matches("^b2 b1 a", shop:expect(0, RUN .. "surefire:test").ran)
    local none =
      shop:expect(1, "ordo run --budget 1ms -- " .. maven.MVN .. "surefire:test -DfailIfNoTests")
    assert.equal("", none.ran)
    assert.matches("no test fits the budget", none.errors)
    assert.not_matches("No tests were executed", none.output)
  end)

  it("names nested tests and failed tear-downs as it plans them, under Surefire 3.6", function()
    local versions = { junit = "5.10.2", surefire = "3.6.1" }
    local shop = maven.project(versions, "org.junit.jupiter.api.*", {
      GoodTest = "class GoodTest { @good }",
      OuterTest = "class OuterTest { @same @Nested class Inner { @same{Assertions.fail();} } }",
      TearTest = "class TearTest { @tear @AfterAll static void down() { Assertions.fail(); } }",
    })
    shop:expect(1, RUN .. "test")
    assert.matches("Failing %(2%):", shop:expect(0, "ordo status").output)
    local order = shop:expect(0, "ordo run --dry-run -- " .. maven.MVN .. "surefire:test").output
    assert.matches("OuterTest%$Inner#same.*GoodTest#good", order)
    assert.matches("TearTest#tear.*GoodTest#good", order)
  end)

  it("gives Maven's verdict, reports and JaCoCo totals when the order is to blame", function()
    local shop = maven.project({
      junit = "4.13.2", surefire = "3.2.5", settings = "<runOrder>alphabetical</runOrder>",
      plugins = maven.plugin("org.jacoco", "jacoco-maven-plugin", "0.8.12", "prepare-agent"),
    }, "org.junit.*", {
      ATest = [[public class ATest {
        @a{if (Log.isDirty) { new Unused(); Assert.fail(); }} @b{Log.isDirty = true;} }]],
    })
    shop:write { ["src/main/java/shop/Unused.java"] = "package shop;\nclass Unused {}\n" }
    assert.equal("a b", shop:expect(1, "FAIL=b " .. UNTRACED .. "test").ran)
    assert.matches("^b a .*a b$", shop:expect(0, RUN .. "test").ran)
    assert.matches('tests="2" errors="0" skipped="0" failures="0"',
      files.read(shop.folder .. "/target/surefire-reports/TEST-shop.ATest.xml"))
    assert.not_matches("shop/Unused", files.read(shop.folder .. "/target/jacoco.exec"))
  end)

  it("publishes nothing in a dry run, and keeps the order of a build that deploys", function()
    local shop = maven.project({
      junit = "4.13.2", surefire = "3.2.5", default_goal = "deploy",
      more = "<distributionManagement><repository><id>here</id>"
        .. "<url>file://${project.basedir}/target/published</url></repository>"
        .. "</distributionManagement>",
      plugins = maven.plugin("org.apache.maven.plugins", "maven-failsafe-plugin", "3.2.5",
        "integration-test verify"),
    }, "org.junit.*", { ATest = "public class ATest { @a }", BIT = "public class BIT { @b @c }" })
    local preview = shop:expect(0, "ordo run --dry-run -- " .. maven.MVN)
    assert.matches("ATest#a.*BIT#b", preview.output)
    assert.equal("", preview.ran)
    assert.equal("", shop:expect(0, "ls target | sed -n '/jar\\|published\\|reports/p'").output)

    assert.equal("a b c", shop:expect(1, "FAIL=c " .. UNTRACED .. "verify").ran)
    assert.matches("^a c b", shop:expect(1, "FAIL=c " .. RUN .. "verify").ran)
    local kept = shop:expect(1, "FAIL=c " .. RUN)
    assert.equal("a b c", kept.ran)
    assert.matches("`deploy` may not be safe to run a second time", kept.errors)
  end)

  it("refuses a dry run that the agent would not control", function()
    local shop = projects.new { ["home/.mavenrc"] = "MAVEN_OPTS=-Xmx256m\n" }
    local line = "XDG_CACHE_HOME=$PWD/cache HOME=$PWD/home ordo run --dry-run -- mvn deploy"
    assert.matches("must add to MAVEN_OPTS", shop:shell(line).errors)
  end)

  it("records a TestNG suite file in its own order, and refuses to divide it", function()
    local shop = maven.project({
      junit = "7.10.2", surefire = "3.2.5",
      settings = "<suiteXmlFiles><file>suite.xml</file></suiteXmlFiles>",
    }, "org.testng.annotations.*", {
      ATest = "public class ATest { @a }", BTest = "public class BTest { @b }",
    })
    shop:write { ["suite.xml"] = [[<suite name="s"><test name="t"><classes>
      <class name="shop.BTest"/><class name="shop.ATest"/></classes></test></suite>]] }
    local run = shop:expect(1, "FAIL=a " .. RUN .. "test")
    assert.equal("b a", run.ran)
    assert.matches("TestNG's suite file", run.errors)
    assert.matches("Failing %(1%):\n  shop.ATest#a", shop:expect(0, "ordo status").output)
    for _, option in ipairs { "--dry-run", "--shard 1/2" } do
      local refused = shop:shell(("ordo run %s -- %s surefire:test"):format(option, maven.MVN))
      assert.not_equal(0, refused.code)
      assert.equal("", refused.ran)
      assert.matches("TestNG's suite file", refused.errors)
    end
  end)

  it("shards a suite class and its member, and takes a filtered class for skipped", function()
    local shop = maven.project({
      junit = "4.13.2", surefire = "3.2.5", settings = "<excludedGroups>shop.Log</excludedGroups>",
    }, maven.IMPORTS4 .. " org.junit.experimental.categories.*", {
      AllTest = "@RunWith(Suite.class) @Suite.SuiteClasses(ATest.class) public class AllTest {}",
      ATest = "public class ATest { @a1 @a2 }",
      SlowTest = "@Category(Log.class) public class SlowTest { @slow }",
    })
    local line = ("for k in 1 2 3; do ordo run --shard $k/3 -- %s test || exit; done")
      :format(maven.MVN)
    assert.equal("a1 a1 a2 a2", projects.sorted(shop:expect(0, line).ran))
  end)
end)
