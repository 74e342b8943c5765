local assembler = require "support.assembler"
local java = require("ordo").java
local lists = require "ordo.util.lists"

describe("JUnit's tests", function()
  local shop = java.analyse {
    classes = "tests/fixtures/java/shop.jar", test_classes = "tests/fixtures/java/shop-tests.jar",
  }

  -- For each test under `outer`, the methods of shop.Hooks that it reaches.
  local function hooks_by_test(outer)
    local coverage, found = shop:coverage { unit = "method" }, {}
    for row, test in ipairs(shop:tests()) do
      local name = test:match("^shop%." .. outer .. "(.*)")
      if name then
        local units = lists.pick(coverage:units(), coverage:row(row))
        found[name] = table.concat(units, " "):gsub("shop.Hooks#", ""):gsub("%(%)", "")
      end
    end
    return found
  end

  it("are found and set up as in JUnit 3", function()
    assert.same({
      ["$Plain#testInherited"] = "after base before constructor",
      ["$Plain#testOverridden"] = "after before constructor override",
      ["$Suite$Inner#testInner"] = "",
    }, hooks_by_test "Junit3")
  end)

  it("are found and set up as in JUnit 4", function()
    assert.same({
      ["$Ignored#never"] = "",
      ["$Plain#ignored"] = "",
      ["$Plain#inherited"] = "base before once",
      ["$Plain#overridden"] = "before once override",
      ["$Rows#each"] = "after arguments constructor",
    }, hooks_by_test "Junit4")
  end)

  it("are found and set up as in JUnit 5", function()
    assert.same({
      ["$Base$InBase#nested"] = "before",
      ["$Kinds#factory"] = "base",
      ["$Kinds#named"] = "arguments",
      ["$Kinds#repeated"] = "",
      ["$Kinds#rows"] = "arguments",
      ["$Kinds#values"] = "",
      ["$Plain#composed"] = "before extension",
      ["$Plain#disabled"] = "",
      ["$Plain#fromInterface"] = "base before",
      ["$Plain#inherited"] = "base before",
      ["$Plain#overloaded"] = "base before override",
      ["$Plain$Inner#nested"] = "after before",
    }, hooks_by_test "Junit5")
  end)

  it("can be inherited from a library, whose own tests are left out", function()
    local build = {
      classes = assembler.folder { { name = "Main" } },
      test_classes = assembler.folder { { name = "Mine", super = "Kit" } },
    }
    assert.same({}, java.analyse(build):tests())
    build.libraries =
      assembler.folder { { name = "Kit", { name = "works", annotation = "org/junit/Test" } } }
    assert.same({ "Mine#works" }, java.analyse(build):tests())
  end)

  it("are no units, even in one folder with the code", function()
    local folder = assembler.folder {
      { name = "Main", { name = "work" } },
      { name = "Check", { name = "works", annotation = "org/junit/Test" } },
    }
    local coverage =
      java.analyse { classes = folder, test_classes = folder }:coverage { unit = "method" }
    assert.same({ "Check#works" }, coverage:tests())
    assert.same({ "Main#work()" }, coverage:units())
  end)

  it("include Kotlin's suspend functions, and no other method with a result", function()
    local test = "org/junit/jupiter/api/Test"
    local folder = assembler.folder {
      { name = "Main" },
      {
        name = "T",
        { name = "returns", descriptor = "()Ljava/lang/Object;", annotation = test },
        {
          name = "waits a while", annotation = test,
          descriptor = "(Lkotlin/coroutines/Continuation;)Ljava/lang/Object;",
        },
      },
    }
    local program = java.analyse { classes = folder, test_classes = folder }
    assert.same({ "T#waits a while" }, program:tests())
  end)

  it("are named in true UTF-8", function()
    local surrogates = "\xED\xA0\xB5\xED\xB0\x80"
    local folder = assembler.folder {
      { name = "Main" },
      { name = "T", { name = "é" .. surrogates, annotation = "org/junit/Test" } },
    }
    local program = java.analyse { classes = folder, test_classes = folder }
    assert.same({ "T#é\u{1D400}" }, program:tests())
  end)
end)
