---Says of each test in an order what it has to offer, at the place where it stands.
local as_line = require "ordo.data".names.as_line
local escape = require "ordo.util".escape
local lists = require "ordo.util".lists
local marks = require "ordo.suspects".marks
local text = require "ordo.util".text
local wording = require "ordo.order".reasons

---@class ordo.UrgentCode
---@field label string
---@field units table<integer, boolean>

---The sets of units that make a test more urgent.
---@param subject ordo.Subject
---@param coverage ordo.Matrix
---@return ordo.UrgentCode[]
local function urgent_code(subject, coverage)
  local found = {}
  local function add(label, units) found[#found + 1] = { label = label, units = units } end
  if subject:has "change" then
    local in_class, in_method = coverage:within(subject:change())
    add("in changed methods", in_method)
    add("in changed classes or files", in_class)
  end
  for _, inspection in ipairs { { "BF", "in code with warnings" }, { "DP", "predicted faulty" } } do
    local suspects = subject:has("suspects", inspection[1]) and subject:suspects(inspection[1])
    -- Suspects that lie wholly in test code match no unit, which is no reason to stop.
    local matched, flags = pcall(marks, coverage, suspects)
    if suspects and matched then
      add(inspection[2], lists.map(lists.range(#flags), function(unit)
        return flags:byte(unit) > 0
      end))
    end
  end
  add("that no other test covers", lists.map(coverage:column_counts(), function(count)
    return count == 1
  end))
  return found
end

---@param history ordo.History
---@return table<integer, string> notes By test.
local function past_failures(history)
  local notes, last = {}, history:latest "failed"
  for test, failures in ipairs(history:sum "failed") do
    if failures > 0 then
      notes[test] = ("failed in %d of %s, last in run %d"):format(failures,
        text.count(#history, "run"), last[test])
    end
  end
  return notes
end

---@param subject ordo.Subject
---@param coverage? ordo.Matrix The subject's, as the technique saw it.
---@param order integer[]
---@param placed table<integer, string> The technique's own reasons.
---@return string[] lines
return function(subject, coverage, order, placed)
  local urgent = coverage and urgent_code(subject, coverage) or {}
  local covered = coverage and wording.coverage(coverage, { order = order }) or {}
  local tests, durations = subject:tests(), subject:has "durations" and subject:durations() or {}
  local lines, failed = {}, past_failures(subject:history())
  for position, test in ipairs(order) do
    local name, row = tests[test], coverage and coverage:row(test) or {}
    local reasons = { placed[test] }
    -- The technique's own reason may have said what the test covers.
    if not placed[test] or row[1] and not placed[test]:find("covers ", 1, true) then
      reasons[#reasons + 1] = covered[test]
    end
    for _, kind in ipairs(urgent) do
      local count = #lists.filter(row, function(unit) return kind.units[unit] end)
      if count > 0 then
        table.insert(reasons, count .. " " .. kind.label)
      end
    end
    reasons[#reasons + 1] = failed[test]
    reasons[#reasons + 1] = durations[test] and ("takes %.3f s"):format(durations[test])
    lines[position] = ("%5d  %s: %s"):format(position, escape.plain(as_line(name)),
      table.concat(reasons, "; "))
  end
  return lines
end
