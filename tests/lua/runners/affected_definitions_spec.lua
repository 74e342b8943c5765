-- `ordo run --affected` after edits outside the bodies of functions. Plain pytest says which tests
-- an edit breaks, and those must all be selected.
local lists = require "ordo.util.lists"
local projects = require "support.projects"
local support = require "support.pytest"

local PROJECT = {
  ["shop/__init__.py"] =
    'from .rates import rate as price\nfrom .sizes import *\n__version__ = "1"\n',
  ["shop/rates.py"] = [[
BASE = 2
DOUBLE = BASE * 2
def rate(extra=0):
    """Gives the rate."""
    return DOUBLE + extra
class Till:
    coins = 5
    def count(self):
        return self.coins
class BigTill(Till):
    pass
]],
  ["shop/sizes.py"] = "SMALL = 1\nLARGE = 9\n",
  ["shop/flags.py"] = "ON = True\n",
  ["shop/plugins.py"] = [[
FOUND = []
class Plugin:
    def __init_subclass__(cls):
        FOUND.append(cls.name)
class Csv(Plugin):
    name = "csv"
]],
  ["tests/test_rates.py"] = [[
import shop
from shop import rates as r
def test_price():
    assert shop.price() == 4
def test_till():
    assert r.BigTill().coins == 5
def test_version():
    assert shop.__version__ == "1"
def test_large():
    assert shop.LARGE == 9
def test_idle():
    pass
]],
  ["tests/test_indirect.py"] = [[
import pytest, sys
from shop import flags, plugins, sizes
def test_handed():
    assert len([name for name in dir(flags) if name.isupper()]) == 1
@pytest.mark.parametrize("size", [sizes.SMALL], ids=["a"])
def test_case(size):
    assert size == 1
class Checks:
    def test_mixed(self):
        assert self.most == 3
class TestSome(Checks):
    most = 3
]],
  ["tests/test_plugins.py"] = "from shop.plugins import FOUND\ndef test_found():\n"
    .. "    assert FOUND == ['csv']\n",
  ["tests/test_anything.py"] = "import shop, sys\ndef test_anything():\n"
    .. "    assert getattr(sys.modules['shop.' + 'si' + 'zes'], 'SM' + 'ALL') == 1\n",
}

local function selected_in(dry_run)
  local tests = {}
  for test, reason in dry_run:gmatch "::test_(%S+)  %((.-)%)\n" do
    tests[#tests + 1] = not reason:find "^left out" and test or nil
  end
  return table.concat(lists.sorted_keys(lists.set(tests)), " ")
end

projects.describe("venv", "ordo run --affected, after an edit to a definition", function()
  local shop
  local function run(code, options)
    local command = ("ordo run --affected %s -- %s"):format(options or "", support.command())
    return shop:expect(code, command)
  end
  before_each(function()
    shop = support.project(PROJECT)
    run(0)
  end)

  -- Checks which tests are selected, and that pytest by itself fails no others.
  local function check(expected, path, old, new)
    shop:edit(path, old, new)
    local plain = shop:shell(support.command())
    assert.equal(expected, selected_in(run(0, "--dry-run").output))
    for failed in plain.output:gmatch "FAILED %S*::test_(%S+)" do
      assert.truthy(expected:find(failed, 1, true), failed)
    end
    shop:edit(path, new, old)
  end

  it("runs the tests that use it, through other definitions and aliases", function()
    check("anything price", "shop/rates.py", "BASE = 2", "BASE = 33")
    check("anything price", "shop/rates.py", "extra=0", "extra=11")
    check("anything till", "shop/rates.py", "coins = 5", "coins = 66")
    check("anything version", "shop/__init__.py", '"1"', '"22"')
    check("anything large", "shop/sizes.py", "LARGE = 9", "LARGE = 10")
  end)

  it("runs the tests that reach it without naming it", function()
    check("anything handed", "shop/flags.py", "ON = True", "ON = True\nOFF = False")
    check("anything case[a]", "shop/sizes.py", "SMALL = 1", "SMALL = 22")
    check("mixed", "tests/test_indirect.py", "most = 3", "most = 44")
    check("case[a] found handed mixed", "shop/plugins.py", '"csv"', '"json"')
  end)

  it("runs a new test without the others of its file", function()
    check("new", "tests/test_rates.py", "def test_idle", "def test_new():\n    pass\ndef test_idle")
  end)

  it("finds an edit that breaks only an import", function()
    shop:edit("shop/flags.py", "ON = True", "ON = True\nunused = missing")
    assert.matches("NameError", run(2).output)
    assert.matches("NameError", run(2).output)
    shop:edit("shop/flags.py", "missing", "ON")
    run(0)
    shop:edit("shop/flags.py", "ON = True\nunused = ON", "unused =  ON\nON = True")
    assert.matches("NameError", run(2).output)
  end)

  it("finds an edit that breaks an import within a function", function()
    shop:write {
      ["shop/late.py"] = "from .later import *\n", ["shop/later.py"] = "from .sizes import SMALL\n",
      ["tests/test_late.py"] = "def test_late():\n    import shop.late\n",
    }
    run(0)
    check("anything late", "shop/later.py", "SMALL", "SMALL\nUNUSED = missing")
  end)

  it("names the definition in a dry run, also from a branch point", function()
    shop:expect(0, "git branch trunk")
    shop:edit("shop/rates.py", "BASE = 2", "BASE = 1 + 1")
    local reason = "test_price  %(BASE in shop/rates.py has changed%).*test_till  %(left out"
    assert.matches(reason, run(0, "--dry-run").output)
    run(0)
    assert.matches(reason, run(0, "--dry-run --base trunk").output)
  end)

  it("keeps no word of the code in its store", function()
    shop:edit("shop/rates.py", "return DOUBLE", 'password = "swordfish"\n    return DOUBLE')
    run(0)
    local store <close> = require "ordo.runners.store".open(shop.folder .. "/.ordo/store.sqlite",
      shop.folder)
    local row = store.database:query "SELECT size, graph FROM dependencies"[1]
    local stored = require "ordo.core.bytes".inflate(row.graph, row.size)
    assert.same({ true, false }, { stored:find "BigTill" ~= nil, stored:find "swordfish" ~= nil })
  end)
end)
