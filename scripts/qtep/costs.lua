-- Section 5.4: what QTEP costs beyond its baseline. These are the only measured times in the study.
local ordo = require "ordo"

local costs = {}

local MEGABYTE = 1 << 20

---Times Algorithm 1 on the finest coverage, joining the suspects to its units included.
---@param subject ordo.Subject
---@return ordo.Row?
function costs.of_weighting(subject)
  local seconds
  for _, inspection in ipairs { "DP", "BF" } do
    if subject:has "coverage" and subject:has("suspects", inspection) then
      local coverage, suspects = subject:coverage(), subject:suspects(inspection)
      local start = ordo.clock()
      ordo.qtep.weights(coverage, suspects)
      seconds = (seconds or 0) + ordo.clock() - start
    end
  end
  return seconds and { seconds = seconds }
end

---What the inspections took when the pairs were collected, where that was recorded.
---@param subjects ordo.Subject[]
---@return ordo.Results
function costs.of_inspections(subjects)
  local rows = {}
  for i, subject in ipairs(subjects) do
    local row = { project = subject.project, version = subject.version }
    local recorded = subject:facts().inspections or {}
    for _, inspection in ipairs { "DP", "BF" } do
      local cost = recorded[inspection]
      if cost then
        row[inspection .. " s"] = cost.seconds
        row[inspection .. " MB"] = cost.peak_memory and cost.peak_memory / MEGABYTE
        row.seconds = (row.seconds or 0) + cost.seconds
      end
    end
    rows[i] = row
  end
  return ordo.results(rows, { "project", "DP s", "DP MB", "BF s", "BF MB", "seconds" })
end

return costs
