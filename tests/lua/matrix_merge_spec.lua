local lists = require "ordo.util.lists"
local ordo = require "ordo"

-- Dense rows are held as bitsets and sparse ones as lists, and each pairing merges its own way.
describe("merging a matrix of dense and sparse rows", function()
  it("gives the unions that a naive model does", function()
    local rng = ordo.rng(11)
    for _ = 1, 30 do
      local method, class = 1, 1
      local units = lists.map(lists.range(rng:integer(300)), function(line)
        -- Mostly the same method goes on; sometimes an earlier one comes back.
        method = rng:float() < 0.8 and method or rng:integer(line)
        return ("p.C#m%d():%d"):format(method, line)
      end)
      local tests = lists.map(lists.range(rng:integer(40)), function(number)
        class = rng:float() < 0.7 and class or rng:integer(8)
        return ("p.T%d#t%d"):format(class, number)
      end)
      local rows = lists.map(tests, function()
        local density = ({ 0, 0.01, 0.2, 0.95 })[rng:integer(4)]
        return lists.filter(lists.range(#units), function() return rng:float() < density end)
      end)
      local expected = {}
      for test, row in ipairs(rows) do
        local owner = tests[test]:match "^[^#]*"
        expected[owner] = expected[owner] or {}
        for _, unit in ipairs(row) do
          expected[owner][units[unit]:match "^[^:]*"] = true
        end
      end

      local matrix = ordo.matrix(rows, { tests = tests, units = units })
      local classes_first = matrix:merge { tests = "class" }:merge { units = "method" }
      local methods_first = matrix:merge { units = "method" }:merge { tests = "class" }
      for _, merged in ipairs { classes_first, methods_first } do
        local found = {}
        for row, owner in ipairs(merged:tests()) do
          found[owner] = lists.set(lists.pick(merged:units(), merged:row(row)))
        end
        assert.same(expected, found)
      end
    end
  end)
end)
