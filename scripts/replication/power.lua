-- What it would take to settle the claims whose direction is open.
local ordo = require "ordo"

local FEWEST_PROJECTS = 3
local AT_OURS, AT_PUBLISHED = "needed at ours", "needed at published"

---How far an interval around the true figure may reach and still settle the claim, either by
---clearing the nearest end of the claim's range or by staying within the margin.
---@param claim ordo.Claim
---@param truth number
---@return number
local function room(claim, truth)
  if claim.within then
    return math.min(math.abs(truth - claim.within[1]), math.abs(truth - claim.within[2]))
  end
  local distance = math.abs(truth - (claim.above or claim.below))
  return math.max(distance, claim.margin - distance)
end

---@param judged replication.Judged
---@return ordo.Row
local function row_of(judged)
  local claim, ours = judged.claim, judged.claim.ours
  local row = { Claim = claim.claim, Published = judged.row.Published, Ours = judged.row.Ours }
  if type(ours) == "table" and ours.low and ours.projects >= FEWEST_PROJECTS then
    local power = ordo.stats.power(ours, { effect = room(claim, ours.estimate) })
    row.projects, row.detectable, row[AT_OURS] = ours.projects, power.detectable, power.needed
    if type(claim.published) == "number" then
      local effect = room(claim, claim.published --[[@as number]])
      row[AT_PUBLISHED] = ordo.stats.power(ours, { effect = effect }).needed
    end
  end
  return row
end

---@param report ordo.Report
---@param claims replication.Judged[]
return function(report, claims)
  local open = ordo.lists.filter(claims, function(each) return each.row.Direction == "open" end)
  if #open == 0 then
    return
  end
  report:section "What would settle the open claims"
  report:text([[Detectable is the smallest effect that this many projects would show four times in
    five. Needed is how many projects like these would settle the claim's direction that often, if
    the truth were our estimate, or the published figure. Both scale the width of our interval, so
    they are rough. A count, or an interval from under %d projects, has no width to scale.]],
    FEWEST_PROJECTS)
  local columns = { "Claim", "Published", "Ours", "projects", "detectable", AT_OURS, AT_PUBLISHED }
  report:table("power", ordo.results(ordo.lists.map(open, row_of), columns))
end
