-- Judges a claim by our interval: whether it holds, in which direction it goes, and whether the
-- published figure is of the size that we measured.
local verdict = {}

---@alias ordo.ClaimVerdict "held"|"did not hold"|"inconclusive"|"not testable"
---@alias ordo.Direction "held"|"reversed"|"negligible"|"open"|"not testable"
---@alias ordo.SizeVerdict "in interval"|"ours lower"|"ours higher"

verdict.VERDICTS = { "held", "did not hold", "inconclusive", "not testable" }
verdict.DIRECTIONS = { "held", "reversed", "negligible", "open", "not testable" }

---The direction that each verdict stands for, where there is no interval to look at.
verdict.DIRECTION_OF = {
  held = "held", ["did not hold"] = "reversed", inconclusive = "open",
  ["not testable"] = "not testable",
}

---Whether all, none or a part of an interval lies in the range that a claim asserts.
---@param claim ordo.Claim
---@param low number
---@param high number
---@return ordo.ClaimVerdict
function verdict.of_range(claim, low, high)
  local above, below = claim.above or -math.huge, claim.below or math.huge
  local least, most = table.unpack(claim.within or { -math.huge, math.huge })
  if low > above and high < below and low >= least and high <= most then
    return "held"
  elseif high <= above or low >= below or high < least or low > most then
    return "did not hold"
  end
  return "inconclusive"
end

---The direction of an interval. `above` or `below` is the figure that means no effect. A claim that
---two things are alike (`within`) has no such figure, since being close is what it asserts.
---@param claim ordo.Claim With a `margin`.
---@param low number
---@param high number
---@return ordo.Direction
function verdict.of_direction(claim, low, high)
  local no_effect, margin = claim.above or claim.below, claim.margin
  if no_effect and margin > 0 and low >= no_effect - margin and high <= no_effect + margin then
    return "negligible"
  elseif no_effect and (low == no_effect or high == no_effect) then
    -- An interval that ends at no effect does not rule that out, on either side.
    return "open"
  end
  return verdict.DIRECTION_OF[verdict.of_range(claim, low, high)]
end

---@param published number
---@param low number
---@param high number
---@return ordo.SizeVerdict
function verdict.of_size(published, low, high)
  if high < published then
    return "ours lower"
  elseif low > published then
    return "ours higher"
  end
  return "in interval"
end

return verdict
