-- `ordo run` and `ordo status` with a shell script as the test runner.
local files = require "ordo.util.files"
local host = require "support.host"
local ordo = require "ordo"
local projects = require "support.projects"
local script_runner = require "support.script_runner"

local EVERY_TEST, COMMAND = "t1 t2 t3 t4 t5 t6", script_runner.COMMAND
local project, count = script_runner.project, script_runner.count

describe("ordo run #needs:git", function()
  it("records the first run, and starts the next with its failure", function()
    local suite = project()
    assert.equal("t6 t5 t4 t3 t2 t1", suite:expect(3, "FAIL=t2 ordo run" .. COMMAND).ran)
    local second = suite:expect(3, "FAIL=t2 ordo run" .. COMMAND)
    assert.equal("t2 t1 t3 t4 t5 t6 " .. script_runner.OWN_ORDER, second.ran)
    assert.equal("failed\n", second.output)
    assert.equal("ordo: confirming t2 in command's own order\n", second.errors)
    assert.equal("", suite:expect(0, "git status --porcelain").output)
    assert.matches("2.00 s against 20.00 s.*Slowest:\n +6.000 s  t6",
      suite:expect(0, "ordo status").output)
    suite:expect(0, "ordo run" .. COMMAND)
    assert.matches("Flaky[^\n]*\n +1  t2\n", suite:expect(0, "ordo status").output)
  end)

  it("gives the order as a file, which is empty until something is recorded", function()
    local suite = project()
    local line =
      [[FAIL=t2 ordo run -- sh -c 'sh check {junit} $(cat {order} tests.txt | awk "!seen[\$0]++")']]
    assert.equal("t6 t5 t4 t3 t2 t1", suite:expect(3, line).ran)
    assert.matches("^t2 ", suite:expect(3, line).ran)
  end)

  it("keeps a name with a line break on one line", function()
    local suite = projects.new {
      report = '<testsuite><testcase name="a&#10;b" time="2"/>'
        .. '<testcase name="c" time="1"/></testsuite>',
    }
    local line = "ordo run -- sh -c 'cat {order}; cp report {junit}'"
    assert.equal("c\n$'a\\nb'\n", suite:expect(0, line .. " && " .. line).output)
  end)

  it("runs what fits a budget, and says how many tests did not run", function()
    local suite = project()
    suite:expect(0, "ordo run" .. COMMAND)
    local limited = suite:expect(0, "ordo run --budget 6.5s" .. COMMAND)
    assert.equal("t1 t2 t3", limited.ran)
    assert.matches("3 of 6 tests did not run", limited.errors)
  end)

  it("names a failing test that a budget leaves out", function()
    local suite = project()
    suite:expect(3, "FAIL=t6 ordo run" .. COMMAND)
    assert.matches("failed when they last ran:\n  t6\n",
      suite:expect(0, "FAIL=t6 ordo run --budget 3.5s" .. COMMAND).errors)
  end)

  it("refuses a shard or a budget that it cannot keep to", function()
    local suite = project()
    local function refusal(line)
      local outcome = suite:expect(1, line)
      assert.equal("", outcome.ran)
      return outcome.errors
    end
    assert.matches("no durations are recorded", refusal("ordo run --budget 5s" .. COMMAND))
    suite:expect(0, "ordo run" .. COMMAND)
    assert.matches("no test fits", refusal("ordo run --budget 1ms" .. COMMAND))
    assert.matches("cannot leave out", refusal "ordo run --shard 1/2 -- sh check /dev/null t1")
    assert.matches("ran tests that were left out: t",
      suite:expect(1, "ordo run --shard 1/2" .. COMMAND .. " t1 t2 t3 t4 t5 t6").errors)
    assert.matches("did not run t",
      suite:expect(1, "DROP='t5 t6' ordo run --shard 1/2" .. COMMAND).errors)
    assert.matches("without its store",
      refusal("truncate -s 5000 .ordo/store.sqlite; ordo run --shard 1/2" .. COMMAND))
  end)

  it("refuses to merge shards that started from different stores", function()
    local suite, copies = project(), host.folder()
    suite:expect(0, ("cp -r . %s/1 && cd $_ && ordo run --shard 1/2%s"):format(copies, COMMAND))
    suite:expect(0, "ordo run" .. COMMAND)
    suite:expect(0, ("cp -r . %s/2 && cd $_ && ordo run --shard 2/2%s"):format(copies, COMMAND))
    assert.matches("2/.ordo/store.sqlite: this shard .* another way",
      suite:expect(1, ("ordo status --merge %s/*/.ordo"):format(copies)).errors)
  end)

  it("takes every line of a list as a name", function()
    local suite = projects.new {
      list = "\u{feff}first\r\ntest_name\r\n\r\nname\r\na,b\r\n\"c\";\r\n3 passed in 1s\r\n",
    }
    local echo = " --junit none -- printf '%s|' {tests}"
    for _, list in ipairs { "list", "<(cat list)" } do
      assert.equal('first|test_name|name|a,b|"c";|3 passed in 1s|',
        suite:expect(0, "ordo run --list " .. list .. echo).output)
    end
  end)

  it("records a runner that takes files and reports cases", function()
    local suite = projects.new({
      list = "test/a.test.ts\ntest/b.test.ts\ntest/c.test.ts\n",
      report = [[<testsuites>
        <testsuite name="a"><testcase classname="test/a.test.ts" name="x &gt; 1" time="2"/>
          <testcase classname="test/a.test.ts" name="x &gt; 2" time="2"/></testsuite>
        <testsuite name="test/b.test.ts"><testcase classname="y" name="1" time="3"/></testsuite>
        <testsuite name="c"><testcase classname="z" name="1" file="/ci/test/c.test.ts" time="1"/>
        </testsuite></testsuites>]],
    }, { makes_up_times = true })
    local line = [[ordo run --list list -- sh -c 'echo $*; cp report {junit}' - {tests}]]
    suite:expect(0, line)
    assert.equal("test/c.test.ts test/b.test.ts test/a.test.ts\n", suite:expect(0, line).output)
  end)

  it("follows another technique, or a file of the user's", function()
    local suite = project()
    suite:write { ["order.txt"] = "t2\nt5\ngone\nt1\n" }
    assert.equal("t6 t4 t3 t2 t5 t1", suite:expect(0, "ordo run --order order.txt" .. COMMAND).ran)
    assert.equal(EVERY_TEST, suite:expect(0, "ordo run --technique quickest" .. COMMAND).ran)
    local lacking = suite:expect(0, "ordo run --technique additional" .. COMMAND)
    assert.equal(script_runner.OWN_ORDER, lacking.ran)
    assert.matches("'additional' needs", lacking.errors)
    assert.matches("which tests will fail",
      suite:expect(1, "ordo run --technique optimal" .. COMMAND).errors)
  end)

  it("starts nothing after a signal that comes while it orders", function()
    local suite = project()
    suite:write { ["slow.lua"] = [[return { name = "slow", score = function()
      io.popen(("kill -%s $PPID"):format(os.getenv "SIGNAL")):close()
      while true do end
    end }]] }
    for signal, code in pairs { INT = 130, TERM = 143 } do
      local outcome = suite:expect(code,
        ("SIGNAL=%s ordo run --technique slow.lua%s; exit $?"):format(signal, COMMAND))
      assert.equal("", outcome.ran)
      assert.not_matches("ordo:", outcome.errors)
    end
  end)

  it("runs the command when it has nowhere to write", function()
    local suite = project()
    local outcome = suite:expect(3, "FAIL=t1 TMPDIR=/dev/null ordo run" .. COMMAND)
    assert.same({ script_runner.OWN_ORDER, "failed\n" }, { outcome.ran, outcome.output })
    assert.matches("runs as given", outcome.errors)
  end)

  it("spends none of a budget on a test that is always skipped", function()
    local suite = project()
    suite:expect(0, "SKIP=t6 ordo run" .. COMMAND)
    local limited = suite:expect(0, "SKIP=t6 ordo run --budget 15.5s" .. COMMAND)
    assert.equal(EVERY_TEST, limited.ran)
  end)

  it("splits by duration, and merges the shards' stores", function()
    local suite, ran = project(), {}
    suite:expect(3, "FAIL='t4 t5 t6' ordo run" .. COMMAND)
    local copies = host.folder()
    for shard = 1, 3 do
      ran[shard] = suite:expect(0, ("cp -r . %s/%d && cd $_ && ordo run --shard %d/3%s")
        :format(copies, shard, shard, COMMAND)).ran
    end
    table.sort(ran)
    assert.same({ "t4 t3", "t5 t2", "t6 t1" }, ran)
    local merge = ("ordo status --merge %s/*/.ordo"):format(copies)
    assert.matches("6 tests, 4 runs", suite:expect(0, merge).output)
    assert.matches("6 tests, 4 runs", suite:expect(0, merge).output)
    assert.matches("expected a store", suite:shell "ordo status --merge check".errors)
  end)

  it("passes on input, output, the exit status and signals", function()
    local suite = project()
    local outcome = suite:expect(9, "echo in | ordo run -- sh -c 'cat; echo out >&2; exit 9'")
    assert.equal("in\n", outcome.output)
    assert.matches("runs as given[^\n]*\nout\n$", outcome.errors)
    suite:expect(127, "ordo run -- no-such-program")
    suite:expect(128 + 15, "ordo run -- sh -c 'kill $$' {order} {junit}")
    suite:expect(42,
      [[ordo run -- sh -c 'trap "exit 42" TERM; kill $PPID; while :; do sleep 0.01; done' ]]
      .. "{order} {junit}")
  end)

  it("runs the command as given when the store is damaged, newer or out of reach", function()
    local store = ".ordo/store.sqlite"
    for harm, warning in pairs {
      ["truncate -s 5000 " .. store] = "damaged",
      ["printf '\\0\\0\\0\\11' | dd of=" .. store .. " bs=1 seek=60 conv=notrunc"] =
        "has version 9",
      ["rm -r .ordo; touch .ordo"] = "cannot make",
    } do
      local suite = project()
      suite:expect(0, "ordo run" .. COMMAND .. " && { " .. harm .. "; }")
      local outcome = suite:expect(3, "FAIL=t1 ordo run" .. COMMAND)
      assert.equal("t6 t5 t4 t3 t2 t1", outcome.ran)
      assert.matches(warning, outcome.errors)
    end
  end)

  it("loses none of several runs at once, and goes on after kill -9", function()
    local suite = project()
    local together = suite:expect(0, "for i in 1 2 3 4; do ordo run" .. COMMAND .. " & done; wait")
    assert.not_matches("warning", together.errors)
    assert.equal(4, count(suite, "runs"))

    suite:write { ["killed.lua"] = [[
      local database = require "ordo.core.sqlite".open ".ordo/store.sqlite"
      database:script "PRAGMA cache_size = 1; BEGIN; UPDATE runs SET tests = zeroblob(1000000)"
      os.execute "kill -9 $PPID"]] }
    suite:expect(137, "ordo killed.lua")
    assert.is_true(files.is_file(suite.folder .. "/.ordo/store.sqlite-journal"))
    assert.equal("", suite:expect(0, "ordo run" .. COMMAND).errors)
    assert.equal(5, count(suite, "runs"))
  end)

  it("leaves a store that opens as a corpus", function()
    local suite = project()
    suite:expect(3, "ordo run" .. COMMAND .. "; FAIL=t4 ordo run" .. COMMAND)
    local subject = ordo.corpus(suite.folder .. "/.ordo")[1]
    assert.same({ "t4" }, subject:history():failures(2))
    assert.matches("\nsoonest +sh +1 ", suite:expect(0, "ordo replay .ordo --warmup 1").output)
  end)

  it("refuses a misuse before anything runs", function()
    local suite = project()
    for line, message in pairs {
      ["--budget soon" .. COMMAND] = "takes a time", ["--shard 3/2" .. COMMAND] = "takes K/N",
      ["--shrad 1/2" .. COMMAND] = "unknown option",
      ["-- sh check {junit} {tests}"] = "give %-%-list",
      ["-- sh check {order}"] = "put {junit}",
    } do
      local outcome = suite:shell("ordo run " .. line)
      assert.is_false(outcome.ok)
      assert.matches(message, outcome.errors)
      assert.equal("", outcome.ran)
    end
  end)
end)
