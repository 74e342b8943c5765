-- `ordo run` exits as the runner would, whatever its own order does to the tests.
local script_runner = require "support.script_runner"

local COMMAND, OWN_ORDER = script_runner.COMMAND, script_runner.OWN_ORDER
local QUICKEST_FIRST = "t1 t2 t3 t4 t5 t6"

local function recorded(variables, code)
  local suite = script_runner.project()
  suite:expect(code or 0, (variables or "") .. " ordo run" .. COMMAND)
  return suite
end

describe("the verdict of ordo run #needs:git", function()
  it("needs no second run when every test passes", function()
    local outcome = recorded():expect(0, "ordo run" .. COMMAND)
    assert.same({ QUICKEST_FIRST, "" }, { outcome.ran, outcome.errors })
  end)

  it("passes a test that failed only in Ordo's order, and then keeps it in place", function()
    local suite = recorded "NEEDS=t2:t4"
    local overturned = suite:expect(0, "NEEDS=t2:t4 ordo run" .. COMMAND)
    assert.equal(QUICKEST_FIRST .. " " .. OWN_ORDER, overturned.ran)
    assert.matches("confirming t2.*t2 keeps its place", overturned.errors)
    assert.equal("t3 t4 t5 t6 t2 t1", suite:expect(0, "NEEDS=t2:t4 ordo run" .. COMMAND).ran)
    local status = suite:expect(0, "ordo status").output
    assert.matches("Kept in place[^\n]*\n  t2", status)
    assert.not_matches("Flaky", status)
    suite:expect(0, "ordo status --unpin")
    assert.equal(QUICKEST_FIRST, suite:expect(0, "ordo run" .. COMMAND).ran)
  end)

  it("fails a test that passed only in Ordo's order, and shows that run", function()
    local suite = recorded("FEARS=t2:t4", 3)
    local overturned = suite:expect(3, "FEARS=t2:t4 ordo run" .. COMMAND)
    assert.matches("^t2 ", overturned.ran)
    assert.equal("failed\n", overturned.output)
    suite:expect(3, "FEARS=t2:t4 ordo run" .. COMMAND)
  end)

  it("believes the pass of a test that had failed with none before it", function()
    local suite = recorded("FAIL=t2", 3)
    suite:expect(3, "FAIL=t2 ordo run" .. COMMAND)
    assert.equal("", suite:expect(0, "ordo run" .. COMMAND).errors)
  end)

  it("looks into a test that is skipped, or missing from a run that passed", function()
    for _, variable in ipairs { "SKIP", "DROP" } do
      local suite = recorded()
      assert.matches("confirming t3", suite:expect(0, variable .. "=t3 ordo run" .. COMMAND).errors)
      assert.equal("", suite:expect(0, variable .. "=t3 ordo run" .. COMMAND).errors)
    end
  end)

  it("confirms a failure that no test accounts for", function()
    local command = [[ --list tests.txt -- sh -c 'sh check "$@"; test $2 = t6' - {junit} {tests}]]
    local suite = script_runner.project()
    suite:expect(0, "ordo run" .. command)
    assert.matches("confirming the verdict", suite:expect(0, "ordo run" .. command).errors)
  end)

  it("keeps the second run to the shard", function()
    local suite = recorded()
    assert.equal("t2 t3 t6 t6 t3 t2",
      suite:expect(3, "FAIL=t2 ordo run --shard 1/2" .. COMMAND).ran)
  end)

  it("always takes the second run under --verify", function()
    local outcome = recorded():expect(3, "FEARS=t2:t4 ordo run --verify" .. COMMAND)
    assert.equal(QUICKEST_FIRST .. " " .. OWN_ORDER, outcome.ran)
  end)

  it("is the plain command's over random series of faults and dependencies", function()
    for seed = 1, 4 do
      math.randomseed(seed)
      local suite, first, second = script_runner.project(), math.random(6), math.random(5)
      second = second >= first and second + 1 or second
      local dependency = ("%s=t%d:t%d"):format(seed % 2 == 0 and "NEEDS" or "FEARS", first, second)
      for _ = 1, 6 do
        local variables = ("%s FAIL=t%d "):format(dependency, math.random(12))
        local plain = suite:shell(variables .. "sh check /dev/null " .. OWN_ORDER)
        suite:expect(plain.code, variables .. "ordo run" .. COMMAND)
      end
    end
  end)
end)
