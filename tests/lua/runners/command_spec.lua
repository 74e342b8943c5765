-- `ordo run` and `ordo status` with a shell script as the test runner.
local files = require "ordo.util.files"
local host = require "support.host"
local ordo = require "ordo"
local projects = require "support.projects"
local sqlite = require "ordo.core.sqlite"

-- Test `tN` claims to take N seconds, fails if $FAIL names it, and is skipped if $SKIP does.
local CHECK = [[
report=$1 code=0
shift
{
  echo '<testsuite>'
  for test; do
    echo $test >> $RAN
    case " $FAIL " in *" $test "*) code=3 verdict='<failure/>';; *) verdict=;; esac
    case " $SKIP " in *" $test "*) verdict='<skipped/>';; esac
    echo "<testcase name='$test' time='${test#t}'>$verdict</testcase>"
  done
  echo '</testsuite>'
} > $report
exit $code
]]
local EVERY_TEST, COMMAND = "t1 t2 t3 t4 t5 t6", " --list tests.txt -- sh check {junit} {tests}"

local function project()
  return projects.new({ check = CHECK, ["tests.txt"] = "t6\nt5\nt4\nt3\nt2\nt1\n" },
    { makes_up_times = true })
end

local function count(suite, query)
  local database <close> = sqlite.open(suite.folder .. "/.ordo/store.sqlite")
  return database:query("SELECT count(*) AS count FROM " .. query)[1].count
end

describe("ordo run", function()
  it("records the first run, and starts the next with its failure", function()
    local suite = project()
    assert.equal("t6 t5 t4 t3 t2 t1", suite:expect(3, "FAIL=t2 ordo run" .. COMMAND).ran)
    local second = suite:expect(3, "FAIL=t2 ordo run" .. COMMAND)
    assert.matches("^t2 ", second.ran)
    assert.equal(EVERY_TEST, projects.sorted(second.ran))
    assert.equal("", second.output .. second.errors)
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
    local empty = suite:expect(0, "ordo run --budget 1ms" .. COMMAND)
    assert.equal("", empty.ran)
    assert.matches("6 of 6 tests did not run", empty.errors)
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
