-- `ordo run --affected`, `--base` and `--confidence`, under the real pytest.
local files = require "ordo.util.files"
local host = require "support.host"
local projects = require "support.projects"
local support = require "support.pytest"

local pytest = support.command

local SHOP = {
  ["shop/__init__.py"] = "",
  ["shop/prices.py"] = "def price():\n    return 2\n\n\ndef unused():\n    return 0\n",
  ["shop/limits.py"] = "def compute():\n    return 5\n\n\nMOST = compute()\nLEAST = 1\n",
  ["shop/stock.py"] = "from .limits import MOST\n\n\ndef fill():\n    return [1]\n",
  ["data/rate.txt"] = "3\n",
  ["tests/conftest.py"] = "import pytest\n@pytest.fixture(scope='session')\ndef shelf():\n"
    .. "    from shop import stock\n    return stock.fill()\n",
  ["tests/test_prices.py"] = "from shop import prices\ndef test_price():\n"
    .. "    assert prices.price() == 2\ndef test_idle():\n    pass\n",
  ["tests/test_limits.py"] =
    "from shop import limits\ndef test_most():\n    assert limits.MOST == 5\n",
  ["tests/test_shelf.py"] = "def test_first(shelf):\n    assert shelf\n"
    .. "def test_second(shelf):\n    assert shelf == [1]\n",
  ["tests/test_inputs.py"] = [[
import os
def test_opens():
    assert open("data/rate.txt").read() == "3\n"
def test_lists():
    assert len(os.listdir("data")) == 1
def test_variable():
    assert os.environ.get("MODE") != "bad"
def test_scratch(tmp_path):
    (tmp_path / "a").write_text("a")
    assert (tmp_path / "a").read_text() == "a"
]],
}
local EVERY_TEST = "first idle lists most opens price scratch second variable"

local function distinct(ran)
  local seen = {}
  return projects.sorted((ran:gsub("%S+", function(test)
    local was_seen = seen[test]
    seen[test] = true
    return was_seen and "" or nil
  end)))
end

-- A recorded project, and a function that runs its affected tests and returns their names.
local function recorded(command, texts)
  local shop = support.project(texts or SHOP)
  local function run(code, before, options)
    local outcome = shop:expect(code, ("%s ordo run --affected %s -- %s"):format(before or "",
      options or "", command or pytest()))
    return distinct(outcome.ran), outcome
  end
  run(0)
  return shop, run
end

local function check_code(command)
  local shop, run = recorded(command)
  local function affected_by(code, path, old, new)
    shop:edit(path, old, new)
    local ran = run(code)
    shop:edit(path, new, old)
    run(0)
    return ran
  end
  assert.equal("price", affected_by(1, "shop/prices.py", "return 2", "return 22"))
  assert.equal("", affected_by(0, "shop/prices.py", "return 0", "return 10"))
  -- One function ran only at import, and the other only in the first user of a shared fixture.
  assert.equal("first most second", affected_by(1, "shop/limits.py", "return 5", "return 55"))
  assert.equal("first second", affected_by(1, "shop/stock.py", "[1]", "[1, 2]"))
  assert.equal("first most second", affected_by(0, "shop/limits.py", "LEAST = 1", "print(1)"))
  affected_by(2, "shop/prices.py", "return 0", "return return")
end

projects.describe("venv", "ordo run --affected", function()
  it("starts no pytest while nothing is affected, and says what it left out", function()
    local shop, run = recorded()
    shop:write { ["shop/notes.txt"] = "", ["README"] = "new\n" }
    run(0)
    shop:write { ["README"] = "edited\n" }
    local _, outcome = run(0)
    assert.same({ "", "ordo: 9 of 9 tests left out, as not affected\n" },
      { outcome.output, outcome.errors })
  end)

  it("runs the tests of changed code, also if it ran at import or in a shared fixture", function()
    check_code(pytest())
  end)

  it("does so beside the project's own tracer", function()
    check_code(pytest "pytest_cov" .. " --cov=shop")
  end)

  it("follows the files, folders and variables that a test has read", function()
    local shop, run = recorded()
    -- The tests before it in its file run only to confirm its failure.
    assert.equal("lists opens variable", (run(1, "MODE=bad")))
    assert.equal("variable", (run(0)))
    shop:write { ["data/rate.txt"] = "4\n" }
    assert.matches("test_opens  %(data/rate.txt has changed%).*test_most  %(left out",
      select(2, run(0, "", "--dry-run")).output)
    assert.equal("opens", (run(1)))
    shop:write { ["data/more.txt"] = "" }
    assert.equal("lists opens", (run(1)))
  end)

  it("collects only the files that it needs, and finds new ones", function()
    local shop, run = recorded()
    shop:write { ["tests/test_new.py"] = "def test_new():\n    assert False\n" }
    local ran, outcome = run(1)
    assert.equal("new", ran)
    assert.not_matches("deselected", outcome.output)
  end)

  it("runs everything after a change to the configuration or the installed packages", function()
    local packages = host.folder() .. "/site-packages"
    files.write(packages .. "/library.py", "VALUE = 1\n")
    local shop, run = recorded()
    shop:edit("tests/test_prices.py", "from shop", "import library\nfrom shop")
    local installed = "PYTHONPATH=" .. packages
    run(0, installed)
    for _, path in ipairs { shop.folder .. "/pytest.ini", packages .. "/library.py", packages
      .. "/new.py" } do
      assert.equal("", (run(0, installed)))
      files.write(path, "# edited\n")
      assert.equal(EVERY_TEST, (run(0, installed)))
    end
  end)

  it("always runs a test that starts a process", function()
    local _, run = recorded(nil, { ["test_a.py"] = [[
import subprocess
def test_starts():
    subprocess.run(["true"])
def test_plain():
    pass
]] })
    assert.equal("starts", (run(0)))
  end)

  it("runs a skipped test once what it asked about has changed", function()
    local shop, run = recorded(nil, { ["test_a.py"] = [[
import os, pathlib, pickle, pytest
def test_asks():
    if not os.path.exists("flag"):
        pytest.skip()
def test_size():
    assert pathlib.Path("data").stat().st_size == 1
def test_pickles():
    assert pickle.loads(pickle.dumps(os.stat))(".")
]], ["test_b.py"] = [[
import pytest, shutil
@pytest.mark.skipif(not shutil.which("./tool"), reason="no tool")
def test_marked():
    pass
]], data = "a" })
    assert.equal("", (run(0)))
    shop:write { flag = "" }
    assert.equal("asks", (run(0)))
    shop:expect(0, "touch tool && chmod +x tool")
    assert.equal("marked", (run(0)))
    shop:write { data = "ab" }
    assert.equal("asks size", (run(1)))
  end)

  it("tells pytest's settings from those of other tools", function()
    local shop, run = recorded()
    shop:write { ["pyproject.toml"] = '[project]\nversion = "1"\n[tool.pytest.ini_options]\n' }
    run(0)
    shop:edit("pyproject.toml", '"1"', '"22"')
    assert.equal("", (run(0)))
    shop:edit("pyproject.toml", "options]", "options]\nxfail_strict = true")
    assert.equal(EVERY_TEST, (run(0)))
  end)

  it("runs the tests that got a result from a cache", function()
    local shop, run = recorded(nil, {
      ["rates.py"] = "import functools\ndef load():\n    return 2\n@functools.lru_cache()\n"
        .. "def rate():\n    return load()\n",
      ["test_a.py"] = "import rates\ndef test_fills():\n    assert rates.rate()\n"
        .. "def test_reads():\n    assert rates.rate() == 2\n",
      ["test_b.py"] = "def test_other():\n    pass\n",
    })
    shop:edit("rates.py", "2", "33")
    assert.equal("fills reads", (run(1)))
  end)

  it("runs the tests that got a result which an earlier one had kept", function()
    local shop, run = recorded(nil, {
      ["rates.py"] = [[
import functools
FACTOR = 2
known = {}
def load(name):
    return FACTOR * int(open(name).read())
def rate(name):
    if name not in known:
        known[name] = load(name)
    return known[name]
def fee():
    return 1
class Till:
    @functools.cached_property
    def charge(self):
        return fee()
till = Till()
def show():
    return "a"
]],
      euro = "1",
      ["test_a.py"] = [[
import rates
def test_fills():
    assert rates.rate("euro") and rates.till.charge and rates.show()
def test_rate():
    assert rates.rate("euro")
def test_charge():
    assert rates.till.charge
]],
    })
    local function affected_by(path, old, new)
      shop:edit(path, old, new)
      return (run(0))
    end
    assert.equal("fills rate", affected_by("rates.py", "FACTOR = 2", "FACTOR = 33"))
    assert.equal("fills rate", affected_by("rates.py", "* int", "* float"))
    assert.equal("fills rate", affected_by("euro", "1", "22"))
    assert.equal("charge fills", affected_by("rates.py", "return 1", "return 22"))
    assert.equal("fills", affected_by("rates.py", '"a"', '"bb"'))
  end)

  it("leaves out a test again after it was flaky once", function()
    local shop, run = recorded()
    shop:write { ["tests/test_flaky.py"] = [[
import os
def test_flaky():
    is_first = not os.path.isdir("tried")
    os.makedirs("tried", exist_ok=True)
    assert not is_first
]] }
    local _, outcome = run(0)
    assert.matches("test_flaky keeps its place\n", outcome.errors)
    run(0)
    assert.equal("", (run(0)))
  end)

  local ORDERED = {
    ["shop.py"] = "opened = []\ndef price():\n    return 2\n",
    ["test_a.py"] = "import shop\ndef test_opens():\n    shop.opened.append('a')\n"
      .. "def test_sells():\n    assert shop.price() and shop.opened\n"
      .. "def test_later():\n    pass\n",
  }

  it("passes as pytest does when a test needs an earlier one of its file", function()
    local shop, run = recorded(nil, ORDERED)
    shop:edit("shop.py", "2", "33")
    local ran, outcome = run(0)
    assert.equal("opens sells", ran)
    assert.matches("test_sells keeps its place", outcome.errors)
    shop:edit("shop.py", "33", "444")
    ran, outcome = run(0)
    assert.equal("later opens sells", ran)
    assert.not_matches("failed", outcome.output)
  end)

  it("runs every test under --verify, and so finds a prerequisite in another file", function()
    local shop, run = recorded(nil, {
      ["shop.py"] = ORDERED["shop.py"],
      ["test_a.py"] = "import shop\ndef test_opens():\n    shop.opened.append('a')\n",
      ["test_b.py"] = "import shop\ndef test_sells():\n    assert shop.price() and shop.opened\n",
    })
    shop:edit("shop.py", "2", "33")
    assert.equal("opens sells", (run(0, "", "--verify")))
    assert.equal("opens sells", (run(0)))
  end)

  it("selects under xdist", function()
    local shop, run = recorded(pytest "xdist" .. " -n2")
    shop:edit("shop/prices.py", "return 2", "return 1 + 1")
    assert.equal("price", (run(0)))
  end)

  it("takes the change from a branch point, though its tests have passed", function()
    local shop, run = recorded()
    shop:expect(0, "git branch trunk")
    shop:edit("shop/prices.py", "return 2", "return 1 + 1")
    shop:commit()
    assert.same({ "price", "", "price" }, { (run(0)), (run(0)), (run(0, "", "--base trunk")) })
    assert.matches("%-%-base nowhere: git finds no commit",
      select(2, run(1, "", "--base nowhere")).errors)
  end)

  it("refuses a wrapper, and a runner whose tests it cannot see into", function()
    local shop = support.project(SHOP)
    assert.matches("cannot see what else 'tox' does",
      shop:expect(1, "ordo run --affected -- tox").errors)
    assert.matches("cannot under 'ctest'", shop:expect(1, "ordo run --affected -- ctest").errors)
  end)
end)

projects.describe("python3.13", "ordo run --affected under sys.monitoring", function()
  it("runs the tests of changed code", function()
    check_code(support.newer_python() .. " -m pytest -q")
  end)

  it("charges a module with its import, and not with what the importing test does next", function()
    local shop, run = recorded(support.newer_python() .. " -m pytest -q", {
      ["outer.py"] = "import inner\nVALUE = inner.compute()\n",
      ["inner.py"] = "def compute():\n    return 1\ndef later():\n    return 2\n",
      ["test_a.py"] = "def test_first():\n    import outer\n    assert outer.inner.later()\n"
        .. "def test_second():\n    import outer\n    assert outer.VALUE\n",
    })
    shop:edit("inner.py", "return 2", "return 22")
    assert.equal("first", (run(0)))
    shop:edit("inner.py", "return 1", "return 11")
    assert.equal("first second", (run(0)))
  end)
end)

projects.describe("venv", "ordo run --confidence", function()
  it("runs the likeliest failures, and says how many tests it left out", function()
    local shop = support.project(support.SHOP)
    local command = "ordo run --confidence 0.5 -- " .. pytest()
    assert.equal(support.EVERY_TEST, shop:expect(0, command).ran)
    shop:edit("shop.py", "return 3", "return 44")
    local outcome = shop:expect(1, command)
    assert.equal("b1 b2", distinct(outcome.ran))
    assert.matches("6 of 7 tests left out, as unlikely", outcome.errors)
  end)
end)
