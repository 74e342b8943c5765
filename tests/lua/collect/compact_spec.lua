local codec = require "ordo.core.codec"
local container = require "ordo.util.container"
local host = require "support.host"
local lists = require "ordo.util.lists"
local ordo = require "ordo"

local NAMES = { "p.C#m():", "p.C#m():0", "p.C#n(int):", "p.C#m():1/", "a:b.py#f:", "", ":" }

-- Rows that resemble earlier ones, as those of real coverage do.
local function random_rows(rng, tests, units)
  local rows = {}
  for test = 1, tests do
    local covered = lists.set(test > 1 and rng:float() < 0.8 and rows[rng:integer(test - 1)] or {})
    for _ = 1, rng:integer(0, 6) do
      local unit = rng:integer(units)
      covered[unit] = not covered[unit] or nil
    end
    rows[test] = lists.sorted_keys(covered)
  end
  return rows
end

local function rows_of(cells)
  return lists.map(lists.range((cells:size())), function(test) return cells:row(test) end)
end

describe("a compact subject", function()
  it("opens with the cells and names that it was given", function()
    local rng = ordo.rng(22)
    for round = 1, 20 do
      local tests = lists.map(lists.range(rng:integer(round == 1 and 700 or 40)), tostring)
      local units = lists.map(lists.range(rng:integer(round == 2 and 700 or 70)), function(unit)
        return NAMES[rng:integer(#NAMES)] .. (rng:float() < 0.9 and rng:integer(99) * unit or "")
      end)
      local fields = { { release = "new" }, { release = "old" }, { source = "static" } }
      local coverage = lists.map(fields, function(field)
        local rows = random_rows(rng, #tests, #units)
        local cells = ordo.matrix(rows, { tests = tests, units = units })
        return { matrix = cells, release = field.release, source = field.source }
      end)
      local path = ordo.subject { coverage = coverage }:save(host.folder(), { compact = true })
      local opened = ordo.corpus(path)[1]
      for position = #fields, 1, -1 do
        local cells = opened:coverage(fields[position])
        assert.same(rows_of(coverage[position].matrix), rows_of(cells))
        assert.same(units, cells:units())
      end
    end
  end)

  it("is smaller, keeps its metrics, and alone needs version 3", function()
    local subject = ordo.corpus "java-releases":find "commons-lang3 3.3-3.4"
    local plain = container.open(subject:save(host.folder()))
    local compact = container.open(subject:save(host.folder(), { compact = true }))
    assert.same({ 1, 3 }, { plain.version, compact.version })
    assert.is_true(compact.body_size < 0.8 * plain.body_size)
    assert.same(subject:metrics "method", ordo.corpus(compact.path)[1]:metrics "method")
  end)

  it("refuses a model that lies before the first row, and matrices of two sizes", function()
    local cells = ordo.matrix { { 1 }, { 2 } }
    assert.has_error(function() codec.add_models(cells, "\0\2") end)
    assert.has_error(function() codec.add_models(cells, "\0") end)
    assert.has_error(function() codec.difference(cells, ordo.matrix { { 1 } }) end)
  end)
end)
