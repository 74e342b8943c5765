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
    local list = list_of(part)
    table.move(list, 1, #list, #whole + 1, whole)
  end
  return whole
end

---One matrix for the suite, in which each test has its row from the build that it belongs to.
---@param parts ordo.collect.Part[]
---@param tests string[]
---@param cells_of fun(part: ordo.collect.Part): ordo.Matrix All with the same units.
---@return ordo.Matrix
function rows.stacked(parts, tests, cells_of)
  local cells
  local all = rows.joined(parts, function(part)
    cells = cells_of(part)
    local position = lists.positions(cells:tests())
    return lists.map(part.names, function(name)
      return position[name] and cells:row(position[name]) or {}
    end)
  end)
  return matrix.new(all, { tests = tests, units = cells:units(), unit = cells:about().unit })
end

return rows
