-- The store of `ordo run`: its versions, its bounds, and what it must not hold.
local files = require "ordo.util.files"
local host = require "support.host"
local lfs = require "lfs"
local lists = require "ordo.util.lists"
local ordo = require "ordo"
local script_runner = require "support.script_runner"
local sqlite = require "ordo.core.sqlite"
local store = require "ordo.runners.store"
local upkeep = require "ordo.runners.store.upkeep"
local value = require "ordo.core.value"

local FIXTURE = "tests/fixtures/stored/store-v%d.sqlite"

describe("the store of ordo run", function()
  local function fill(runs, tests)
    local opened = store.open_in(host.folder())
    opened:change(function()
      for run = 1, runs do
        local names = lists.map(lists.range(tests), function(test) return run .. "." .. test end)
        opened:suite "s":add_run({
          id = tostring(run), started = run, snapshot = "", changed = "", planned = tests,
          reordered = 0, flaky = "",
        }, { tests = names, verdicts = lists.map(names, function() return "pass" end),
          durations = lists.range(tests) })
        opened:trim(false)
      end
    end)
    return opened
  end

  local function check_fixture(path)
    local suite = ordo.corpus(path)[1]
    assert.same({ "tests/test_b.py::test_b1", "tests/test_b.py::test_b2" }, suite:tests())
    assert.same({ "pass", "fail" }, suite:history():run(2).verdicts)
    assert.same({ "shop.py" }, suite:history():run(2).changed)
    assert.matches("^%x+$", suite:history():run(2).commit)
    assert.same({ "shop.py:6", "tests/test_b.py:3" },
      lists.pick(suite:coverage():units(), suite:coverage():row(2)))
    local opened <close> = store.open(path)
    assert.same({ "tests/test_b.py::test_b1" }, opened:suite "pytest":tests_with "pinned")
  end

  for version = 1, 2 do
    it(("opens whole as version %d wrote it, and is not changed by reading"):format(version),
      function()
      local before = files.read(FIXTURE:format(version))
      check_fixture(FIXTURE:format(version))
      assert.equal(before, files.read(FIXTURE:format(version)))
    end)
  end

  it("loses its source text, and nothing else, when it is migrated", function()
    local root = host.folder()
    local path = root .. "/.ordo/store.sqlite"
    files.write(path, files.read(FIXTURE:format(1)))
    files.write(root .. "/.ordo/hooks/0/ordo_run.py", "")
    local database = sqlite.open(path)
    database:script [[PRAGMA secure_delete = OFF; INSERT INTO snapshots VALUES ('x', '', 'DELETED');
      DELETE FROM snapshots WHERE id = 'x']]
    database:close()
    assert.matches("return 44", files.read(path))
    assert.matches("DELETED", files.read(path))

    assert.is_true(host.run({ "status" }, { folder = root }).ok)
    assert.not_matches("return 44", files.read(path))
    assert.not_matches("DELETED", files.read(path))
    assert.equal("rw-------", lfs.attributes(path, "permissions"))
    assert.same({ ".gitignore", "store.sqlite" }, files.list(root .. "/.ordo"))
    check_fixture(path)
  end)

  it("still knows the change and a command's history after its migration #needs:git", function()
    local suite = script_runner.project()
    local words = "sh -c sh check {junit} t1 t2 {order} --token=SECRET"
    local commit = suite:expect(0, "git rev-parse HEAD").output:match "%x+"
    suite:write { [".ordo/store.sqlite"] = files.read(FIXTURE:format(1)), ["kept.py"] = "a\nb\n" }
    local database = sqlite.open(suite.folder .. "/.ordo/store.sqlite")
    database:query("UPDATE snapshots SET revision = ?, files = CAST(? AS BLOB)", commit,
      value.pack { ["kept.py"] = "a\nb\n" })
    database:query("UPDATE suites SET name = ?", words)
    database:query("UPDATE runs SET suite = ?", words)
    database:close()

    suite:expect(0, "echo t0 >> tests.txt; "
      .. "ordo run -- sh -c 'sh check {junit} t1 t2' {order} --token=SECRET")
    local history = ordo.corpus(suite.folder .. "/.ordo")[1]:history()
    assert.same({ 3, { "tests.txt" } }, { #history, history:run(3).changed })
    assert.not_matches("SECRET", files.read(suite.folder .. "/.ordo/store.sqlite"))
  end)

  it("holds no text and no argument, and is all that Ordo leaves #needs:git", function()
    local suite = script_runner.project()
    suite:write { ["settings.py"] = "PASSWORD = 'SECRET'\n", check = "# SECRET\n"
      .. files.read(suite.folder .. "/check") }
    suite:expect(0, "ordo run -- sh -c 'sh check {junit} t1' {order} --token=SECRET")
    local path = suite.folder .. "/.ordo/store.sqlite"
    assert.not_matches("SECRET", files.read(path))
    assert.equal("rw-------", lfs.attributes(path, "permissions"))
    assert.same({ ".gitignore", "store.sqlite" }, files.list(suite.folder .. "/.ordo"))
  end)

  it("keeps the newest 300 runs", function()
    local opened <close> = fill(310, 1)
    local history = opened:suite "s":history()
    assert.same({ 300, "11.1", "310.1" },
      { #history, history:run(1).tests[1], history:run(300).tests[1] })
  end)

  it("drops old runs and their names to stay within its size", function()
    local most = upkeep.MOST_BYTES
    finally(function() upkeep.MOST_BYTES = most end)
    upkeep.MOST_BYTES = 300000
    local opened <close> = fill(60, 500)
    local history = opened:suite "s":history()
    assert.is_true(lfs.attributes(opened.path, "size") <= 300000 and #history > 5)
    assert.equal("60.500", history:run(#history).tests[500])
  end)
end)
