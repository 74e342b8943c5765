-- `ordo run` records pytest's coverage without changing the project's own figures.
local host = require "support.host"
local projects = require "support.projects"
local support = require "support.pytest"

local project, pytest, SHOP = support.project, support.command, support.SHOP
local B2 = "tests/test_b.py::test_b2"

local function without_times(output)
  return (output:gsub("in [%d.]+s", ""))
end

local function check_beside_own_coverage(python, command)
  for _, settings in ipairs { "",
    "branch = true\ndynamic_context = test_function\nomit = shop.py" } do
    local shop = project(SHOP)
    shop:write { [".coveragerc"] = "[run]\n" .. settings .. "\n" }
    local run = command:gsub("%-m pytest", "-m coverage run -m pytest")
    for _, line in ipairs { command
      .. " --cov", ("%s && %s -m coverage report"):format(run, python) } do
      local plain = shop:expect(0, line)
      local ordered = shop:expect(0, "rm -rf .ordo; ordo run -- " .. line)
      assert.equal(without_times(plain.output), without_times(ordered.output))
      assert.same({ "shop.py:6" }, support.recorded_lines(shop, B2))
    end
  end
end

projects.describe("venv", "the coverage of ordo run under pytest", function()
  it("is recorded beside the project's own, whatever its settings", function()
    check_beside_own_coverage(projects.python(), pytest "pytest_cov")
  end)

  it("counts an installed copy as the project's code, and says so", function()
    local shop, packages = project(SHOP), host.folder() .. "/site-packages"
    shop:expect(0, "mkdir src; git mv shop.py src; install -D src/shop.py -t " .. packages)
    local outcome = shop:expect(0, ("PYTHONPATH=%s ordo run -- %s"):format(packages, pytest()))
    assert.matches("installed copy of shop", outcome.errors)
    assert.same({ "src/shop.py:6" }, support.recorded_lines(shop, B2))
  end)

  it("serves a technique that needs all of it", function()
    local shop = project(SHOP)
    shop:edit("tests/test_b.py", "shop.count() == 3",
      "shop.count() and shop.price() and shop.label()")
    shop:expect(0, "ordo run -- " .. pytest())
    assert.matches("^b2 ", shop:expect(0, "ordo run --technique total -- " .. pytest()).ran)
  end)
end)

projects.describe("python3.13", "the coverage of ordo run under sys.monitoring", function()
  it("has each test's own lines, beside the project's coverage", function()
    local python = support.newer_python()
    check_beside_own_coverage(python, python .. " -m pytest -q")
    local shop = project(SHOP)
    shop:expect(0, ("COVERAGE_CORE=sysmon ordo run -- %s -m pytest --cov"):format(python))
    for _, test in ipairs { "test_a.py::test_a1", "test_a.py::test_a2", "test_c.py::test_c3" } do
      assert.same({ "shop.py:2" }, support.recorded_lines(shop, "tests/" .. test))
    end
  end)
end)
