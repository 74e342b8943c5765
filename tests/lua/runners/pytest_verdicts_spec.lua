-- `ordo run` exits as pytest would, at little cost, and with reports that say the same.
local files = require "ordo.util.files"
local projects = require "support.projects"
local support = require "support.pytest"

local project, pytest = support.project, support.command

projects.describe("venv", "the verdict of ordo run under pytest", function()
  local function with_slow_tests(middle)
    local suite = project {
      ["state.py"] = "ready = False\n", ["shop.py"] = "def price():\n    return 2\n",
      ["test_a.py"] = "def test_slow1(): pass\ndef test_slow2(): pass\n",
      ["test_m.py"] = "import shop, state\n" .. middle, ["test_z.py"] = "def test_z(): pass\n",
    }
    local own = suite:expect(0, "ordo run -- " .. pytest()).ran
    local reversed = suite:expect(0, "ordo run -- " .. pytest()).ran
    assert.equal(own:reverse():gsub("%S+", string.reverse), reversed)
    return suite
  end

  it("confirms a real failure with a few tests, and leaves the reports alone", function()
    local suite =
      with_slow_tests "def test_near(): pass\ndef test_price(): assert shop.price() == 2\n"
    local command = "ordo run -- " .. pytest "pytest_cov" .. " --cov=shop --junitxml=report.xml"
    suite:edit("shop.py", "2", "33")
    local failing = suite:expect(1, command)
    assert.matches("^price .* slow2 near price$", failing.ran)
    assert.equal("ordo: confirming test_m.py::test_price in pytest's own order\n", failing.errors)
    assert.matches('failures="1".*tests="5"', files.read(suite.folder .. "/report.xml"))
    assert.is_true(files.is_file(suite.folder .. "/.coverage"))
  end)

  it("is not misled by a test that needs any one of several others", function()
    local suite = with_slow_tests("def test_before(): state.ready = True\n"
      .. "def test_price(): assert shop.price() and state.ready\n"
      .. "def test_after(): state.ready = True\n")
    suite:edit("shop.py", "2", "33")
    local outcome = suite:expect(0, "ordo run -- " .. pytest() .. " -x --junitxml=report.xml")
    assert.matches("^price before price slow1 ", outcome.ran)
    assert.matches("1 failed.*6 passed", outcome.output)
    assert.matches('failures="0".*tests="6"', files.read(suite.folder .. "/report.xml"))
  end)

  it("does not go by what it knew of a test that has been edited", function()
    local suite = with_slow_tests "def test_price(): pass\n"
    suite:edit("test_a.py", "def test_slow1(): pass",
      "import state\ndef test_slow1(): state.ready = 1")
    suite:expect(0, "ordo run -- " .. pytest())
    suite:edit("test_m.py", "pass", "assert state.ready")
    assert.matches("keeps its place", suite:expect(0, "ordo run -- " .. pytest()).errors)
  end)

  it("passes a test that only tracing fails, and traces it no more", function()
    local suite = project {
      ["test_a.py"] = "import sys\ndef test_untraced():\n"
        .. "    assert not sys.gettrace() and not (hasattr(sys, 'monitoring') "
        .. "and sys.monitoring.get_events(4))\ndef test_other(): pass\n",
    }
    assert.matches("is not traced", suite:expect(0, "ordo run -- " .. pytest()).errors)
    local again = suite:expect(0, "ordo run --coverage -- " .. pytest())
    assert.same({ "", "other untraced" }, { again.errors, projects.sorted(again.ran) })
  end)

  it("does not pass a run that a test ended early", function()
    local suite = project {
      ["test_a.py"] = "import os\ndef test_slow(): assert 'BREAK' not in os.environ\n",
      ["test_b.py"] = "import os, pytest\ndef test_ends():\n"
        .. "    if 'BREAK' in os.environ: pytest.exit('enough', returncode=0)\n",
    }
    suite:expect(0, "ordo run -- " .. pytest() .. " -x")
    suite:expect(1, "BREAK=1 ordo run -- " .. pytest() .. " -x")
  end)
end)
