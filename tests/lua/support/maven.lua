-- Maven projects whose tests write their names to the file in $RAN, and fail if $FAIL names them.
local projects = require "support.projects"

local maven = { MVN = "mvn -B -q " }

local ARTIFACTS = {
  ["3"] = { "junit", "junit" }, ["4"] = { "junit", "junit" },
  ["5"] = { "org.junit.jupiter", "junit-jupiter" },
  ["6"] = { "org.junit.jupiter", "junit-jupiter" }, ["7"] = { "org.testng", "testng" },
}

function maven.dependency(group, artifact, version)
  return ("<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>"
    .. "</dependency>"):format(group, artifact, version)
end

-- `about` has the versions junit (7 is TestNG) and surefire. It may have settings for Surefire,
-- dependencies, plugins, a default_goal and more XML.
function maven.pom(about)
  local junit = ARTIFACTS[about.junit:sub(1, 1)]
  return ([[
    <project>
      <modelVersion>4.0.0</modelVersion>
      <groupId>example</groupId><artifactId>shop</artifactId><version>1</version>%s
      <properties><maven.compiler.release>11</maven.compiler.release><argLine/></properties>
      <dependencies>%s%s</dependencies>
      <build><defaultGoal>%s</defaultGoal><plugins>
        <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId><version>%s</version>
          <configuration>%s</configuration>
        </plugin>%s
      </plugins></build>
    </project>]]):format(about.more or "", maven.dependency(junit[1], junit[2], about.junit),
    about.dependencies or "", about.default_goal or "test", about.surefire, about.settings or "",
    about.plugins or "")
end

-- A plugin with one execution of some goals, in their default phases.
function maven.plugin(group, artifact, version, goals)
  return ("<plugin><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>"
    .. "<executions><execution><goals>%s</goals></execution></executions></plugin>")
    :format(group, artifact, version, (goals:gsub("%S+", "<goal>%0</goal>")))
end

function maven.module(name, dependencies)
  return ([[
    <project>
      <modelVersion>4.0.0</modelVersion>
      <parent><groupId>example</groupId><artifactId>shop</artifactId><version>1</version></parent>
      <artifactId>%s</artifactId><dependencies>%s</dependencies>
    </project>]]):format(name, dependencies or "")
end

maven.LOG = [[
package shop;
import java.nio.file.*;
public class Log {
  static int tries;
  public static boolean isDirty;
  public static void ran(String test) throws Exception {
    Files.writeString(Path.of(System.getenv("RAN")), test + "\n", StandardOpenOption.APPEND);
    if ((" " + System.getenv("FAIL") + " ").contains(" " + test + " ")
        || test.equals(System.getenv("FLAKY")) && tries++ == 0)
      throw new AssertionError(test);
  }
}]]

-- Adds classes to the texts of a project. In a class, `@name` stands for a test of that name, and
-- `@name{code}` for one that also runs the code.
function maven.add_tests(texts, folder, imports, classes)
  for name, body in pairs(classes) do
    body = body:gsub("@(%l%w*)(%b{})", function(test, code)
      return ('@Test public void %s() throws Exception { Log.ran("%s"); %s }'):format(test, test,
        code)
    end):gsub("@(%l%w*)", '@Test public void %1() throws Exception { Log.ran("%1"); }')
    texts[("%ssrc/test/java/shop/%s.java"):format(folder, name)] =
      ("package shop;\n%s\n%s\n"):format(imports:gsub("%S+", "import %0;"), body)
  end
end

function maven.project(pom, imports, classes)
  local texts = {
    ["pom.xml"] = maven.pom(pom), [".gitignore"] = "target\n",
    ["src/main/java/shop/Log.java"] = maven.LOG,
  }
  maven.add_tests(texts, "", imports, classes)
  return projects.new(texts)
end

local SHOP = [[
package shop;
public class Shop {
  public static int price() {
    return 2;
  }
  public static String label(boolean plain) {
    return
      new String(plain ? "a" : "b");
  }
}]]

-- JUnit 5 in two modules, of which `app` tests the code of `core`.
function maven.modules(dependencies)
  local texts = {
    [".gitignore"] = "target\n",
    ["pom.xml"] = maven.pom {
      junit = "5.10.2", surefire = "3.2.5",
      settings =
        "<argLine>@{argLine} -Down=yes</argLine><rerunFailingTestsCount>1</rerunFailingTestsCount>",
      more = "<packaging>pom</packaging>"
        .. "<modules><module>core</module><module>app</module></modules>",
    },
    ["core/pom.xml"] = maven.module "core",
    ["core/src/main/java/shop/Log.java"] = maven.LOG,
    ["core/src/main/java/shop/Shop.java"] = SHOP,
    ["app/pom.xml"] =
      maven.module("app", maven.dependency("example", "core", 1) .. (dependencies or "")),
  }
  maven.add_tests(texts, "core/", "org.junit.jupiter.api.*",
    { CoreTest = "class CoreTest { @core }" })
  maven.add_tests(texts, "app/", "org.junit.jupiter.api.* org.junit.jupiter.params.*", {
    ATest = [[class ATest { @a1{Assertions.assertEquals("yes", System.getProperty("own"));}
      @Disabled @off }]],
    BTest = [[class BTest { @b1{Shop.price();}
      @Nested class Inner { @b2 @b3{Assertions.assertEquals("a", Shop.label(true));} }
      @ParameterizedTest @ org.junit.jupiter.params.provider.ValueSource(ints = {1, 2})
      void cases(int i) throws Exception { Log.ran("case"); } }]],
    CTest = [[@TestMethodOrder(MethodOrderer.OrderAnnotation.class) class CTest {
      @Order(2) @c1{Assertions.assertNotNull(Shop.label(false));} @Order(1) @c2 }]],
    TestHelper = "class TestHelper {}",
  })
  return texts
end

-- JUnit 3 and 4, of which the POM selects some.
maven.JUNIT4 = {
  ACheck = "public class ACheck { @a1 @a2 @a3 }",
  BCheck = [[public class BCheck extends junit.framework.TestCase {
    public void testOne() throws Exception { Log.ran("b1"); }
    public void testTwo() throws Exception { Log.ran("b2"); } }]],
  CCheck = [[@RunWith(Enclosed.class) public class CCheck {
    public static class InnerCheck { @c1 @c2 } }]],
  DCheck = [[@FixMethodOrder(MethodSorters.NAME_ASCENDING) public class DCheck { @d1 @d2 }]],
  SlowCheck = "public class SlowCheck { @excluded }",
  OtherTest = "public class OtherTest { @other }",
}
maven.IMPORTS4 =
  "org.junit.* org.junit.runner.* org.junit.runners.* org.junit.experimental.runners.*"
maven.SELECTED = "<includes><include>**/*Check.java</include></includes>"
  .. "<excludes><exclude>**/Slow*</exclude><exclude>**/*$*</exclude></excludes>"

return maven
