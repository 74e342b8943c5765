local names = require "ordo.data.names"

describe("names", function()
  it("splits every kind of unit", function()
    for unit, parts in pairs {
      ["p.C$I#add(int,int):12"] = { "p.C$I", "p.C$I#add(int,int)", 12 },
      ["p.C#add(int,int):12/0"] = { "p.C", "p.C#add(int,int)", 12 },
      ["p.C#<init>(int[])/3"] = { "p.C", "p.C#<init>(int[])" },
      ["p.C#add"] = { "p.C", "p.C#add" },
      ["p.C:12 ROR #2"] = { "p.C", nil, 12 },
      ["p.C"] = { "p.C" },
      ["calc.py:7"] = { "calc.py", nil, 7, "calc.py" },
      ["C:\\my work\\calc.c#add:7"] =
        { "C:\\my work\\calc.c", "C:\\my work\\calc.c#add", 7, "C:\\my work\\calc.c" },
    } do
      assert.same(parts, { names.split_unit(unit) })
    end
  end)

  it("finds a test's class whatever its parameters hold", function()
    assert.equal("p.T", names.test_class "p.T#m[a::b#c]")
    assert.equal("tests/t.py::C", names.test_class "tests/t.py::C::m[x::y#z]")
    assert.equal("tests/t.py", names.test_class "tests/t.py::m")
    assert.equal("alone", names.test_class "alone")
  end)

  it("respells Java tools' tests and leaves others alone", function()
    for _, spelling in ipairs { "m(p.T)", "p.T.m(p.T)", "p.T::m", "p.T[m]", "p.T#m" } do
      assert.equal("p.T#m", names.java.test(spelling))
    end
    assert.equal("p.T#m[1.5]", names.java.test "m[1.5](p.T)")
    assert.equal("t.py::m[x]", names.java.test "t.py::m[x]")
  end)

  it("turns descriptors into parameter lists", function()
    assert.equal("p.C#m(int[][],java.util.Map$Entry,boolean)",
      names.java.bytecode_method("p/C", "m", "([[ILjava/util/Map$Entry;Z)V"))
    assert.equal("p.C#m", names.java.bytecode_method("p.C", "m", nil))
  end)

  it("finds outer classes under both spellings", function()
    for _, class in ipairs { "p.Outer", "p.Outer$Inner$1", "p.Outer.Inner" } do
      assert.equal("p.Outer", names.outer_class(class))
    end
  end)

  it("knows test code by its name", function()
    for _, class in ipairs { "p.CalcTest$1", "p.TestCalc", "p.CalcIT", "tests/util.py" } do
      assert.is_true(names.is_test_class(class), class)
    end
    for _, class in ipairs { "p.Testament", "p.Contest", "p.UNIT", "src/latest.py" } do
      assert.is_false(names.is_test_class(class), class)
    end
  end)
end)
