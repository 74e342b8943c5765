-- The layout that Tables 4 and 5 share: for each project our row, and under it the paper's.
local published = require "real_faults.published"

local effects = {}

effects.LEGEND = "A12 against the baseline, with its band: None, Small, Medium or Large. As in the "
  .. "paper, versions and repeats are pooled. Ours are marked where Mann-Whitney's p is under 0.01."

---@param ours ordo.Results From `findings.effects_over_baseline`.
---@param only table<string, any> Which of the published effects go with them.
---@param second_heading "kind"|"count"
---@return ordo.Results
function effects.table(ours, only, second_heading)
  local rank = {}
  for position, technique in ipairs(published.TECHNIQUES) do
    rank[technique] = position
  end
  local cells = published.beside(ours, published.effects:where(only)):with {
    cell = function(row) return ("(%s) %.2f"):format(row.band, row.a12) end,
    column = function(row) return rank[row.technique] or #published.TECHNIQUES + 1 end,
  }
  local pivoted = cells:sort { "column", second_heading == "kind" and "-kind" or "count" }:pivot {
    rows = { "place", "project", "data" }, columns = { "technique", second_heading },
    value = "cell", bold = "significant",
  }:sort { "place", "data" }
  return pivoted:select { table.unpack(pivoted:columns(), 2) }
end

return effects
