-- What it would take to settle the claims that are inconclusive.
local ordo = require "ordo"

local FEWEST_PROJECTS = 3
local AT_OURS, AT_PUBLISHED = "needed at ours", "needed at published"

---A claim is settled once its interval clears the nearest end of its range.
---@param claim ordo.Claim
---@param truth number
---@return ordo.Power
local function power_at(claim, truth)
  local within, distance = claim.within or {}, math.huge
  for _, limit in pairs { claim.above, claim.below, within[1], within[2] } do
    distance = math.min(distance, math.abs(truth - limit))
  end
  return ordo.stats.power(claim.ours --[[@as ordo.Interval]], { effect = distance })
end

---@param claim ordo.Claim
---@param judged ordo.Row
---@return ordo.Row
local function row_of(claim, judged)
  local row = { Claim = claim.claim, Published = judged.Published, Ours = judged.Ours }
  -- A published figure may be followed by words, or by the top of its range.
  local ours, published = claim.ours, tonumber((judged.Published or ""):match "^[-+]?%d+%.%d+")
  if type(ours) == "table" and ours.low and ours.projects >= FEWEST_PROJECTS then
    local power = power_at(claim, ours.estimate)
    row.projects, row.detectable, row[AT_OURS] = ours.projects, power.detectable, power.needed
    row[AT_PUBLISHED] = published and power_at(claim, published).needed
  end
  return row
end

---@param report ordo.Report Has judged the claims.
---@param claims ordo.Claim[]
return function(report, claims)
  local rows = {}
  for i, judged in ipairs(report:claims()) do
    if judged.Verdict == "inconclusive" then
      table.insert(rows, row_of(claims[i], judged))
    end
  end
  if #rows == 0 then
    return
  end
  report:section "Our control: power"
  report:text([[Detectable is how far the truth must lie from the end of a claim's range for this
    many projects to settle it four times in five. Needed is how many projects like these would do
    so, were the truth our estimate or the published figure. Both scale the interval's own width, so
    they are rough, and the number needed soars where the truth is next to the end of the range. A
    count, or an interval from under %d projects, has no width to scale.]], FEWEST_PROJECTS)
  local columns = { "Claim", "Published", "Ours", "projects", "detectable", AT_OURS, AT_PUBLISHED }
  report:table("power", ordo.results(rows, columns),
    { caption = "What would settle each inconclusive claim." })
end
