-- Sets a published claim beside what was measured, and judges it by the interval.
local check = require "ordo.util".options.check
local fail = require "ordo.util".fail
local layout = require "ordo.results".layout
local lists = require "ordo.util".lists
local results = require "ordo.results".table
local samples = require "ordo.stats".samples

local claims = {}

---@class ordo.Claim
---@field claim string What the paper says.
---@field published? string|number The paper's figure.
---@field ours? ordo.Interval|number|string An interval, a number known exactly, or words.
---@field above? number The claim is that the figure is above this,
---@field below? number or below this,
---@field within? number[] or from the first of these to the second.
---@field verdict? "held"|"did not hold"|"inconclusive"|"not testable" Where no range fits.
---@field untestable? string Why this data cannot test the claim.
---@field needs? string What the corpus must have, to be named when `ours` is nil.
---@field note? string
---@field digits? integer|"p"|"+"|"%" How to print `ours`.

claims.VERDICTS = { "held", "did not hold", "inconclusive", "not testable" }
local RULES = {
  claim = "string", published = "string|number", ours = "table|number|string", above = "number",
  below = "number", within = "table", verdict = claims.VERDICTS, untestable = "string",
  note = "string", digits = "integer|string", needs = "string",
}

claims.LEGEND = "A claim held if our whole interval lies in the range that it claims, did not hold "
  .. "if none of it does, and is otherwise inconclusive."

---@param ours any
---@return table? interval
local function as_interval(ours)
  if type(ours) == "number" then
    return ours == ours and { estimate = ours, low = ours, high = ours, exact = true } or nil
  elseif type(ours) == "table" and type(ours.estimate) ~= "number" then
    fail "`ours` must have an `estimate`, as what results:interval and results:compare give"
  end
  return type(ours) == "table" and ours or nil
end

---@param claim ordo.Claim
---@param low number
---@param high number
---@return string
local function judge(claim, low, high)
  local above, below = claim.above or -math.huge, claim.below or math.huge
  local least, most = table.unpack(claim.within or { -math.huge, math.huge })
  if low > above and high < below and low >= least and high <= most then
    return "held"
  elseif high <= above or low >= below or high < least or low > most then
    return "did not hold"
  end
  return "inconclusive"
end

---@param claim ordo.Claim
---@param interval? table
---@return string verdict
---@return string? note
local function verdict_of(claim, interval)
  local has_range = claim.above or claim.below or claim.within
  if claim.untestable then
    return "not testable", claim.untestable
  elseif claim.verdict and (interval or type(claim.ours) == "string") then
    -- Not without a figure, since "true of every project" is also true of none.
    return claim.verdict
  elseif type(claim.ours) == "string" or interval and not has_range then
    fail("claim '%s' needs a figure with `above`, `below` or `within`, or else a `verdict`",
      claim.claim)
  elseif not interval then
    return "not testable", claim.needs and ("Needs %s."):format(claim.needs)
      or not claim.note and "This corpus gives no figure." or nil
  elseif not interval.low then
    return "inconclusive", "One subject gives no interval."
  end
  ---@cast interval table
  return judge(claim, interval.low, interval.high)
end

---@param claim ordo.Claim
---@return string?
local function claimed_range(claim)
  local parts = { claim.within and ("%g to %g"):format(claim.within[1], claim.within[2]) }
  parts[#parts + 1] = claim.above and ("above %g"):format(claim.above)
  parts[#parts + 1] = claim.below and ("below %g"):format(claim.below)
  return parts[1] and table.concat(parts, ", ")
end

---@param interval table
---@param digits? integer|string
---@return string
local function interval_text(interval, digits)
  local estimate = not digits and math.type(interval.estimate) == "integer"
    and tostring(interval.estimate) or layout.number(interval.estimate, digits)
  if interval.exact or not interval.low then
    return estimate
  end
  return ("%s [%s, %s]"):format(estimate, layout.number(interval.low, digits),
    layout.number(interval.high, digits))
end

---@param claim ordo.Claim
---@return ordo.Row row
function claims.row(claim)
  claim = check(claim, RULES)
  if not claim.claim then
    fail "a claim needs `claim`, the words of what the paper says"
  elseif claim.within then
    samples.check(claim.within, "`within`", 2)
  end
  local interval = as_interval(claim.ours)
  local verdict, reason = verdict_of(claim, interval)
  local notes = { reason }
  notes[#notes + 1] = claim.note
  return {
    Claim = claim.claim,
    Published = claim.published and tostring(claim.published),
    Ours = type(claim.ours) == "string" and claim.ours
      or interval and interval_text(interval, claim.digits),
    ["Holds if"] = claimed_range(claim),
    Verdict = verdict,
    Note = notes[1] and table.concat(notes, " "),
  }
end

---@param rows ordo.Row[]
---@return ordo.Results table Without the columns that no claim fills.
function claims.table(rows)
  local all = results.new(rows, { "Claim", "Published", "Ours", "Holds if", "Verdict", "Note" })
  return all:select(lists.filter(all:columns(), function(name) return #all:column(name) > 0 end))
end

return claims
