local host = require "support.host"
local lookup = require "ordo.data.lookup"

describe("looking up a name", function()
  local NAMES = {
    "p.CalcTest#addAll", "p.CalcTest#add", "p.BigCalcTest#add", "p.Calc#sub(int)",
    "p.Calc#subAll()",
  }
  local function position(wanted) return lookup.position(NAMES, wanted, "test") end

  it("takes a number, a name, or a part that only one name has", function()
    assert.same({ 3, 2, 3, 1, 3 },
      lookup.positions(NAMES, { 3, "p.CalcTest#add", "Big", "addA", "bigcalc" }, "test"))
  end)

  it("prefers whole words to the start or the end of a longer word", function()
    assert.equal(2, position "CalcTest#add")
    assert.equal(4, position "Calc#sub")
  end)

  it("does not take a number for the start of a longer one", function()
    assert.matches("no bug has", host.failure(lookup.position, { "Lang 12" }, "Lang 1", "bug"))
    assert.equal(2, lookup.position({ "Lang 12", "Lang 1b" }, "lang 1", "bug"))
  end)

  it("lists the candidates when a part could mean several", function()
    assert.matches("'#add' could be any of 2 tests:\n  p.CalcTest#add\n  p.BigCalcTest#add",
      host.failure(position, "#add"), 1, true)
  end)

  it("suggests a name for a misspelt part", function()
    assert.matches("did you mean 'p.CalcTest#addAll'", host.failure(position, "adbAll"), 1, true)
    assert.matches("names are like 'p.CalcTest#addAll'", host.failure(position, "zzz"), 1, true)
  end)

  it("refuses what is neither a name nor a number in range", function()
    for _, wanted in ipairs { 0, 6, 1.5, {}, true } do
      assert.matches("a name or a number from 1 to 5", host.failure(position, wanted))
    end
    assert.matches("empty", host.failure(position, ""))
  end)

  it("knows things without names by their whole numbers only", function()
    assert.equal(12, lookup.position(12, "12", "test"))
    assert.matches("expected a number from 1 to 12", host.failure(lookup.position, 12, "a", "test"))
  end)
end)
