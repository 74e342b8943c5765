-- `ordo run` orders and records the real pytest, with its plugins.
local files = require "ordo.util.files"
local ordo = require "ordo"
local projects = require "support.projects"
local support = require "support.pytest"

local EVERY_TEST, SHOP = support.EVERY_TEST, support.SHOP
local project, pytest = support.project, support.command

local function without_times(output)
  return (output:gsub("in [%d.]+s", ""))
end

projects.describe("venv", "ordo run with pytest", function()
  it("records a first run that looks like pytest's own, then starts at the change", function()
    local shop = project(SHOP)
    local plain, first =
      shop:expect(0, pytest() .. " -v"), shop:expect(0, "ordo run -- " .. pytest() .. " -v")
    assert.equal(EVERY_TEST, first.ran)
    assert.equal(without_times(plain.output), without_times(first.output))
    assert.matches("recorded 7 tests with coverage", first.errors)
    assert.equal("", shop:expect(0, "git status --porcelain").output)

    -- The lines move first, so that the recorded numbers are out of date.
    shop:edit("shop.py", "def price", "# a\n# b\n# c\n# d\ndef price")
    shop:commit()
    shop:expect(0, "ordo run -- " .. pytest())
    shop:edit("shop.py", "return 'a'", "return 'bb'")
    local preview = shop:expect(0, "ordo run --dry-run -- " .. pytest())
    assert.equal("", preview.ran)
    assert.matches("^[^\n]*\n[^\n]*tests/test_c.py::test_c2  %(", preview.output)
    local second = shop:expect(1, "ordo run -- " .. pytest())
    assert.matches("^c2 c%d c%d .* " .. EVERY_TEST .. "$", second.ran)
    assert.equal("ordo: confirming tests/test_c.py::test_c2 in pytest's own order\n", second.errors)

    -- Under another rootdir the node ids differ.
    assert.matches("^c2 a1 ", shop:expect(1, "PYTHONPATH=.. ordo run -- " .. pytest()
      .. " -x --rootdir=. --confcutdir=..", "tests").ran)
    assert.matches("pytest: 7 tests, 4 runs.*Failing %(1%):\n  tests/test_c.py::test_c2",
      shop:expect(0, "ordo status").output)
  end)

  it("records one verdict and time for each test, whatever its phases and subtests", function()
    local suite = project { ["test_a.py"] = [[
import pytest
@pytest.fixture
def breaks_after():
    yield
    raise ValueError
def test_plain(): pass
def test_teardown(breaks_after): pass
@pytest.mark.skip
def test_skipped(): pass
def test_part_fails(subtests):
    with subtests.test(): assert False
def test_part_skips(subtests):
    with subtests.test(): pytest.skip()
]] }
    suite:expect(1, "ordo run --no-coverage -- " .. pytest())
    local run = ordo.corpus(suite.folder .. "/.ordo")[1]:history():run(1)
    assert.same({ "pass", "fail", "skip", "fail", "pass" }, run.verdicts)
    -- Setting up, the call and tearing down each claim a millisecond.
    assert.same({ 0.003, 0.003 }, { run.durations[1], run.durations[5] })
  end)

  it("orders under xdist, whose groups are no part of a name", function()
    local shop = project(SHOP)
    shop:edit("tests/test_b.py", "def test_b2",
      "import pytest\n@pytest.mark.xdist_group('g')\ndef test_b2")
    local first = shop:expect(0, "ordo run -- " .. pytest "xdist" .. " -n2 --dist loadgroup")
    assert.matches("recorded 7 tests with coverage", first.errors)
    shop:edit("shop.py", "return 3", "return 44")
    -- By itself loadfile starts with the file that has most tests.
    local second = shop:expect(1, "ordo run -- " .. pytest "xdist" .. " -n1 --dist loadfile")
    assert.matches("^b2 b1 ", second.ran)
    assert.equal(EVERY_TEST, projects.sorted(second.ran:sub(1, #EVERY_TEST)))
    assert.matches("pytest: 7 tests", shop:expect(0, "ordo status").output)
  end)

  local DECLARED = {
    ["settings.py"] = "DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3'}}\n",
    ["pytest.ini"] = "[pytest]\nDJANGO_SETTINGS_MODULE = settings\n",
    ["test_a.py"] = [[
import os, pytest
@pytest.mark.order(1)
def test_second(): assert "BREAK" not in os.environ
@pytest.mark.order(0)
def test_first(): pass
@pytest.mark.order(-1)
def test_last(): assert "BREAK" not in os.environ
]],
    ["test_b.py"] = [[
import os, pytest
@pytest.mark.dependency()
def test_needed(): pass
@pytest.mark.dependency(depends=["test_needed"])
def test_needs(): assert "BREAK" not in os.environ
]],
    ["test_c.py"] = [[
import os, pytest
@pytest.mark.django_db(transaction=True)
def test_flushes(): assert "BREAK" not in os.environ
@pytest.mark.django_db
def test_rolls_back(): pass
]],
  }

  it("obeys pytest-order, pytest-dependency and pytest-django", function()
    local declared = project(DECLARED)
    local own = declared:expect(1, "BREAK=1 ordo run --no-coverage -- " .. pytest "django").ran
    assert.equal(7, select(2, own:gsub("%S+", "")))
    assert.equal(own, declared:expect(0, "ordo run --no-coverage --mix -- " .. pytest "django").ran)

    declared:write { ["order.txt"] = "test_a.py::test_last\ntest_b.py::test_needs\n"
      .. "test_c.py::test_flushes\ntest_a.py::test_second\ntest_a.py\ntest_b.py\ntest_c.py\n" }
    assert.equal(own, declared:expect(0, "ordo run --order order.txt -- " .. pytest "django").ran)
  end)

  it("keeps the order under --stepwise, and refuses to shard it", function()
    local shop = project(SHOP)
    shop:expect(0, "ordo run -- " .. pytest())
    shop:edit("shop.py", "return 'a'", "return 'bb'")
    local stepwise = shop:expect(2, "ordo run -- " .. pytest() .. " --sw")
    assert.equal("a1 a2 b1 b2 c1 c2", stepwise.ran)
    assert.equal("ordo: the tests keep pytest's order, since --stepwise is in use\n",
      stepwise.errors)
    local sharded = shop:shell("ordo run --shard 1/2 -- " .. pytest() .. " --sw")
    assert.same({ false, "" }, { sharded.ok, sharded.ran })
    assert.matches("no test can be left out, since %-%-stepwise", sharded.errors)
  end)

  it("keeps the order of items that it does not know, and packages with fixtures whole", function()
    local suite = project {
      ["docs/conftest.py"] = [[
import pytest
class Step(pytest.Item):
    def runtest(self): pass
class Steps(pytest.File):
    def collect(self): return [Step.from_parent(self, name="step_" + n) for n in ("s1", "s2")]
def pytest_collect_file(parent, file_path):
    return Steps.from_parent(parent, path=file_path) if file_path.suffix == ".steps" else None
]],
      ["docs/guide.steps"] = "", ["shared/__init__.py"] = "",
      ["shared/conftest.py"] =
        "import pytest\n@pytest.fixture(scope='package')\ndef data(): pass\n",
      ["shared/test_a.py"] = "def test_a(data): pass\n",
      ["shared/test_b.py"] = "def test_b(data): pass\n", ["test_c.py"] = "def test_c(): pass\n",
      ["order.txt"] = "docs/guide.steps::step_s2\nshared/test_b.py\ntest_c.py\nshared/test_a.py\n"
        .. "docs/guide.steps::step_s1\n",
    }
    local outcome = suite:expect(0, "ordo run --mix --order order.txt -- " .. pytest())
    assert.equal("s1 s2 b a c", outcome.ran)
    assert.matches("Steps of docs/guide.steps keep pytest's order", outcome.errors)
  end)

  it("orders under stock tox, and names a wrapper that drops its plugin", function()
    local shop = project(SHOP)
    shop:write { ["tox.ini"] = "[testenv]\nskip_install = true\nallowlist_externals = *\n"
      .. "pass_env = RAN\ncommands = " .. pytest() .. "\n" }
    local tox = projects.python() .. " -m tox -q"
    assert.matches("recorded 7 tests with coverage", shop:expect(0, "ordo run -- " .. tox).errors)
    shop:edit("shop.py", "return 3", "return 1 + 2")
    assert.matches("^b2 ", shop:expect(0, "ordo run -- " .. tox).ran)

    local preview = shop:expect(1, "ordo run --dry-run -- " .. tox)
    assert.same({ "", true }, { preview.ran, preview.errors:find "would run all" ~= nil })
    local dropping = (" --runner pytest -- sh -c 'PYTHONPATH=. %s'"):format(pytest())
    assert.matches("warning.*PYTHONPATH", shop:expect(0, "ordo run" .. dropping).errors)
    assert.matches("no test was left out.*PYTHONPATH",
      shop:expect(1, "ordo run --shard 1/2" .. dropping).errors)
  end)

  it("makes shards a partition under a shuffling plugin's seeds, with or without --mix", function()
    local shop, ran = project(SHOP), {}
    for shard, option in ipairs { "--mix", "" } do
      ran[shard] = shop:expect(0, ("ordo run %s --shard %d/2 -- %s "
        .. "--randomly-seed=%d"):format(option, shard, pytest "randomly", shard)).ran
    end
    assert.equal(EVERY_TEST, projects.sorted(table.concat(ran, " ")))
  end)

  it("runs each test in one shard, and passes a shard that has none", function()
    local shop, ran = project(SHOP), {}
    for shard = 1, 4 do
      ran[shard] =
        shop:expect(0, ("ordo run --no-coverage --shard %d/4 -- %s"):format(shard, pytest())).ran
    end
    assert.equal(EVERY_TEST, projects.sorted(table.concat(ran, " ")))
  end)

  it("stops at a budget when no times are recorded, and keeps the other tests' snapshots",
    function()
    local suite = project {
      ["test_a.py"] = "import time\ndef test_first(snapshot):\n    time.sleep(0.3)\n"
        .. "    assert 1 == snapshot\ndef test_late(snapshot): assert 2 == snapshot\n",
    }
    local update = pytest "syrupy" .. " --snapshot-update"
    suite:expect(0, update)
    local limited = suite:expect(0, "ordo run --budget 0.1s -- " .. update)
    assert.equal("first", limited.ran)
    assert.matches("1 of 2 tests did not run", limited.errors)
    assert.matches("test_late", files.read(suite.folder .. "/__snapshots__/test_a.ambr"))
  end)

  it("names the only test of a change when the budget leaves it out", function()
    local shop = project(SHOP)
    shop:edit("tests/test_b.py", "test_b2", "test_slow")
    shop:expect(0, "ordo run -- " .. pytest())
    shop:edit("shop.py", "return 3", "return 44")
    assert.matches("only tests that reach[^\n]*\n  tests/test_b.py::test_slow\n",
      shop:expect(0, "ordo run --budget 1s -- " .. pytest()).errors)
  end)

  it("records a crash and a pass at the second try, and survives a damaged store", function()
    local suite = project {
      ["test_a.py"] = "import os\ntries = []\ndef test_flaky():\n    tries.append(1)\n"
        .. "    assert len(tries) > 1\ndef test_never(): assert False\n"
        .. "def test_crash(): os._exit(7)\n",
    }
    suite:expect(7, "ordo run --no-coverage -- " .. pytest "rerunfailures" .. " --reruns 1")
    assert.matches("Failing %(2%):.*test_crash.*Flaky[^\n]*%(1%):\n +1  test_a.py::test_flaky",
      suite:expect(0, "ordo status").output)
    files.write(suite.folder .. "/.ordo/store.sqlite", ("rubbish"):rep(1000))
    local damaged = suite:expect(7, "ordo run -- " .. pytest())
    assert.equal("flaky never crash", damaged.ran)
    assert.matches("not recorded.*damaged", damaged.errors)
  end)
end)
