local host = require "support.host"
local ordo = require "ordo"

describe("a condition on results", function()
  local results = ordo.results {
    { project = "a", version = "1", technique = "total", held_out = true, k = 1, apfd = 0.5 },
    { project = "a", version = "1", technique = "qtep", held_out = true, k = 1, apfd = 0.625 },
    { project = "a", version = "1.10", technique = "total", held_out = false, k = 2, apfd = 0.75 },
    { project = "a", version = "1.10", technique = "qtep", held_out = false, k = 2, apfd = 0.25 },
    { project = "a", version = "1.10", technique = "qtep", held_out = false, k = 3, apfd = 0.5 },
    { project = "b", version = "1", technique = "fast", held_out = false, k = 3 },
  }
  local QTEP, TOTAL = { technique = "qtep" }, { technique = "total" }

  it("takes a value as the table prints it", function()
    assert.equal(2, #results:where { held_out = "yes" })
    assert.equal(4, #results:where { held_out = "No" })
    assert.equal(4, #results:where { k = { "1", 2 } })
    assert.equal(3, #results:where { version = 1 })
    assert.equal(1, #ordo.results { { flag = "yes" }, { flag = "no" } }:where { flag = true })
    assert.equal(0, #results:where { version = 1.1 })
  end)

  it("takes a technique for its name, and refuses a function for one column", function()
    assert.equal(3, #results:where { technique = ordo.techniques.qtep })
    assert.matches("whole condition is a function",
      host.failure(results.where, results, { apfd = math.floor }))
  end)

  it("that nothing meets says why, in what is made from it too", function()
    local none = results:where { technique = "qtpe" }
    local reason = "no row has technique = 'qtpe' (did you mean 'qtep'? the column has 'total', "
      .. "'qtep' and 'fast')"
    for _, made in ipairs {
      none, none:sort "apfd", none:where { k = 1 }, none:group("k", { apfd = "mean" }),
      none:pivot { rows = "k", columns = "technique", value = "apfd" }, results:join(none),
    } do
      assert.matches(reason, tostring(made), 1, true)
    end
    assert.same({ nil, reason }, { none:mean "apfd" })
    assert.same({ nil, reason }, { none:interval "apfd" })
    assert.same({ nil, reason }, { results:compare("apfd", TOTAL, { technique = "qtpe" }) })
    assert.matches("k = 3 and technique = 'total' together",
      tostring(results:where { technique = "total", k = 3 }))
  end)

  it("gives the reason for a comparison that has no pairs", function()
    assert.matches("no subject has both a row with k = 1 and a row with k = 2",
      select(2, results:compare("apfd", { k = 1 }, { k = 2 })))
    assert.matches("column 'apfd' has no value",
      select(2, results:compare("apfd", TOTAL, { technique = "fast" })))
  end)

  it("gives the reason for a join that pairs no rows", function()
    assert.matches("'version' holds a string in one table and a number in the other",
      tostring(results:join(ordo.results { { version = 1, size = 9 } })))
  end)

  it("does not count a misspelt column", function()
    assert.matches("unknown column 'apdf'",
      host.failure(results.group, results, "project", { scored = { "count", "apdf" } }))
  end)

  it("chooses two sides, whose subjects are listed by how much they differ", function()
    local subjects = results:differences("apfd", QTEP, TOTAL)
    assert.equal("project,version,a,b,difference\na,1.10,0.375,0.75,-0.375\na,1,0.625,0.5,0.125\n",
      subjects:csv())
  end)
end)
