-- The shapes of these reports are those that each runner writes.
local files = require "ordo.util.files"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local reports = require "support.reports"

-- Each case is { classname, name, what it holds, more attributes }.
local function cases(list)
  return table.concat(lists.map(list, function(case)
    return ('<testcase classname="%s" name="%s" %s>%s</testcase>')
      :format(case[1], case[2], case[4] or "", case[3] or "")
  end))
end

local function report(list, root, suite)
  return ('<testsuites name="%s"><testsuite name="%s">%s</testsuite></testsuites>')
    :format(root or "", suite or "", cases(list))
end

local function tests_of(text)
  return reports.read_text(text).value.tests
end

local function folder_of(contents)
  local folder = host.folder()
  for name, text in pairs(contents) do
    files.make_folder((files.split(folder .. "/" .. name)))
    files.write(folder .. "/" .. name, text)
  end
  return folder
end

local function coverage_of(tests)
  return host.file("coverage.csv", "test,unit\n" .. table.concat(lists.map(tests, function(test)
    return ('"%s",p.C#f():1\n'):format(test)
  end)))
end

-- Failed tests first, and the rest as they are given.
local function ordered(...)
  local outcome = host.run { "prioritize", "--technique", "triage", ... }
  assert(outcome.ok, outcome.errors)
  local order = {}
  for line in outcome.output:gmatch "(.-)\n" do
    order[#order + 1] = line
  end
  return order, outcome.errors
end

local FAILURE = "<failure/>"

describe("a JavaScript report", function()
  it("gives Jest's full names under each template", function()
    local full = { "cart adds", "cart cart again", "cart in #1", "top", "(unnamed)" }
    for _, list in ipairs {
      { { "cart adds", "cart adds" }, { "cart cart again", "cart cart again" },
        { "cart in #1 ", "cart in #1 " }, { " top", " top" }, { " ", " " } },
      { { "cart", "adds" }, { "cart", "cart again" }, { "cart \u{203a} in #1", "" }, { "", "top" },
        { "", "" } },
      { { "cart", "cart adds" }, { "cart", "cart cart again" }, { "cart in #1", "cart in #1 " },
        { "", " top" }, { "", " " } },
      lists.map(full, function(name) return { "src/cart.test.js", name } end),
    } do
      assert.same(full, tests_of(report(list, "jest tests")))
    end
  end)

  it("gives the names of Mocha, Vitest and Node", function()
    assert.same({ "cart adds" }, tests_of(report({ { "adds", "cart adds" } }, "Mocha Tests")))
    assert.same({ "cart adds" },
      tests_of('<testsuite name="Mocha Tests">' .. cases { { "cart", "adds" } } .. "</testsuite>"))
    assert.same({ "a.test.ts > cart > adds" },
      tests_of(report({ { "a.test.ts", "cart > adds" } }, "vitest tests")))
    assert.same({ "cart adds" }, tests_of(report({ { "test", "adds" } }, "", "cart")))
  end)

  it("joins a list of full names, which come back as the list has them", function()
    local suite = host.file("suite", "cart empties\ncart #2 adds (a, b)\n")
    for root, group in pairs { custom = "cart #2", ["jest tests"] = "cart #2" } do
      local run = report({ { "cart", "empties" }, { group, "adds (a, b)", FAILURE } }, root)
      assert.same({ "cart #2 adds (a, b)", "cart empties" },
        (ordered("--suite", suite, "--reports", host.file("junit.xml", run))))
    end
    local run = report({
      { "a.test.js", "cart > empties" }, { "a.test.js", "cart #2 > adds (a, b)", FAILURE },
    }, "vitest tests")
    assert.matches("2 of 2 tests have results",
      select(2, ordered("--suite", suite, "--reports", host.file("junit.xml", run))))
  end)
end)

describe("display names", function()
  local coverage = coverage_of {
    "p.CartTest#adds", "p.CartTest#is_empty", "p.CartTest#sums(int)[1]", "p.CartTest#sums(int)[2]",
  }
  local function first_and_messages(list, suite)
    local text = ('<testsuite name="%s">%s</testsuite>'):format(suite or "", cases(list))
    local order, errors = ordered("--coverage", coverage, "--reports", host.file("r.xml", text))
    assert.equal(4, #order)
    return order[1], errors
  end

  it("join the method that the report gives away", function()
    local trace = "<failure>boom\n\tat org.junit.Assert.fail(Assert.java:1)\n"
      .. "\tat app//p.CartTest.is_empty(CartTest.java:9)</failure>"
    for method, case in pairs {
      { "is_empty", "is_empty()" }, { "is_empty", "is empty" },
      { "is_empty", "holds nothing at first", trace }, { "sums(int)[2]", "sums(int)[2] two" },
      { "sums(int)[2]", "[2] 7, 8" },
    } do
      local list = { { "p.CartTest", "adds()" }, { "p.CartTest", case[2], case[3] or FAILURE } }
      assert.equal("p.CartTest#" .. case[1], (first_and_messages(list)), method)
    end
    assert.equal("p.CartTest#is_empty",
      (first_and_messages({ { "A shopping cart", "is_empty", FAILURE } }, "p.CartTest")))
  end)

  it("are otherwise counted, and never printed as tests", function()
    local _, errors = first_and_messages { { "p.CartTest", "adds" }, { "p.CartTest", "is fine" } }
    assert.matches("1 of 2 tests are in the coverage", errors)
    assert.matches("1 display name, such as 'p.CartTest#is fine'", errors)
  end)

  it("are new tests where every method has its result", function()
    local run = host.file("r.xml", report { { "p.ATest", "a" }, { "p.ATest", "is new" } })
    assert.same({ "p.ATest#is new", "p.ATest#a" },
      (ordered("--coverage", coverage_of { "p.ATest#a" }, "--reports", run)))
  end)
end)

describe("a name with a line break", function()
  it("is printed on one line or with -z, and is read back either way", function()
    local tests = { "a\nb", "c\\n'\r", "$'d'", "t.py::test[x\\ny]" }
    local suite = host.file("suite", table.concat(tests, "\0") .. "\0")
    for _, flag in ipairs { "--seed=1", "-z" } do
      local printed = host.run { "prioritize", "--technique", "original", "--suite", suite, flag }
      assert.equal(4, select(2, printed.output:gsub(flag == "-z" and "\0" or "\n", "")))
      assert.same(tests, ordo.read(host.file("order", printed.output), { format = "names" }))
    end
  end)
end)

describe("a test that did not run", function()
  it("is skipped, whether GoogleTest or CTest says so", function()
    local run = reports.read_text(report {
      { "S", "a", "", 'status="run" result="completed"' },
      { "S", "b", "", 'status="notrun" result="suppressed"' },
      { "S", "c", "", 'status="run" result="skipped"' }, { "d", "d", "", 'status="disabled"' },
      { "e", "e", "", 'status="fail"' }, { "S", "f", "", 'status="run" result="completed"' },
    }).value
    assert.same({ "pass", "skip", "skip", "skip", "fail", "pass" }, run.verdicts)
  end)
end)

describe("a test that the last run lacks", function()
  local coverage = coverage_of { "p.T#a", "p.T#b", "p.T#c" }
  local function order_after(verdict, last_run)
    local all = { { "p.T", "a" }, { "p.T", "b" }, { "p.T", "c" }, { "p.T", "new", verdict } }
    return (ordered("--coverage", coverage, "--reports", folder_of {
      ["1.xml"] = report(all), ["2.xml"] = report(table.move(all, 1, last_run, 1, {})),
    }))
  end

  it("is still new if that run was partial, or if it had failed", function()
    assert.equal("p.T#new", order_after("", 1)[1])
    assert.equal("p.T#new", order_after(FAILURE, 3)[1])
  end)

  it("is otherwise taken to be gone", function()
    assert.equal("p.T#new", order_after("", 3)[4])
  end)
end)

describe("a list of tests", function()
  it("is the same as a table, in colour, or as pytest's tree", function()
    for _, text in ipairs {
      "Test;Owner\r\nt/test_a.py::test_x[1,2];ann\r\nt/test_a.py::TestB::test_y;bo\r\n",
      "Our suite\n\nowner\tnodeid\nann\tt/test_a.py::test_x[1,2]\nbo\tt/test_a.py::TestB::test_y\n",
      "t/test_a.py::test_x[1,2];0,5\nt/test_a.py::TestB::test_y;1,5\n",
      "t/test_a.py::test_x[1,2]\nt/test_a.py::TestB::test_y\n\n"
        .. "\27[32m\27[32m2 tests collected\27[0m\27[32m in 0.01s\27[0m\27[0m\n",
      "\27[1m=== test session starts ===\27[0m\ncollected 2 items\n\n<Dir shop>\n  <Dir t>\n"
        .. "    <Module test_a.py>\n      <Function test_x[1,2]>\n      <Class TestB>\n"
        .. "        <Function test_y>\n\n=== 2 tests collected in 0.01s ===\n",
    } do
      assert.same({ "t/test_a.py::test_x[1,2]", "t/test_a.py::TestB::test_y" },
        require "ordo.read".wanted.order(host.file("suite", text)).value)
    end
  end)
end)

describe("pytest's XML", function()
  local run = host.file("junit.xml", report({
    { "t.test_a", "test_x[a::b]" }, { "t.test_a.TestB", "test_y@db", FAILURE },
    { "t.check_c.CheckD", "check_z" },
  }, "pytest tests", "pytest"))

  it("gives node ids, by method and by class", function()
    assert.same(lists.set {
      "t/test_a.py::test_x[a::b]", "t/test_a.py::TestB::test_y", "t/check_c.py::CheckD::check_z",
    }, lists.set((ordered("--reports", run))))
    local classes = lists.set { "t/test_a.py", "t/test_a.py::TestB", "t/check_c.py::CheckD" }
    for _, more in ipairs { {}, { "--coverage", coverage_of { "t/test_a.py::test_x[a::b]" } } } do
      assert.same(classes, lists.set((ordered("--by=class", "--reports", run, table.unpack(more)))))
    end
  end)
end)

describe("Surefire's reports", function()
  local function runs(paths)
    local contents = {}
    for _, path in ipairs(paths) do
      contents[path] = ("<testsuite>%s</testsuite>")
        :format(cases { { path:match "TEST%-(p%.%a)", "m" } })
    end
    return lists.map(ordo.read(folder_of(contents), { format = "history" }), function(run)
      return #run.tests
    end)
  end

  it("are one run though a class is rerun, or is in two modules", function()
    assert.same({ 3 }, runs { "r/TEST-p.A.xml", "r/TEST-p.A-rerun.xml", "r/TEST-p.B.xml" })
    assert.same({ 3 }, runs {
      "core/target/surefire-reports/TEST-p.A.xml", "web/target/surefire-reports/TEST-p.A.xml",
      "web/target/surefire-reports/TEST-p.B.xml",
    })
    assert.same({ 4 },
      runs { "core/TEST-p.A.xml", "core/TEST-p.B.xml", "web/TEST-p.A.xml", "web/TEST-p.C.xml" })
  end)

  it("are a run for each build", function()
    assert.same({ 2, 1 }, runs { "first/TEST-p.A.xml", "first/TEST-p.B.xml", "next/TEST-p.A.xml" })
    assert.same({ 2, 2 },
      runs { "r1/TEST-p.A.xml", "r1/TEST-p.B.xml", "r2/TEST-p.A.xml", "r2/TEST-p.C.xml" })
    assert.same({ 1, 2 }, runs {
      "b1/target/surefire-reports/TEST-p.B.xml", "b2/target/surefire-reports/TEST-p.A.xml",
      "b2/target/surefire-reports/TEST-p.B.xml",
    })
  end)
end)

describe("a killer that PIT names by its class", function()
  it("stands for the tests of the class, among killers named by method", function()
    local mutation = "<mutation detected='true'><mutatedClass>p.C</mutatedClass><mutatedMethod>f"
      .. "</mutatedMethod><killingTests>%s</killingTests></mutation>"
    for _, class in ipairs {
      "p.B", "p.B.[engine:junit-jupiter]/[class:p.B]", "p.B.initializationError(p.B)",
    } do
      local kills = reports.read_text("<mutations>" .. mutation:format "p.B.n(p.B)"
        .. mutation:format(class) .. "</mutations>").value:align { "p.A#m", "p.B#m", "p.B#n" }
      assert.same({ {}, { 2 }, { 1, 2 } }, { kills:row(1), kills:row(2), kills:row(3) }, class)
    end
  end)
end)
