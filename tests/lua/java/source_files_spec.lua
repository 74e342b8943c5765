local assembler = require "support.assembler"
local host = require "support.host"

describe("a diff beside --classes", function()
  local function class(name, source, line)
    return { name = name, source = source, { name = "work", access = 9, line = line } }
  end
  local function test(name, callee)
    return { name = name, annotation = "org/junit/Test", { "invokestatic", callee, "work" } }
  end
  local classes = assembler.folder {
    class("p/CalcKt", "Calc.kt", 3), class("p/First", "Two.java", 3),
    class("p/Second", "Two.java", 9), class("q/Third", "Two.java", 9), class("p/Idle", nil, 3),
  }
  local tests = assembler.folder { {
    name = "T", test("a", "p/Idle"), test("calc", "p/CalcKt"), test("first", "p/First"),
    test("second", "p/Second"), test("third", "q/Third"),
  } }

  local function first_test(path, line)
    local diff = ("--- a/%s\n+++ b/%s\n@@ -%d +%d @@\n-old\n+new\n"):format(path, path, line, line)
    local outcome = host.run {
      "prioritize", "--classes", classes, "--test-classes", tests,
      "--diff", host.file("change.diff", diff),
    }
    assert(outcome.ok, outcome.errors)
    return outcome.output:match "[^\n]*", outcome.errors
  end

  it("finds the class that Kotlin makes of a file, in or out of its package's folder", function()
    assert.equal("T#calc", (first_test("src/main/kotlin/p/Calc.kt", 3)))
    assert.equal("T#calc", (first_test("src/main/kotlin/Calc.kt", 3)))
  end)

  it("tells the classes of one file apart by their lines, and files by their package", function()
    assert.equal("T#first", (first_test("src/main/java/p/Two.java", 3)))
    assert.equal("T#second", (first_test("src/main/java/p/Two.java", 9)))
    assert.equal("T#third", (first_test("src/main/java/q/Two.java", 9)))
  end)

  it("does not take a Java file of another package for one that it knows", function()
    assert.matches("touches no code", select(2, first_test("src/main/java/r/Idle.java", 3)))
  end)
end)
