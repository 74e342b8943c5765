-- `ordo run --affected` with the real Maven.
local host = require "support.host"
local maven = require "support.maven"
local projects = require "support.projects"

local function main_class(name, body)
  return ("package shop;\nimport java.nio.file.*;\npublic class %s {\n%s\n}\n"):format(name, body)
end

-- The tests that ran, sorted. They read $RAN, so it must be the same in each run of a project.
local function affected(shop, code, prefix, goals)
  shop.log = shop.log or host.file("ran", "")
  local line = "export RAN=%s; : > $RAN; %s ordo run --affected -- %s %s >&2; code=$?;"
    .. " sort -u $RAN | xargs; exit $code"
  local outcome = shop:expect(code, line:format(shop.log, prefix or "", maven.MVN, goals or "test"))
  return (outcome.output:gsub("\n", ""))
end

describe("ordo run --affected with Maven #tools #unsanitized #needs:mvn #needs:javac", function()
  it("runs the tests that code, resources, files, variables or the POM can affect", function()
    local shop = maven.project({ junit = "5.10.2", surefire = "3.2.5" },
      "org.junit.jupiter.api.* java.util.*", {
        ATest = "class ATest { @first{Assertions.assertEquals(2, Prices.TEA);} }",
        BTest = "class BTest { @second{Assertions.assertEquals(2, Prices.TEA);} }",
        CTest = [[class CTest { @resource{getClass().getResourceAsStream("/a.txt").close();
          Assertions.assertNull(getClass().getResource("/b.txt"));} }]],
        DTest = [[class DTest { @named{Class.forName("shop.".concat("Plug")).newInstance();} }]],
        ETest = [[class ETest { @variable{System.getenv().get("SHOP");} }]],
        FTest = [[class FTest { @process{new ProcessBuilder("true").start().waitFor();} }]],
        GTest = [[class GTest { @bundle{ResourceBundle.getBundle("words");} }]],
      })
    shop:write {
      ["tea.txt"] = "2",
      ["src/test/resources/a.txt"] = "a", ["src/test/resources/words.properties"] = "a=b\n",
      ["src/main/java/shop/Plug.java"] = main_class("Plug", "int size = 1;"),
      -- Only the first test to use the prices runs any of this.
      ["src/main/java/shop/Prices.java"] = main_class("Prices", "static int TEA = Disk.read();"),
      ["src/main/java/shop/Disk.java"] = main_class("Disk", [[static int read() {
        try { return Integer.parseInt(Files.readString(Path.of("tea.txt"))); }
        catch (Exception e) { return 0; } }]]),
    }
    shop:commit()
    local every = "bundle first named process resource second variable"
    assert.equal(every, affected(shop, 0))
    assert.equal("process", affected(shop, 0))
    shop:edit("src/main/java/shop/Disk.java", "try {", "// Moves a line.\ntry {")
    assert.equal("process", affected(shop, 0))

    shop:edit("src/main/java/shop/Disk.java", "return 0", "return 1")
    shop:edit("src/main/java/shop/Plug.java", "= 1", "= 2")
    assert.equal("first named process second", affected(shop, 0))

    shop:write { ["tea.txt"] = "3", ["src/test/resources/a.txt"] = "b" }
    assert.equal("first process resource second variable", affected(shop, 1, "SHOP=open"))
    -- Tests that failed run until they pass.
    shop:write { ["tea.txt"] = "2", ["src/test/resources/b.txt"] = "" }
    assert.matches("first .*resource second", affected(shop, 1, "SHOP=open"))
    shop:expect(0, "rm src/test/resources/b.txt target/test-classes/b.txt")
    affected(shop, 0)

    -- The JDK keeps a bundle for whoever asks next, so any test may rely on it.
    shop:write { ["src/test/resources/words.properties"] = "a=c\n" }
    assert.equal(every, affected(shop, 0))
    shop:edit("pom.xml", "<argLine/>", "<argLine>-Dshop=1</argLine>")
    assert.equal(every, affected(shop, 0))
    shop:edit("pom.xml", "</argLine>", "</argLine><unused>1</unused>")
    assert.equal("process", affected(shop, 0))
    shop:edit("pom.xml", "</argLine>", "</argLine><enableAssertions>false</enableAssertions>")
    assert.equal(every, affected(shop, 0))
  end)

  it("follows a change from one module to the next, after a clean too", function()
    local shop = projects.new(maven.modules())
    affected(shop, 0, "", "clean test")
    shop:edit("core/src/main/java/shop/Shop.java", "return 2", "return 3")
    -- ATest stays out, though it has a disabled test.
    assert.equal("b1 b2 b3 c1 c2 case", affected(shop, 0, "", "clean test"))
    local line = "RAN=%s ordo run --affected --dry-run --base HEAD -- %s clean test"
    local reasons = shop:expect(0, line:format(shop.log, maven.MVN)).output
    assert.matches("BTest#b1 +%(core/target/classes/shop/Shop.class has changed", reasons)
    assert.matches("CoreTest#core +%(left out", reasons)
  end)

  it("runs a build that deploys as given, and only once", function()
    local shop = maven.project({ junit = "4.13.2", surefire = "3.2.5" }, "org.junit.*",
      { ATest = "public class ATest { @a }" })
    local outcome = shop:expect(1, "FAIL=a ordo run --affected -- " .. maven.MVN .. "deploy")
    assert.equal("a", outcome.ran)
    assert.matches("`deploy` may not be safe", outcome.errors)
  end)
end)
