---A subject's suite has parts, the old tests and the added ones. This puts their rows together.
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix

local rows = {}

---@param parts ordo.collect.Part[]
---@param list_of fun(part: ordo.collect.Part): any[]
---@return any[]
function rows.joined(parts, list_of)
  local whole = {}
  for _, part in ipairs(parts) do
    lists.extend(whole, list_of(part))
  end
  return whole
end

---The rows of these tests. One that the matrix lacks gets an empty row.
---@param cells ordo.Matrix
---@param tests string[]
---@return ordo.Matrix
function rows.of_tests(cells, tests)
  local position = lists.positions(cells:tests())
  local groups = lists.map(tests, function(test) return { position[test] } end)
  return matrix.group_tests(cells, groups, lists.copy(tests))
end

---One matrix for the suite, in which each test has its row from the build that it belongs to.
---@param parts ordo.collect.Part[]
---@param cells_of fun(part: ordo.collect.Part): ordo.Matrix All with the same units.
---@return ordo.Matrix
function rows.stacked(parts, cells_of)
  local cells = rows.of_tests(cells_of(parts[1]), parts[1].names)
  if #parts == 1 then return cells end
  local all = rows.joined(parts, function(part)
    local own = part == parts[1] and cells or rows.of_tests(cells_of(part), part.names)
    return lists.map(lists.range(#part.names), function(test) return own:row(test) end)
  end)
  local tests = rows.joined(parts, function(part) return part.names end)
  return matrix.new(all, { tests = tests, units = cells:units(), unit = cells:about().unit })
end

return rows
