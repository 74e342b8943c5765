local assembler = require "support.assembler"
local core = require "ordo.core.classfile"
local files = require "ordo.util.files"
local host = require "support.host"
local lfs = require "lfs"
local lists = require "ordo.util.lists"
local ordo = require "ordo"

local SHOP = "tests/fixtures/java/shop.jar"

local function class(name, method)
  return assembler.class { name = name, { name = method or "m" } }
end

local function methods_in(path)
  return ordo.java.analyse { classes = path }:metrics("method").names
end

local function assert_refused(path, message)
  assert.matches(message, host.failure(ordo.java.analyse, { classes = path }), 1, true)
end

describe("a class path", function()
  it("may be a list, a text with colons, or a folder of jars", function()
    local folder = host.folder()
    for _, name in ipairs { "A", "B" } do
      files.write(("%s/%s.JAR"):format(folder, name),
        files.read(assembler.jar { { name .. ".class", class(name) } }))
    end
    local a, b = folder .. "/A.JAR", folder .. "/B.JAR"
    for _, path in ipairs { { b, a }, a .. ":" .. b .. ":", folder .. "/*", folder .. "/" } do
      assert.same({ "A#m()", "B#m()" }, methods_in(path))
    end
  end)

  it("gives the first class of a name", function()
    local first, second = class("A", "first"), class("A", "second")
    assert.same({ "A#first()" },
      methods_in { host.file("A.class", first), host.file("A.class", second) })
  end)

  it("passes over what is not the program's code", function()
    local entries = {
      { "META-INF/versions/9/A.class", class("A", "variant") }, { "__MACOSX/._A.class", "fork" },
      { "data.jar", "not a jar" }, { "p/A.class", class "A" },
    }
    local folder = host.folder()
    for _, entry in ipairs(entries) do
      files.write(folder .. "/" .. entry[1], entry[2])
    end
    assert(lfs.link(folder, folder .. "/p/circle", true))
    assert.same({ "A#m()" }, methods_in(folder))
    assert.same({ "A#m()" }, methods_in(assembler.jar(entries)))
  end)

  it("is refused when it is missing or has no classes", function()
    assert_refused("no/such.jar", "cannot read no/such.jar")
    assert_refused(files.split(host.file("A.java", "class A {}")), "found no compiled classes")
    assert.matches("'classes' is missing", host.failure(ordo.java.analyse, {}))
    assert.matches("test_classes",
      host.failure(ordo.java.analyse, { classes = SHOP, test_clases = "" }))
  end)
end)

describe("a class file", function()
  local function assert_class_refused(description, message)
    assert_refused(assembler.folder { description }, message)
  end

  it("may have any version from 45 to 70", function()
    for version = 45, 70 do
      local folder = assembler.folder { { name = "A", version = version, { name = "m" } } }
      assert.same({ "A#m()" }, methods_in(folder))
    end
    assert_class_refused({ name = "A", version = 44 }, "A.class: class file version 44 is not")
    assert_class_refused({ name = "A", version = 71 }, "expected 45 to 70, which is Java 26")
  end)

  it("without line tables gives methods but no statements", function()
    local program = ordo.java.analyse { classes = host.file("A.class", class "A") }
    assert.same({ "A#m()" }, program:coverage { unit = "method" }:units())
    assert.matches("javac -g", host.failure(program.coverage, program), 1, true)
  end)

  it("is refused wherever it is cut short", function()
    local whole = assembler.class { name = "A", { name = "m", line = 1, { "ldc", "x" } } }
    for length = 0, #whole - 1 do
      local loaded = core.new()
      assert.matches(length < 4 and "not a class file" or "cut short",
        host.failure(loaded.add_class, loaded, "main", "A.class", whole:sub(1, length)))
    end
  end)

  it("is refused when its code or hierarchy is impossible", function()
    assert_class_refused({ name = "A", { name = "m", "\xFE" } }, "no instruction has opcode 254")
    assert_class_refused({ name = "A", { name = "m", "\xA7\0\1" } }, "points at no instruction")
    assert_class_refused({ name = "A", { name = "m", "\xB8\xFF\xFF" } }, "constant 65535 is not")
    assert_class_refused({ name = "A", { name = "m", descriptor = "(L" } }, "malformed")
    assert_class_refused({ name = "A", { name = "m" }, { name = "m" } }, "declared twice")
    assert_class_refused({ name = "A", super = "A" }, "A is its own superclass")
  end)

  it("is refused past the limits", function()
    assert_refused(host.file("A.class", class "A" .. ("\0"):rep(16 << 20)), "limit of 16 MB")
    local arrays = ("[\0\1"):rep(100)
    assert_class_refused({ name = "A", { name = "m", annotation = "B", value = arrays } },
      "nested more than 64 deep")
    assert_refused(assembler.jar(lists.map(lists.range(1002), function(i)
      return { i .. ".class", assembler.class { name = "C" .. i, super = "C" .. i + 1 } }
    end)), "limit of 1000 supertypes")
  end)
end)

describe("a jar", function()
  it("is refused when it is damaged, by its name and the entry's", function()
    assert_refused(host.file("half.jar", files.read(SHOP):sub(1, 2000)), "half.jar: damaged jar")
    assert_refused(assembler.jar { { "A.class", class "A", crc = 1 } },
      "made.jar: A.class: damaged jar")
    assert_refused(assembler.jar { { "A.class", class "A", size = 10 } }, "A.class: damaged jar")
    assert_refused(assembler.jar { { "A.class", "text" } }, "made.jar: A.class: not a class file")
  end)

  it("is refused by the sizes that it declares, before anything is expanded", function()
    assert_refused(assembler.jar { { "A.class", "", size = 1 << 31 } }, "limit of 16 MB")
    assert_refused(assembler.jar(lists.map(lists.range(33), function(i)
      return { i .. ".class", "", size = 16 << 20 }
    end)), "made.jar: its classes expand to more than the limit of 512 MB")
  end)
end)

describe("misuse of static analysis", function()
  it("raises in the public interface", function()
    local program = ordo.java.analyse { classes = SHOP }
    assert.matches("with a colon", host.failure(program.tests))
    assert.matches("rta", host.failure(program.coverage, program, { analysis = "rat" }))
    assert.matches("method", host.failure(program.metrics, program))
    assert.matches("the new build", host.failure(ordo.java.changes, program))
    assert.matches("a path must be a string", host.failure(ordo.java.analyse, { classes = { 1 } }))
  end)

  it("raises in the binding, at every stage", function()
    local loaded = core.new()
    assert.matches("not finished", host.failure(loaded.coverage, loaded, "rta", "method"))
    assert.matches("invalid option", host.failure(loaded.add_jar, loaded, "other", SHOP))
    assert.matches("string expected", host.failure(loaded.add_class, loaded, "main", "A", {}))
    assert.matches("Classfiles expected", host.failure(loaded.tests, ordo.matrix { { 1 } }))
    loaded:finish()
    assert.same({ 0, 0, 0 }, { loaded:coverage("cha", "statement"):size() })
    assert.matches("already finished", host.failure(loaded.add_jar, loaded, "main", SHOP))

    local broken = core.new()
    host.failure(broken.add_class, broken, "main", "A", class("A"):sub(1, -2))
    assert.matches("failed to load", host.failure(broken.finish, broken))
  end)
end)

describe("a subject from classes", function()
  local TESTS = "tests/fixtures/java/shop-tests.jar"

  it("has static coverage, metrics and the change", function()
    local old = assembler.folder { { name = "shop/Gone" } }
    local subject = ordo.java.subject { classes = SHOP, test_classes = TESTS, old_classes = old }
    local program = ordo.java.analyse { classes = SHOP, test_classes = TESTS }
    assert.same(program:tests(), subject:tests())
    assert.same(program:coverage():row_counts(),
      subject:coverage { source = "static", unit = "statement" }:row_counts())
    assert.same(program:metrics("class").names, subject:metrics("class").names)
    assert.is_true(lists.set(subject:change().classes)["shop.Gone"])
  end)

  it("is refused when either path is the other's", function()
    assert.matches("shop.jar: found no JUnit tests",
      host.failure(ordo.java.subject, { classes = SHOP, test_classes = SHOP }), 1, true)
    assert.matches("shop-tests.jar: found no compiled classes other than tests",
      host.failure(ordo.java.subject, { classes = TESTS, test_classes = SHOP }), 1, true)
  end)
end)
