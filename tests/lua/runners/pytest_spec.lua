-- `ordo run` and the printed plugin, with the real pytest and its plugins.
local files = require "ordo.util.files"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local projects = require "support.projects"

local CONFTEST = [[
import os, pytest

@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item):
    with open(os.environ["RAN"], "a") as log:
        log.write(item.name[5:] + "\n")
    yield

# Or else the machine's load would decide the order.
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    (yield).get_result().duration = 0.001
]]

local SHOP = {
  ["shop.py"] = "def price():\n    return 2\n\n\ndef count():\n    return 3\n\n\n"
    .. "def label():\n    return 'a'\n",
  ["tests/test_a.py"] = "import shop\ndef test_a1(): assert shop.price() == 2\n"
    .. "def test_a2(): assert shop.price() > 0\n",
  ["tests/test_b.py"] = "import shop\ndef test_b1(): assert shop.price() == 2\n"
    .. "def test_b2(): assert shop.count() == 3\n",
  ["tests/test_c.py"] = "import shop\ndef test_c1(): assert shop.price() == 2\n"
    .. "def test_c2(): assert shop.label() == 'a'\ndef test_c3(): assert shop.price() < 9\n",
}
local EVERY_TEST = "a1 a2 b1 b2 c1 c2 c3"

local function project(texts)
  local all = { ["conftest.py"] = CONFTEST, [".gitignore"] = "__pycache__\n.coverage\n" }
  for path, text in pairs(texts) do
    all[path] = text
  end
  return projects.new(all, { makes_up_times = true })
end

-- The command, with only these plugins, since loading Django for every run would be slow.
local function pytest(...)
  local words, wanted =
    { projects.python(), "-m pytest -q -p no:cacheprovider" }, table.concat({ ... }, " ")
  for _, plugin in ipairs { "django", "xdist", "pytest_cov", "rerunfailures" } do
    words[#words + 1] = not wanted:find(plugin, 1, true) and "-p no:" .. plugin or nil
  end
  words[#words + 1] = not wanted:find "xdist" and "-p no:xdist.looponfail" or nil
  return table.concat(words, " ")
end

local function without_times(output)
  return (output:gsub("in [%d.]+s", ""))
end

projects.describe("python3", "ordo run with pytest", function()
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
    assert.matches("^c2 c%d c%d ", second.ran)
    assert.equal(EVERY_TEST, projects.sorted(second.ran))
    assert.matches("test_c2 passed before.*original", second.errors)

    -- Under another rootdir the node ids differ.
    assert.equal("c2", shop:expect(1, "PYTHONPATH=.. ordo run -- " .. pytest()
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
    assert.equal(EVERY_TEST, projects.sorted(second.ran))
    assert.matches("pytest: 7 tests", shop:expect(0, "ordo status").output)
  end)

  it("shares the project's own tracer, whose totals stay the same", function()
    local shop, flags = project(SHOP), " --cov=shop --cov-branch"
    local plain = shop:expect(0, pytest "pytest_cov" .. flags .. " --cov-context=test")
    local function lines_of_b2(coverage)
      local row = lists.positions(coverage:tests())["tests/test_b.py::test_b2"]
      return lists.pick(coverage:units(), coverage:row(row))
    end
    assert.same({ "shop.py:6" }, lines_of_b2(ordo.read(shop.folder .. "/.coverage")))

    local first = shop:expect(0, "ordo run -- " .. pytest "pytest_cov" .. flags)
    assert.equal(without_times(plain.output), without_times(first.output))
    assert.same({ "shop.py:6" }, lines_of_b2(ordo.corpus(shop.folder .. "/.ordo")[1]:coverage()))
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
    assert.equal(own, declared:expect(0, "ordo prioritize --hook pytest > ordo_order.py && "
      .. pytest "django" .. " -p ordo_order --ordo-order=order.txt").ran)
  end)

  it("finds with --verify a test that needs its place, and keeps it there", function()
    local suite = project {
      ["state.py"] = "ready = False\n",
      ["test_a.py"] = "import state\ndef test_sets(): state.ready = True\n",
      ["test_b.py"] =
        "import os, state\ndef test_needs(): assert state.ready and 'BREAK' not in os.environ\n",
    }
    assert.matches("slows tests", suite:expect(1, "BREAK=1 ordo run -- " .. pytest()).errors)
    local verified = suite:expect(0, "ordo run --verify -- " .. pytest())
    assert.equal("needs sets sets needs", verified.ran)
    assert.matches("test_needs failed only in Ordo's order", verified.errors)
    suite:edit("test_b.py", "state.ready", "bool(state.ready)")
    assert.equal("sets needs", suite:expect(0, "ordo run -- " .. pytest()).ran)
  end)

  it("runs each test in one shard, and passes a shard that has none", function()
    local shop, ran = project(SHOP), {}
    for shard = 1, 4 do
      ran[shard] =
        shop:expect(0, ("ordo run --no-coverage --shard %d/4 -- %s"):format(shard, pytest())).ran
    end
    assert.equal(EVERY_TEST, projects.sorted(table.concat(ran, " ")))
  end)

  it("stops at a budget when no times are recorded", function()
    local suite = project {
      ["test_a.py"] = "import time\ndef test_slow(): time.sleep(0.3)\ndef test_late(): pass\n",
    }
    local limited = suite:expect(0, "ordo run --budget 0.1s -- " .. pytest())
    assert.equal("slow", limited.ran)
    assert.matches("1 of 2 tests did not run", limited.errors)
  end)

  it("records a crash and a pass at the second try, and survives a damaged store", function()
    local suite = project {
      ["test_a.py"] = "import os\ntries = []\ndef test_flaky():\n    tries.append(1)\n"
        .. "    assert len(tries) > 1\ndef test_crash(): os._exit(7)\n",
    }
    suite:expect(7, "ordo run -- " .. pytest "rerunfailures" .. " --reruns 1")
    assert.matches("Failing %(1%):\n  test_a.py::test_crash.*Flaky.*1  test_a.py::test_flaky",
      suite:expect(0, "ordo status").output)
    files.write(suite.folder .. "/.ordo/store.sqlite", ("rubbish"):rep(1000))
    local damaged = suite:expect(7, "ordo run -- " .. pytest())
    assert.equal("flaky crash", damaged.ran)
    assert.matches("runs as given.*damaged", damaged.errors)
  end)
end)
