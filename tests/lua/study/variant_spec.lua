local host = require "support.host"
local ordo = require "ordo"

describe("a variant", function()
  -- Synthetic. Test a covers six clean statements, and b one in a method with a warning. So b goes
  -- first, and finds the fault, once 1 + class + method is over 6.
  local units = { "p.A#f():1", "p.A#f():2", "p.A#f():3", "p.A#f():4", "p.A#f():5", "p.A#f():6",
    "p.B#g():1" }
  local tests = { "p.T#a", "p.T#b" }
  local suite = ordo.subject {
    coverage = ordo.matrix({ { 1, 2, 3, 4, 5, 6 }, { 7 } }, { tests = tests, units = units }),
    faults = ordo.matrix({ {}, { 1 } }, { tests = tests }),
    warnings = { { class = "p.B", method = "p.B#g()" } },
  }
  local trials = { { suite = suite, faults = suite:faults() } }

  it("orders by its name, under the paper's weights or given ones", function()
    assert.equal(1, ordo.variant.order("DST", suite, { class = 50 })[1])
    assert.equal(2, ordo.variant.order("DST-BF", suite)[1])
    assert.equal(1, ordo.variant.order("DST-BF", suite, { class = 2, method = 3 })[1])
    assert.equal(1, ordo.variant.order("DST-BF", suite, { suspects = { classes = { "p.A" } } })[1])
  end)

  it("is tuned to the smallest weights that score best", function()
    assert.same({ { class = 1, method = 5 }, 0.75 }, { ordo.variant.tune("DST-BF", trials) })
    assert.same({ class = 3, method = 3 }, (ordo.variant.tune("DST-BF", trials, { most = 3 })))
    local suspects = { classes = { "p.B" } }
    assert.same({ class = 6, method = 1, suspects = suspects },
      (ordo.variant.tune("DST-BF", trials, { suspects = suspects })))
  end)

  it("refuses what cannot be ordered or tuned", function()
    assert.matches("does not order by coverage", host.failure(ordo.variant.order, "C-R", suite))
    assert.matches("a list of trials", host.failure(ordo.variant.tune, "DST-BF", {}))
    assert.matches("trial 1 has no fault", host.failure(ordo.variant.tune, "DST-BF",
      { { suite = suite, faults = ordo.matrix({ {}, {} }, { tests = tests, units = 1 }) } }))
  end)
end)
