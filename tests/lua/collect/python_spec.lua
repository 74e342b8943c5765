-- Real collections of Python. The shop in tests/fixtures/collect/python can be worked out on paper.
local checkouts = require "support.checkouts"
local files = require "ordo.util.files"
local folders = require "ordo.collect.folders"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local process = require "ordo.util.process"

local FIXTURES = "tests/fixtures/collect/python/"

local function short(test)
  return (test:match "[^:]*$")
end

local function triggers(faults)
  local by_fault = {}
  for column, name in ipairs(faults:units()) do
    by_fault[name] = lists.map(lists.pick(faults:tests(), faults:column(column)), short)
  end
  return by_fault
end

local function covered(cells, test)
  local row = lists.positions(lists.map(cells:tests(), short))[test]
  return lists.pick(cells:units(), cells:row(row))
end

local function by_test(run, field)
  local values = {}
  for position, test in ipairs(run.tests) do values[short(test)] = run[field][position] or nil end
  return values
end

local function succeed(command)
  local outcome = process.run(command)
  assert(outcome.ok, outcome.errors)
end

describe("a Python package's own tests", function()
  it("include their helpers, but not code with a like name", function()
    local tests = require "ordo.collect.python.build".tests_among {
      "pyflakes/checker.py", "pyflakes/test/harness.py", "pyflakes/test/test_api.py",
      "django/test/client.py", "django/test/testcases.py", "jinja2/tests.py",
      "h11/tests/helpers.py",
    }
    assert.same({ "h11/tests/helpers.py", "pyflakes/test/harness.py", "pyflakes/test/test_api.py" },
      lists.sorted_keys(tests))
  end)
end)

describe("ordo collect, on Python #tools #unsanitized #needs:git #needs:venv", function()
  local work, releases = host.folder(), host.folder()
  -- Once the tools are installed, pip has nothing to choose from but the shop and its builder.
  local offline = { environment = { PIP_NO_INDEX = "1", PIP_FIND_LINKS = releases } }

  local function collect(corpus, arguments)
    local command = { "collect", "--work", work, "--out", corpus, table.unpack(arguments) }
    return host.run(command, offline)
  end

  local function collected(corpus, arguments)
    local outcome = collect(corpus, arguments)
    assert(outcome.ok, outcome.errors)
    return ordo.corpus(corpus)[1], outcome
  end

  setup(function()
    local tools = require "ordo.collect.python.tools"
    local progress = { begin = function() end, tick = function() end }
    local steps <close> = require "ordo.collect.workspace".open(work, progress)
    local job = { workspace = steps, progress = progress }
    require "ordo.collect.python".equip(job, {})
    tools.python(job, "fetch flit",
      { "-m", "pip", "download", "--dest", releases, "flit_core==3.12.0" })
    for tree, version in pairs { old = "1.0", new = "1.1" } do
      local archive = ("%s/shop-%s.tar.gz"):format(releases, version)
      succeed { "tar", "-czf", archive, "-C", FIXTURES, tree }
    end
  end)

  describe("releases", function()
    local corpus, subject = host.folder(), nil
    setup(function() subject = collected(corpus, { "--python", "Shop", "1.0", "1.1" }) end)

    it("runs the old tests on the new code, and then the added ones", function()
      assert.equal("shop 1.0-1.1", subject.name)
      assert.same({
        test_found = "fail", test_tax = "fail", test_tax_table = "fail", test_currency = "fail",
        test_always_wrong = "fail", test_total = "pass", test_skipped = "skip",
        test_removed_function = "linkage", test_changed_signature = "linkage",
        test_removed_import = "linkage", test_padding = "pass",
      }, by_test(subject:run "new", "verdicts"))
      assert.same({ "tests/test_label.py::test_padding" }, subject:new_tests())
    end)

    it("groups the real faults by the file that causes them", function()
      assert.same({
        ["shop/price.py"] = { "test_tax", "test_tax_table" },
        ["shop/label.py"] = { "test_found" },
        ["shop/__init__.py"] = { "test_currency" },
      }, triggers(subject:faults "regression"))
      assert.same({ ["shop/label.py"] = { "test_padding" } }, triggers(subject:faults "fixed"))
      assert.equal(3, subject:facts().regression.linkage_errors)
    end)

    it("carries the old coverage onto lines that have moved", function()
      local total = "shop/price.py#total:"
      assert.same({ total .. 8, total .. 10 },
        covered(subject:coverage { unit = "statement", release = "old" }, "test_total"))
      assert.same({ total .. 7, total .. 8, total .. 10 },
        covered(subject:coverage { unit = "statement", release = "new" }, "test_total"))
      assert.same({ "shop/label.py#Label.__init__", "shop/label.py#Label.text" },
        covered(subject:coverage { unit = "method", release = "new" }, "test_padding"))
    end)

    it("finds the change, Ruff's warnings and lizard's metrics", function()
      assert.same({
        "shop/label.py#Label.text", "shop/label.py#find", "shop/price.py#discount",
        "shop/price.py#rounded", "shop/price.py#tax", "shop/price.py#total",
      }, subject:change().methods)
      local found = subject:warnings()
      assert.same({ 1, "B006", "shop/label.py#find" }, { #found, found[1].rule, found[1].method })
      local metrics = subject:metrics "method"
      assert.equal(2, metrics.values.CCN[lists.positions(metrics.names)["shop/price.py#total"]])
    end)

    it("keeps traces, without the machine's paths", function()
      local trace = by_test(subject:run "new", "traces").test_tax
      assert.matches('File "SCRATCH/project/tests/test_price.py", line 8', trace, 1, true)
      assert.matches("assert 21 == 20", trace, 1, true)
      for _, each in pairs(by_test(subject:run "new", "traces")) do
        assert.not_matches('File "/', each, 1, true)
      end
    end)

    it("has nothing left to do for the same pair in a recipe, and writes the same bytes", function()
      local recipe = host.file("recipe.json", [=[{ "recipe": 1, "libraries": [
        { "library": "Shop", "source": "python", "pairs": [["1.0", "1.1"]] } ] }]=])
      local again = host.folder()
      local _, outcome = collected(again, { "--recipe", recipe })
      assert.equal("", outcome.errors)
      local name = "/shop@1.0-1.1.ordo"
      assert.is_true(files.read(corpus .. name) == files.read(again .. name))
    end)

    it("replaces a subject that it did not write only when forced", function()
      local other = host.folder()
      files.write(other .. "/shop@1.0-1.1.ordo", "the user's")
      assert.matches("add --force", collect(other, { "--python", "shop", "1.0", "1.1" }).errors, 1,
        true)
      assert.equal("the user's", files.read(other .. "/shop@1.0-1.1.ordo"))
      local forced = collected(other, { "--python", "shop", "1.0", "1.1", "--force" })
      assert.equal(subject.name, forced.name)
    end)

    it("says that a release cannot be had", function()
      local outcome = collect(host.folder(), { "--python", "shop", "9" })
      assert.equal(1, outcome.code)
      assert.matches("cannot fetch the source distribution of shop==9", outcome.errors, 1, true)
    end)
  end)

  it("measures a declared bug between two folders, and further faults", function()
    local fixed, faulty, others = FIXTURES .. "old", host.folder(), host.folder()
    local source = files.read(fixed .. "/src/shop/price.py")
    folders.copy(fixed, faulty)
    files.remove(faulty .. "/tests/test_price.py")
    files.write(faulty .. "/src/shop/price.py", (source:gsub("%* 20", "* 25")))
    files.write(others .. "/sum/shop/price.py", (source:gsub("%* count", "+ count")))
    local arguments = {
      faulty, "--fixed", fixed, "--project", "shop", "--label", "7", "--other-faults", others,
      "--skip", "messages", "--trigger", "tests/test_price.py::test_tax_table[200-40]",
    }
    assert.matches("test_tax is not declared, but", collect(host.folder(), arguments).errors)

    table.insert(arguments, "--trigger=tests.test_price.test_tax")
    local subject = collected(host.folder(), arguments)
    assert.same({ ["shop 7"] = { "test_tax", "test_tax_table" } }, triggers(subject:faults "real"))
    assert.same({ sum = { "test_total" } }, triggers(subject:faults "other-real"))
    assert.same({ "shop/price.py#tax" }, subject:change().methods)
    assert.equal(
      '  File "SCRATCH/project/tests/test_price.py", line 8, in test_tax\nAssertionError',
      by_test(subject:run(), "traces").test_tax)
  end)

  it("measures a commit whose tests hang, exit and crash, and leaves the checkout be", function()
    local checkout = checkouts.new "stall"
    folders.copy(FIXTURES .. "old", checkout)
    files.remove(checkout .. "/tests")
    folders.copy(FIXTURES .. "unruly", checkout .. "/tests")
    checkouts.commit(checkout, "v1")
    files.write(checkout .. "/src/shop/price.py", "not committed, and not Python")
    local before = checkouts.state(checkout)

    local subject = collected(host.folder(),
      { "--git", checkout, "v1", "--timeout", "2", "--exclude", "*::test_excluded" })
    assert.equal("stall v1", subject.name)
    assert.same({
      test_before = "pass", test_crash = "crash", test_exit = "exit", test_hang = "timeout",
      test_after = "pass", test_in_a_plain_file = "pass", test_that_leaves_a_mess = "fail",
      test_that_needs_order = "pass", test_exit_once_untraced = "exit",
    }, by_test(subject:run "new", "verdicts"))
    assert.same({ "shop/price.py#tax" },
      covered(subject:coverage { unit = "method" }, "test_before"))
    assert.same({ "tests/test_unloadable.py" }, subject:facts().unloadable_classes)
    assert.same(before, checkouts.state(checkout))
  end)
end)
