-- Small Python projects for the specs of `ordo run`, and the command that tests them.
local cached = require "support.cached"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local process = require "ordo.util.process"
local projects = require "support.projects"

local pytest = {}

local CONFTEST = [[
import os, pytest

@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item):
    with open(os.environ["RAN"], "a") as log:
        log.write(item.name[5:] + "\n")
    yield

# Or else the machine's load would decide the order.
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    (yield).get_result().duration = 1 if "slow" in item.name else 0.001
]]

pytest.SHOP = {
  ["shop.py"] = "def price():\n    return 2\n\n\ndef count():\n    return 3\n\n\n"
    .. "def label():\n    return 'a'\n",
  ["tests/test_a.py"] = "import shop\ndef test_a1(): assert shop.price() == 2\n"
    .. "def test_a2(): assert shop.price() > 0\n",
  ["tests/test_b.py"] = "import shop\ndef test_b1(): assert shop.price() == 2\n"
    .. "def test_b2(): assert shop.count() == 3\n",
  ["tests/test_c.py"] = "import shop\ndef test_c1(): assert shop.price() == 2\n"
    .. "def test_c2(): assert shop.label() == 'a'\ndef test_c3(): assert shop.price() < 9\n",
}
pytest.EVERY_TEST = "a1 a2 b1 b2 c1 c2 c3"

function pytest.project(texts)
  local all = {
    ["conftest.py"] = CONFTEST, [".gitignore"] = "__pycache__\n.coverage\n.pytest_cache\n.tox\n",
  }
  for path, text in pairs(texts) do
    all[path] = text
  end
  return projects.new(all, { makes_up_times = true })
end

local PLUGINS = { "django", "xdist", "pytest_cov", "rerunfailures", "randomly", "syrupy" }

-- The command, with only these plugins, since loading Django for every run would be slow.
function pytest.command(...)
  local words, is_wanted = { projects.python(), "-m pytest -q" }, lists.set { ... }
  for _, plugin in ipairs(PLUGINS) do
    words[#words + 1] = not is_wanted[plugin] and "-p no:" .. plugin or nil
  end
  words[#words + 1] = not is_wanted.xdist and "-p no:xdist.looponfail" or nil
  return table.concat(words, " ")
end

-- A Python that has sys.monitoring.
function pytest.newer_python()
  return cached("pytest-3.13", "pytest pytest-cov", function(folder)
    assert(process.run { "python3.13", "-m", "venv", folder }.ok)
    assert(process.run { folder .. "/bin/pip", "install", "--quiet", "pytest", "pytest-cov" }.ok)
  end) .. "/bin/python"
end

-- The lines of the project's own code, outside its tests, that the store has for a test.
function pytest.recorded_lines(project, test)
  local coverage = ordo.corpus(project.folder .. "/.ordo")[1]:coverage()
  return lists.filter(lists.pick(coverage:units(), coverage:row(test)), function(unit)
    return not unit:find "test"
  end)
end

return pytest
