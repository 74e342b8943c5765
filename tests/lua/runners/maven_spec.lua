-- `ordo run` with the real Maven, Surefire and JUnit.
local lists = require "ordo.util.lists"
local maven = require "support.maven"
local ordo = require "ordo"
local projects = require "support.projects"

local RUN = "ordo run -- " .. maven.MVN

local function lines_of(project, test)
  local coverage = ordo.corpus(project.folder .. "/.ordo")[1]:coverage()
  local row = lists.positions(coverage:tests())[test]
  return table.concat(lists.pick(coverage:units(), coverage:row(row)), " ")
end

projects.describe("mvn", "ordo run with Maven", function()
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
    assert.matches("^core .* a1 b3$", second.ran)
    assert.matches("b3 b2", second.ran)
    assert.matches("c2 c1", second.ran)
    assert.matches("b3 passed before", second.errors)
  end)

  local EVERY4 = "a1 a2 a3 b1 b2 c1 c2 d1 d2"

  it("orders JUnit 3 and 4 under the Surefire of 2012, and splits them into shards", function()
    local shop = maven.project({ junit = "4.13.2", surefire = "2.12.4", settings = maven.SELECTED },
      maven.IMPORTS4, maven.JUNIT4)
    local first = shop:expect(1, "FAIL='a3 b2 c2 d2' " .. RUN .. "test")
    assert.equal(EVERY4, projects.sorted(first.ran))
    local preview = shop:expect(0, "ordo run --dry-run -- " .. maven.MVN .. "surefire:test")
    assert.equal("", preview.ran)
    assert.matches("shop.ACheck#a3.*shop.ACheck#a1", preview.output)

    local shards =
      shop:expect(0, ("for k in 1 2; do ordo run --shard $k/2 -- %s surefire:test; done")
      :format(maven.MVN))
    assert.equal(EVERY4, projects.sorted(shards.ran))
    for _, pair in ipairs { "a3 a%d a%d", "b2 b1", "c2 c1", "d1 d2" } do
      assert.matches(pair, shards.ran)
    end
  end)

  it("orders JUnit 6 with a JVM for each class, and keeps to a budget", function()
    local shop = maven.project({
      junit = "6.1.3", surefire = "3.6.1", settings = "<reuseForks>false</reuseForks>",
    }, "org.junit.jupiter.api.*", {
      ATest = "class ATest { @a1 @a2 }", BTest = "class BTest { @b1 @b2 }",
    })
    local first = shop:expect(1, "FAIL=b2 " .. RUN .. "test")
    assert.equal("a1 a2 b1 b2", projects.sorted(first.ran))
    assert.matches("^b2 b1 a", shop:expect(0, RUN .. "surefire:test").ran)
    local none =
      shop:expect(0, "ordo run --budget 1ms -- " .. maven.MVN .. "surefire:test -DfailIfNoTests")
    assert.equal("", none.ran)
    assert.matches("4 of 4 tests did not run", none.errors)
  end)
end)
