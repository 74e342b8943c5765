-- Sets a published claim beside what was measured, as a row of a report's table of claims.
local check = require "ordo.util".options.check
local fail = require "ordo.util".fail
local layout = require "ordo.results".layout
local lists = require "ordo.util".lists
local results = require "ordo.results".table
local samples = require "ordo.stats".samples
local verdicts = require "ordo.report.verdict"

local claims = {}

---@class ordo.Claim
---@field claim string What the paper says.
---@field published? string|number The paper's figure.
---@field ours? ordo.Interval|number|string An interval, a number known exactly, or words.
---@field above? number The claim is that the figure is above this,
---@field below? number or below this,
---@field within? number[] or from the first of these to the second.
---@field margin? number How far from `above` or `below` an effect is still negligible. With it, the
---claim gets a direction and a size in the place of one verdict.
---@field verdict? ordo.ClaimVerdict Where no range fits.
---@field untestable? string Why this data cannot test the claim.
---@field needs? string What the corpus must have, to be named when `ours` is nil.
---@field evidence? string Names the data, where a claim is judged on several.
---@field control? boolean It is the study's own check and no paper's claim, so it is listed apart.
---@field note? string
---@field digits? integer|"p"|"+"|"%" How to print `ours`.

local RULES = {
  claim = "string", published = "string|number", ours = "table|number|string", above = "number",
  below = "number", within = "table", margin = "number", verdict = verdicts.VERDICTS,
  untestable = "string", needs = "string", evidence = "string", control = "boolean",
  note = "string", digits = "integer|string",
}
local COLUMNS = {
  "Claim", "Evidence", "Published", "Ours", "Holds if", "Margin", "Verdict", "Direction", "Size",
  "Note",
}

local VERDICT_LEGEND = "A claim held if our whole interval lies in the range that it claims, did "
  .. "not hold if none of it does, and is otherwise inconclusive."
local DIRECTION_LEGEND = "The direction is negligible if our whole interval is within the margin "
  .. "of no effect. Otherwise it held if the interval lies in the range claimed, is reversed if "
  .. "it lies wholly beyond that, and is otherwise open. The size says whether the published "
  .. "figure is in our interval."

---@param claim ordo.Claim
local function check_claim(claim)
  check(claim, RULES)
  if not claim.claim then
    fail "a claim needs `claim`, the words of what the paper says"
  elseif claim.margin and claim.margin < 0 then
    fail("claim '%s' has the margin %s (expected 0 or more)", claim.claim, claim.margin)
  elseif claim.margin and claim.above and claim.below then
    fail("claim '%s' has a margin, so it takes `above` or `below` but not both (or use `within`)",
      claim.claim)
  elseif claim.within then
    samples.check(claim.within, "`within`", 2)
  end
end

---@param ours any
---@return table? interval
local function as_interval(ours)
  if type(ours) == "number" and ours == ours then
    return { estimate = ours, low = ours, high = ours, exact = true }
  elseif type(ours) ~= "table" then
    return nil
  elseif type(ours.estimate) ~= "number" then
    fail "`ours` must have an `estimate`, as what results:interval and results:compare give"
  end
  return ours
end

---@param claim ordo.Claim
---@return string?
local function why_no_figure(claim)
  if claim.needs then
    return ("Needs %s."):format(claim.needs)
  elseif not claim.note then
    return "This corpus gives no figure."
  end
end

---@param claim ordo.Claim
---@param interval? table
---@return ordo.ClaimVerdict verdict
---@return string? reason
local function verdict_of(claim, interval)
  local has_range = claim.above or claim.below or claim.within
  if claim.untestable then
    return "not testable", claim.untestable
  elseif claim.verdict and (interval or type(claim.ours) == "string") then
    -- A verdict counts only with a figure, since "true of every project" is also true of none.
    return claim.verdict
  elseif type(claim.ours) == "string" or interval and not has_range then
    fail("claim '%s' needs a figure with `above`, `below` or `within`, or else a `verdict`",
      claim.claim)
  elseif not interval then
    return "not testable", why_no_figure(claim)
  elseif not interval.low then
    return "inconclusive", "One subject gives no interval."
  end
  ---@cast interval table
  return verdicts.of_range(claim, interval.low, interval.high)
end

---@param claim ordo.Claim With a `margin`.
---@param interval? table
---@param verdict ordo.ClaimVerdict
---@return ordo.Direction direction
---@return ordo.SizeVerdict? size
local function direction_and_size(claim, interval, verdict)
  local direction, size = verdicts.DIRECTION_OF[verdict], nil
  if verdict ~= "not testable" and interval and interval.low then
    if not claim.verdict then
      direction = verdicts.of_direction(claim, interval.low, interval.high)
    end
    if type(claim.published) == "number" then
      size = verdicts.of_size(claim.published --[[@as number]], interval.low, interval.high)
    end
  end
  return direction, size
end

---@param claim ordo.Claim
---@return string?
local function claimed_range(claim)
  local parts = { claim.within and ("%g to %g"):format(claim.within[1], claim.within[2]) }
  if claim.above then
    table.insert(parts, ("above %g"):format(claim.above))
  end
  if claim.below then
    table.insert(parts, ("below %g"):format(claim.below))
  end
  return parts[1] and table.concat(parts, ", ")
end

---@param claim ordo.Claim
---@param interval? table
---@return string?
local function ours_in_words(claim, interval)
  if not interval then
    return type(claim.ours) == "string" and claim.ours --[[@as string]] or nil
  end
  local digits = claim.digits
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
  check_claim(claim or {})
  local interval = as_interval(claim.ours)
  local verdict, reason = verdict_of(claim, interval)
  local notes = { reason }
  notes[#notes + 1] = claim.note
  local row = {
    Claim = claim.claim, Evidence = claim.evidence,
    Published = claim.published and tostring(claim.published),
    Ours = ours_in_words(claim, interval), ["Holds if"] = claimed_range(claim),
    Note = notes[1] and table.concat(notes, " "),
  }
  if not claim.margin then
    row.Verdict = verdict
    return row
  end
  row.Direction, row.Size = direction_and_size(claim, interval, verdict)
  if claim.margin > 0 and (claim.above or claim.below) then
    row.Margin = ("%g"):format(claim.margin)
  end
  if type(claim.published) == "number" then
    row.Published = layout.number(claim.published --[[@as number]], claim.digits)
  end
  return row
end

---@param rows ordo.Row[]
---@return ordo.Results table Without the columns that no claim fills.
function claims.table(rows)
  local all = results.new(rows, COLUMNS)
  return all:select(lists.filter(all:columns(), function(name) return #all:column(name) > 0 end))
end

---@param name string
---@param rows ordo.Row[]
---@param opening? string Of the caption, which goes on to explain the columns.
---@return ordo.Block
function claims.block(name, rows, opening)
  local judged = claims.table(rows)
  local has = lists.set(judged:columns()) ---@type table<string, true>
  local caption = { opening }
  if has.Verdict then
    table.insert(caption, VERDICT_LEGEND)
  end
  if has.Direction then
    table.insert(caption, DIRECTION_LEGEND)
  end
  return {
    kind = "table", name = name, results = judged,
    format = { caption = table.concat(caption, " ") },
  }
end

return claims
