-- The JUnit hooks that `ordo prioritize --hook` prints, under the real Maven.
local lists = require "ordo.util.lists"
local maven = require "support.maven"
local ordo = require "ordo"
local projects = require "support.projects"

projects.describe("mvn", "the printed hook", function()
  it("for JUnit 4 runs what the POM selects, once each, and orders JUnit 3's methods", function()
    local shop = maven.project({ junit = "4.13.2", surefire = "3.2.5", settings = maven.SELECTED },
      maven.IMPORTS4, maven.JUNIT4)
    shop:write {
      ["order.txt"] =
        "shop.DCheck#d2\nshop.DCheck#d1\nshop.CCheck$InnerCheck#c2\nshop.BCheck#testTwo\n"
        .. "shop.CCheck$InnerCheck#c1\nshop.BCheck#testOne\nshop.ACheck#a3\nshop.ACheck#a1\n",
    }
    assert.equal("d1 d2 c2 c1 b2 b1 a2 a3 a1", shop:expect(0,
      "ordo prioritize --hook junit4 > src/test/java/OrdoSuite.java && "
      .. maven.MVN .. "test -Dtest=OrdoSuite").ran)
  end)

  it("for JaCoCo measures sibling modules, lists disabled tests and outlasts a rerun", function()
    local texts = maven.modules(maven.dependency("org.jacoco", "org.jacoco.core", "0.8.12")
      .. maven.dependency("org.junit.platform", "junit-platform-launcher", "1.10.2"))
    texts["app/src/test/resources/META-INF/services/"
      .. "org.junit.platform.launcher.TestExecutionListener"] = "OrdoCoverage\n"
    local shop = projects.new(texts)
    -- Ordo's agent runs beside JaCoCo's, and must not hide a class from it.
    shop:expect(0,
      "ordo prioritize --hook jacoco > app/src/test/java/OrdoCoverage.java && FLAKY=b2 "
      .. "ordo run -- " .. maven.MVN .. "org.jacoco:jacoco-maven-plugin:0.8.12:prepare-agent test "
      .. "-Dordo.coverage=coverage.csv")
    local coverage = ordo.read(shop.folder .. "/app/coverage.csv")
    local row_of = lists.positions(coverage:tests())
    assert.same({}, coverage:row(row_of["shop.ATest#off"]))
    assert.matches("shop.Shop#price%(%):4",
      table.concat(lists.pick(coverage:units(), coverage:row(row_of["shop.BTest#b1"])), " "))
    assert.matches("shop.ATest#off\n$", shop:expect(0, "ordo prioritize --coverage coverage.csv "
      .. "--reports target/surefire-reports --technique total", "app").output)
  end)
end)
