local lists = require "ordo.util.lists"
local mapping = require "ordo.collect.mapping"
local ordo = require "ordo"

-- A build with one test, from { method, { line, shape, covered, branches }... }...
local function measured(...)
  local units, rows, shapes = { statement = {}, branch = {} }, { statement = {}, branch = {} }, {}
  local function add(kind, name, covered)
    table.insert(units[kind], name)
    if covered then table.insert(rows[kind], #units[kind]) end
  end
  for _, method in ipairs { ... } do
    for position = 2, #method do
      local number, shape, covered, branches = table.unpack(method[position])
      add("statement", method[1] .. ":" .. number, covered)
      table.insert(shapes, shape)
      for branch, taken in ipairs(branches or {}) do
        add("branch", ("%s:%d/%d"):format(method[1], number, branch - 1), taken)
      end
    end
  end
  local function cells(kind) return ordo.matrix({ rows[kind] }, { units = units[kind] }) end
  return { statement = cells "statement", branch = cells "branch", shapes = shapes }
end

local function carried(old, new, kind)
  local mapped = mapping.onto(old, new)[kind]
  return lists.pick(mapped:units(), mapped:row(1))
end

describe("carrying coverage to the new build", function()
  it("follows lines that move, keeps edited ones and gives added ones nothing", function()
    local old = measured {
      "C#m()", { 1, "if", true, { false, true } }, { 2, "b", false }, { 3, "c", true },
    }
    local new = measured {
      "C#m()", { 10, "added" }, { 11, "if", false, { false, false } }, { 12, "b" }, { 13, "edit" },
    }
    assert.same({ "C#m():11", "C#m():13" }, carried(old, new, "statement"))
    assert.same({ "C#m():11/1" }, carried(old, new, "branch"))
  end)

  it("drops a method whose signature changed, and follows a renumbered lambda", function()
    local old = measured({ "C#m()", { 1, "a", true } }, { "C#lambda$m$0()", { 2, "b", true } })
    local new = measured({ "C#m(int)", { 1, "a" } }, { "C#lambda$m$4()", { 5, "b" } })
    assert.same({ "C#lambda$m$4():5" }, carried(old, new, "statement"))
  end)

  it("follows a module that became a package, unless two could be it", function()
    local old = measured({ "t.py#f", { 1, "a", true } }, { "t.py#g", { 2, "b" } })
    local package = { { "t/__init__.py#f", { 5, "a" } }, { "t/__init__.py#g", { 6, "b" } } }
    local new = measured(package[1], package[2], { "t/cli.py#f", { 1, "a" } })
    assert.same({ "t/__init__.py#f:5" }, carried(old, new, "statement"))
    new = measured(package[1], package[2], { "u.py#f", { 1, "a" } }, { "u.py#g", { 2, "b" } })
    assert.same({}, carried(old, new, "statement"))
  end)

  it("is refused when nothing is left of it", function()
    local old, new = measured { "C#m()", { 1, "a", true } }, measured { "D#n()", { 1, "a" } }
    local before = { coverage = old, suite = { main = { place = "shop/1" } } }
    assert.matches("none of the code that the tests of shop/1 run is in the new build",
      require "support.host".failure(require "ordo.collect.checks".carried, {}, before,
        mapping.onto(old, new)))
  end)

  it("finds every line again after random insertions", function()
    local rng = ordo.rng(4)
    for _ = 1, 200 do
      local old, new, expected = { "C#m()" }, { "C#m()" }, {}
      for line = 1, rng:integer(12) do
        for _ = 1, rng:integer(0, 2) do new[#new + 1] = { #new, "added" } end
        local covered = rng:float() < 0.5
        expected[#expected + 1] = covered and "C#m():" .. #new or nil
        old[#old + 1], new[#new + 1] = { line, "s" .. line, covered }, { #new, "s" .. line }
      end
      assert.same(expected, carried(measured(old), measured(new), "statement"))
    end
  end)
end)
