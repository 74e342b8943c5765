---The printed form of `ordo.why`: a paragraph for each of the faults that matter most.
local layout = require "ordo.results".layout
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local text = require "ordo.util".text

local account = {}

local WIDTH, LABEL_WIDTH, MOST_LINES, MOST_LINES_OF_A_FIELD = 80, 13, 40, 3
local CLOSING = "Go on with :plot(), :explain(FAULT), :ahead(FAULT) or :triggers(FAULT)."
-- Each has a blank line before it. The list of other faults needs a heading and one line more.
local CLOSING_LINES, LEAST_LINES_OF_OTHERS = 2, 3
local FLAGS = { method = "flags the method", class = "flags the class", no = "does not flag it" }

---@param lines string[] Added to.
---@param label string
---@param words? string Nothing is added without them.
local function add_field(lines, label, words)
  if not words then
    return
  end
  local wrapped = text.wrap(words, WIDTH - LABEL_WIDTH)
  for number = 1, math.min(#wrapped, MOST_LINES_OF_A_FIELD) do
    local is_cut = number == MOST_LINES_OF_A_FIELD and wrapped[number + 1]
    lines[#lines + 1] = ("%-" .. LABEL_WIDTH .. "s%s%s"):format(number == 1 and label or "",
      wrapped[number], is_cut and " ..." or "")
  end
end

---@param row ordo.Row
---@return string
local function suspect_words(row)
  local verdicts = {}
  for _, inspection in ipairs { "BF", "DP" } do
    local verdict = row["suspect_" .. inspection:lower()]
    if verdict then
      verdicts[#verdicts + 1] = inspection .. " " .. FLAGS[verdict]
    end
  end
  return verdicts[1] and table.concat(verdicts, "; ") or "the subject has no warnings or metrics"
end

---@param lines string[] Added to.
---@param row ordo.Row
---@param label "a"|"b"
---@param name string
local function add_side(lines, row, label, name)
  local seconds = row["seconds_" .. label]
  lines[#lines + 1] = ("  %s finds it at test %s%s"):format(name,
    text.grouped(row["position_" .. label]), seconds and (", after %.3f s"):format(seconds) or "")
  local trigger, reason = names.short(row["trigger_" .. label]), row["reason_" .. label]
  add_field(lines, "    with", reason and trigger .. ": " .. reason or trigger)
  add_field(lines, "    ahead", row["ahead_" .. label])
  add_field(lines, "    after", row["grounds_" .. label])
end

---All that a row says about its fault.
---@param row ordo.Row
---@param sides { a: ordo.Side, b: ordo.Side }
---@return string[] lines
function account.of_fault(row, sides)
  local lines = { "fault " .. names.short(row.fault) }
  add_field(lines, "  code", row.code or "not known")
  add_field(lines, "  suspect", row.code and suspect_words(row))
  add_field(lines, "  triggers", row.triggers or "none")
  if row.triggers then
    add_side(lines, row, "a", sides.a.name)
    add_side(lines, row, "b", sides.b.name)
  end
  return lines
end

---@param row ordo.Row
---@return string
local function one_line(row)
  return ("%7s %7s  %s"):format(text.grouped(row.position_a), text.grouped(row.position_b),
    text.shortened(names.short(row.fault), WIDTH - 17))
end

---@param why ordo.Why
---@param detected ordo.Row[]
---@return string[] lines
local function heading(why, detected)
  local a, b = why._sides.a, why._sides.b
  local sentences = {
    ("%s against %s on %s, with %s and %s."):format(a.name, b.name, why._subject,
      text.count(#a.order, "test"), text.count(#why, "fault")),
  }
  if detected[1] then
    sentences[2] = ("APFD is %s against %s."):format(layout.number(why._apfd.a),
      layout.number(why._apfd.b))
  end
  if #detected > 1 then
    local function count(sign)
      return #lists.filter(detected, function(row) return row.difference * sign > 0 end)
    end
    sentences[#sentences + 1] = ("Found sooner: %d by %s, %d by %s."):format(count(-1), a.name,
      count(1), b.name)
  end
  if #detected < #why then
    sentences[#sentences + 1] = ("No test detects %d."):format(#why - #detected)
  end
  return text.wrap(table.concat(sentences, " "), WIDTH)
end

---The faults on which the sides differ most come first. As many as fit get a paragraph, and the
---next a line each.
---@param why ordo.Why
---@return string
function account.of_all(why)
  local detected = why:where(function(row) return row.difference end)
    :with { size = function(row) return math.abs(row.difference) end }
    :sort "-size"
  local lines, explained = heading(why, detected), 0
  for number, row in ipairs(detected) do
    local paragraph = account.of_fault(row, why._sides)
    local room = MOST_LINES - CLOSING_LINES - (number < #detected and LEAST_LINES_OF_OTHERS or 0)
    if explained > 0 and #lines + 1 + #paragraph > room then
      break
    end
    lines[#lines + 1] = ""
    lists.extend(lines, paragraph)
    explained = explained + 1
  end
  if explained < #detected then
    lines[#lines + 1] = ""
    lines[#lines + 1] = ("The others, by position under %s and %s:"):format(why._sides.a.name,
      why._sides.b.name)
    local others = lists.map(table.move(detected, explained + 1, #detected, 1, {}), one_line)
    local room = math.max(MOST_LINES - CLOSING_LINES - #lines - 1, 0)
    lists.extend(lines, text.first_few(others, room))
  end
  return table.concat(lines, "\n") .. "\n\n" .. CLOSING
end

return account
