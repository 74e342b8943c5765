local files = require "ordo.util.files"
local host = require "support.host"
local ordo = require "ordo"

local function folder_of(contents)
  local folder = host.folder()
  for path, text in pairs(contents) do
    files.write(folder .. "/" .. path, text)
  end
  return folder
end

local function with_units(tests, units, fields)
  fields.coverage = ordo.matrix(ordo.lists.map(tests, function() return { 1 } end),
    { tests = tests, units = units, unit = "method" })
  return ordo.subject(fields)
end

local CALC = [[
package p;
/** Not code: class Decoy { void add() { */
public class Calc<T> {
  static final int[] SIZES = { 1, 2 };
  static { init('{'); }
  Calc(int seed) { }
  @SuppressWarnings({"a", "}"}) int add(int a, int b) { return a + b; }
  String add(final Map<String, List<T>> a, String... b) { return "}"; }
  void put(T item) { first(); }
  void put(String item) { second(() -> later()); }
  Runnable job() { return new Runnable() { public void run() { one(); } }; }
  Object other = new Thread(name()) { public void run() { two(); } };
  class Inner { Inner(long size) { } }
  enum Sign { PLUS(1) { int apply() { return 1; } }, MINUS(2); int apply() { return 0; } }
}
class Helper { void help() { } }
]]

describe("source text", function()
  it("is found for Java's methods, as class files name them", function()
    local expected = {
      ["p.Calc#<clinit>()"] = "static final int[] SIZES = { 1, 2 };\nstatic { init('{'); }",
      ["p.Calc#<init>(int)"] = "Calc(int seed) { }",
      ["p.Calc#add(int,int)"] =
        '@SuppressWarnings({"a", "}"}) int add(int a, int b) { return a + b; }',
      ["p.Calc#add(java.util.Map,java.lang.String[])"] =
        'String add(final Map<String, List<T>> a, String... b) { return "}"; }',
      ["p.Calc#put(java.lang.Object)"] = "void put(T item) { first(); }",
      ["p.Calc#put(java.lang.String)"] = "void put(String item) { second(() -> later()); }",
      ["p.Calc$1#run()"] = "public void run() { one(); }",
      ["p.Calc$2#run()"] = "public void run() { two(); }",
      ["p.Calc$Inner#<init>(p.Calc,long)"] = "Inner(long size) { }",
      ["p.Calc$Sign#apply()"] = "int apply() { return 0; }",
      ["p.Calc$Sign$1#apply()"] = "int apply() { return 1; }",
      ["p.Helper#help()"] = "void help() { }",
    }
    local units = { "p.Calc$Sign#values()", table.unpack(ordo.lists.sorted_keys(expected)) }
    local found = with_units({ "p.CalcTest#own[2]", "p.CalcTest#inherited", "q.Base" }, units, {
      sources = folder_of {
        ["src/main/java/p/Calc.java"] = CALC:gsub("\n", "\r\n"),
        ["src/test/java/p/CalcTest.java"] = "class CalcTest extends Base<A> { void own() {\233} }",
        ["src/test/java/q/Base.java"] = "class Base<X> { @Test void inherited() { } }",
      },
    }):sources()
    assert.same(expected, found.methods)
    assert.same({
      "void own() {é}", "@Test void inherited() { }",
      "class Base<X> { @Test void inherited() { } }",
    }, found.tests)
  end)

  it("is found for Python's functions and tests", function()
    local add = '    @cached\n    def add(self,\nitem):\n        """\ndef decoy():\n"""'
    local tests = { "tests/test_a.py::TestB::test_one[a::b]", "tests/test_a.py::test_two" }
    local found = with_units(tests, { "shop/cart.py#Cart.add", "shop/cart.py#outer.inner" }, {
      sources = folder_of {
        ["src/shop/cart.py"] = "class Cart:\n" .. add .. "\n# (\n    size = 1\n"
          .. "def outer():\n  async def inner(): pass\n  return inner\n",
        ["tests/test_a.py"] = "class A:\n  def test_one(self): pass\nclass TestB(A): pass\n"
          .. "def test_two():\n  assert 1 + \\\n1\n",
      },
    }):sources()
    assert.same({
      ["shop/cart.py#Cart.add"] = add, ["shop/cart.py#outer.inner"] = "  async def inner(): pass",
    }, found.methods)
    assert.same({ "  def test_one(self): pass", "def test_two():\n  assert 1 + \\\n1" },
      found.tests)
  end)

  it("is refused a folder that has no test's", function()
    assert.matches("has the text of no test", host.failure(ordo.subject,
      { tests = { "p.T#a" }, sources = folder_of { ["p/Calc.java"] = CALC } }))
  end)
end)

describe("the source text of a corpus", function()
  local corpus = host.folder()
  local stored = with_units({ "p.T#old", "p.T#added" }, { "p.A#f()" }, {
    project = "toy", version = "1-2", release = "old", new_tests = { "p.T#added" },
    change = { classes = { "p.A", "p.T" } },
  })
  stored:save(corpus)
  local named = folder_of {
    ["toy/1-2/old/p/A.java"] = "class A { int f() { return 1; } }\n",
    ["toy/1-2/new/p/A.java"] = "class A { int f() { return 2; } }\n",
    ["toy/1-2/old/p/T.java"] = "class T { void old() { is(1); } }\n",
    ["toy/1-2/new/p/T.java"] = "class T { void old() { is(2); } void added() { } }\n",
  }
  local DIFF = "--- a/p/A.java\n+++ b/p/A.java\n@@ -1 +1 @@\n"
    .. "-class A { int f() { return 1; } }\n+class A { int f() { return 2; } }\n"
  local function opened() return ordo.corpus(corpus, { sources = named })[1] end

  local function seen_with(needs, subject)
    local seen
    ordo.technique {
      name = "spy", needs = needs, score = function(blinded) seen = blinded; return {} end,
    }(subject)
    return seen
  end

  it("has each test as it runs, not as the new release mended it", function()
    assert.same({
      tests = { "void old() { is(1); }", "void added() { }" },
      methods = { ["p.A#f()"] = "int f() { return 2; }" }, diff = DIFF,
    }, { tests = opened():sources().tests, methods = opened():sources().methods,
      diff = opened():sources().diff })
  end)

  it("shows the diff only to a technique that sees the change", function()
    for _, subject in ipairs { opened(), opened():view { by = "class" } } do
      assert.equal(DIFF, seen_with({ "sources", "change" }, subject):sources().diff)
      local blinded = seen_with({ "sources" }, subject)
      assert.is_nil(blinded:sources().diff)
      assert.is_nil(blinded:blind { change = true }:sources().diff)
      assert.is_nil(blinded:view { tests = "regression" }:sources().diff)
      assert.matches("hidden", host.failure(blinded.get, blinded, "sources/diff"))
    end
  end)

  it("hides the diff of a change that is withheld", function()
    local subject = ordo.subject {
      tests = { "a" }, change = { classes = { "A" }, withheld = true }, sources = { diff = DIFF },
    }
    assert.equal(DIFF, subject:sources().diff)
    assert.is_nil(subject:blind { change = true }:sources().diff)
  end)

  it("follows a view", function()
    assert.same({ "void old() { is(1); }\nvoid added() { }" },
      opened():view { by = "class" }:sources().tests)
    assert.same({ "void old() { is(1); }" }, opened():view { tests = "regression" }:sources().tests)
  end)

  it("is not stored with the subject, which lacks it unless the folder is named", function()
    local subject, copy = opened(), host.folder()
    subject:sources()
    subject:save(copy)
    assert.equal(opened():checksum(), ordo.corpus(copy)[1]:checksum())
    local reader = ordo.technique { name = "reader", needs = { "sources" }, score = print }
    assert.matches("source text", reader:lacks(ordo.corpus(copy)[1]))
    local script = ("print(ordo.corpus(%q)[1]:sources().tests[2])"):format(copy)
    assert.equal("void added() { }\n",
      host.run({ "-e", script }, { environment = { ORDO_SOURCES = named } }).output)
  end)

  it("reaches a program, blinded likewise #needs:python3", function()
    local path = host.file("mine.py", [=[
import ordo_technique
def score(subject):
    text = subject.get("sources")
    assert "sources" in subject.has and sorted(text) == ["methods", "tests"]
    return [test.count("added") for test in text["tests"]]
ordo_technique.serve(score=score, needs=["sources"])]=])
    assert.same({ 2, 1 }, ordo.technique(path)(opened()):list())
  end)

  it("gives way to a script's own kind of that name", function()
    assert.equal("mine\n", host.run { "-e", [[ordo.kind { name = "sources" }
      print(ordo.subject { tests = { "a" }, sources = "mine" }:get "sources")]] }.output)
  end)
end)

describe("the source text of a published release #tools", function()
  local function described(corpus, name, test)
    return host.run({ "-e", ([[local subject = ordo.corpus %q:find %q
      local text = subject:sources()
      for position, name in ipairs(subject:tests()) do
        assert(text.tests[position]:find(name:match "[#:]([%%w_]+)[^#:]*$" or name, 1, true), name)
      end
      print(text.diff:find(%q, 1, true) ~= nil)]]):format(corpus, name, test) },
      { environment = { ORDO_CACHE = host.folder() } })
  end

  it("comes through Maven #needs:mvn", function()
    local outcome = described("java-releases", "cli 1.5.0-1.6.0",
      "+++ b/org/apache/commons/cli/CommandLine.java")
    assert.equal("true\n", outcome.output, outcome.errors)
  end)

  it("comes through pip #needs:venv", function()
    local outcome = described("python-releases", "cachetools", "+++ b/cachetools/keys.py")
    assert.equal("true\n", outcome.output, outcome.errors)
  end)
end)
