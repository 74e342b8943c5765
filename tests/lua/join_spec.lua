local join = require "ordo.data.join"
local lists = require "ordo.util.lists"
local ordo = require "ordo"

local function matrix_of(units)
  return ordo.matrix({ {} }, { units = units })
end

local function flagged(flags)
  return lists.filter(lists.range(#flags), function(unit) return flags[unit] end)
end

describe("joining code", function()
  local java = matrix_of {
    "p.Calc#add(int,int):10", "p.Calc#add(int,int):13", "p.Calc#add(java.util.List):20",
    "p.Calc$Inner#<init>():30", "q.Calc#get(java.lang.Object):10",
  }

  it("lets a nested class follow its outer class, unless it has a row", function()
    assert.same({ 1, 1, 1, 1, 0 }, (join.class_values(java, { ["p.Calc"] = 1 }, 0)))
    local values, count =
      join.class_values(java, { ["p.Calc"] = 1, ["p.Calc.Inner"] = 2, ["p.Gone"] = 3 }, 0)
    assert.same({ 1, 1, 1, 2, 0 }, values)
    assert.same({ given = 3, matched = 2 }, count)
    local named = { classes = { ["p.Calc"] = true, ["p.Calc$Inner"] = false } }
    assert.same({ 1, 2, 3 }, flagged(join.units(java, named).class))
  end)

  it("matches methods as source code names them", function()
    for method, units in pairs {
      ["p.Calc#add"] = { 1, 2, 3 }, ["p.Calc#add(List<String>)"] = { 3 },
      ["p.Calc#add(long,long)"] = {}, ["p.Calc.Inner#Inner()"] = { 4 }, ["q.Calc#get(T)"] = { 5 },
    } do
      assert.same(units, flagged(join.units(java, { methods = { [method] = true } }).method))
    end
  end)

  it("widens a place to its method, in the class that the path means", function()
    local joined = join.units(java, { places = {
      { path = "C:\\work\\src\\main\\java\\p\\Calc.java", line = 11 },
      { path = "p/Calc.java", line = 99 },
    } })
    assert.same({ 1, 2 }, flagged(joined.method))
    assert.same({ given = 2, matched = 1 }, joined.places)
  end)

  it("tells overloads apart, also in the methods that statements are merged into", function()
    local statements = matrix_of {
      "p.A#f(java.util.Date):1", "p.A#g():5", "p.A#f(java.sql.Date):3", "p.A#f(int):8", "p.A#g():6",
    }
    local named = { methods = { ["p.A#f(java.util.Date)"] = true, ["p.A#g()"] = false } }
    assert.same({ 1, 3 }, flagged(join.units(statements, named).method))
    local methods = statements:merge { units = "method" }
    assert.same({ 1, 3 }, flagged(join.units(methods, named).method))
    assert.same({ 2, 5 }, join.method_units(statements, "p.A#g"))
    assert.same({ 2 }, join.method_units(methods, "p.A#g"))
  end)

  it("gives a place between statements the shortest method around it", function()
    local units =
      matrix_of { "p.A#<init>():1", "p.A#<init>():30", "p.A#f():5", "p.A#f():9", "p.A:40" }
    assert.same({ "p.A#f()" }, join.place_methods(units, { path = "p/A.java", line = 7 }))
    assert.same({ 1, 2 }, join.place_units(units, { path = "p/A.java", line = 20 }))
    assert.same({ 1, 2, 5 }, join.place_units(units, { path = "p.A", line = 25, last_line = 50 }))
  end)

  it("lists the classes and methods that own the units", function()
    local units = matrix_of { "p.A#f():1", "p.B:2", "p.A#g():3", "p.A#f():4" }
    local classes, class_of = units:owners "class"
    assert.same({ { "p.A", "p.B" }, { 1, 2, 1, 1 } }, { classes, class_of:tolist() })
    local methods, method_of = units:owners "method"
    assert.same({ "p.A#f()", "p.A#g()" }, methods)
    assert.same({ 1, 0, 2, 1 }, method_of:nan_to_num(0):tolist())
  end)

  it("joins relative, absolute and Windows paths, but never by guessing", function()
    local python = matrix_of { "src/a/util.py:1", "src/b/util.py:1", "/ci/job/lib/io.c:1" }
    for path, units in pairs {
      ["/home/me/shop/src/a/util.py"] = { 1 }, ["D:\\shop\\src\\b\\util.py"] = { 2 },
      ["./b/../a/util.py"] = { 1 }, ["lib/io.c"] = { 3 }, ["C:\\work\\lib\\io.c"] = { 3 },
      ["util.py"] = {}, ["tests/a/util.py"] = {}, ["lib/io.h"] = {}, ["/ci/other/lib/io.c"] = {},
    } do
      assert.same(units, flagged(join.units(python, { classes = { [path] = true } }).class), path)
    end
  end)
end)

describe("joining tests", function()
  it("pairs the spellings of one test", function()
    for test, other in pairs {
      ["tests/test_a.py::C::m[x::y/z]"] = "tests.test_a.C#m[x::y/z]",
      ["tests/test_a.py::C::m"] = "test_a.C.m",
      ["p.T#m(int)[2]"] = "p.T#m[2]",
      ["p.T$Nested#m"] = "p.T.Nested#m()",
      ["Calc#neg/0"] = "Calc_neg_0",
    } do
      assert.same({ { { 2 } }, { 1 } }, { join.tests({ test }, { "q.T#m", other }) })
    end
  end)

  it("lets a method stand for all its cases, and keeps cases apart", function()
    assert.same({ { 1, 2 } }, (join.tests({ "p.T#m" }, { "p.T#m[1]", "p.T#m[2]" })))
    assert.same({ {}, { 1 } }, (join.tests({ "p.T#m[1]", "p.T#m[2]" }, { "p.T#m[2]" })))
  end)

  it("prefers the exact name", function()
    assert.same({ { 2 }, { 1 } }, (join.tests({ "T#m", "p.T#m" }, { "p.T#m", "T#m" })))
  end)
end)

describe("the joins, against models that compare every pair", function()
  local files = require "ordo.data.join.files"

  local function draw(rng, ...)
    return table.concat(lists.map({ ... }, function(choices)
      return choices[rng:integer(#choices)]
    end))
  end

  it("give a test the closest spelling, then a longer or shorter name, then its cases", function()
    local function alike(a, b, level)
      local a_stem, a_case = ("." .. a):gsub("#", "."):match "^([^[]*)(.*)"
      local b_stem, b_case = ("." .. b):gsub("#", "."):match "^([^[]*)(.*)"
      local nested = a_stem:sub(-#b_stem) == b_stem or b_stem:sub(-#a_stem) == a_stem
      return ({
        a == b, a_stem == b_stem and a_case == b_case, nested and a_case == b_case,
        nested and (a_case == "" or b_case == ""),
      })[level]
    end
    for seed = 1, 200 do
      local rng = ordo.rng(seed)
      local function name()
        return draw(rng, { "", "p.", "q.p.", "q." }, { "A", "B" }, { "#", "." }, { "m", "n" },
          { "", "[1]", "[2]" })
      end
      local tests, others = lists.map(lists.range(6), name), lists.map(lists.range(6), name)
      local expected, used = lists.map(tests, function() return {} end), {}
      for level = 1, 4 do
        local free = lists.filter(lists.range(6), function(j) return not used[j] end)
        for i, test in ipairs(tests) do
          expected[i] = expected[i][1] and expected[i]
            or lists.filter(free, function(j) return alike(test, others[j], level) end)
          for _, j in ipairs(expected[i]) do used[j] = true end
        end
      end
      assert.same(expected, (join.tests(tests, others)))
    end
  end)

  it("give a path the one file that ends it, or that it ends, by the most steps", function()
    for seed = 1, 300 do
      local rng = ordo.rng(seed)
      local function path()
        return draw(rng, { "", "a/", "b/" }, { "", "a/", "b/" }, { "", "c/" }, { "x.py", "x.c" })
      end
      local known, wanted = lists.sorted_keys(lists.set(lists.map(lists.range(5), path))), path()
      local best, most = nil, 0
      for _, file in ipairs(known) do
        local shared = file == wanted and math.huge
          or ("/" .. file):sub(-#wanted - 1) == "/" .. wanted and #wanted
          or ("/" .. wanted):sub(-#file - 1) == "/" .. file and #file or -1
        if shared >= most then
          best, most = shared > most and file or nil, shared
        end
      end
      assert.equal(best, files.finder(known)(wanted))
    end
  end)
end)
