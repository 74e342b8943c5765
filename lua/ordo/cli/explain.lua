---Says of each test in an order what it has to offer, at the place where it stands.
local as_line = require "ordo.data".names.as_line
local escape = require "ordo.util".escape
local lists = require "ordo.util".lists
local marks = require "ordo.suspects".marks
local text = require "ordo.util".text

---@class ordo.Evidence
---@field label string
---@field units table<integer, boolean>

---The sets of units that make a test more urgent.
---@param subject ordo.Subject
---@param coverage ordo.Matrix
---@return ordo.Evidence[]
local function evidence_of(subject, coverage)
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

---Counts what each test adds. Once all is covered the count starts again, as `additional` does.
---@param coverage ordo.Matrix
---@return fun(row: integer[]): string
local function gain_counter(coverage)
  local coverable = #lists.filter(coverage:column_counts(), function(count) return count > 0 end)
  local covered, remaining, round = {}, coverable, 1
  local uses = coverage:column_counts()
  return function(row)
    if remaining == 0 then
      covered, remaining, round = {}, coverable, round + 1
    end
    local gain = 0
    for _, unit in ipairs(row) do
      gain, covered[unit] = gain + (covered[unit] and 0 or 1), true
      uses[unit] = uses[unit] - 1
      coverable = coverable - (uses[unit] == 0 and 1 or 0)
    end
    remaining = remaining - gain
    return round == 1 and gain .. " new" or ("%d new in round %d"):format(gain, round)
  end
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
  local evidence = coverage and evidence_of(subject, coverage) or {}
  local count_gain = coverage and gain_counter(coverage)
  local tests, durations = subject:tests(), subject:has "durations" and subject:durations() or {}
  local lines, failed = {}, past_failures(subject:history())
  for position, test in ipairs(order) do
    local name, row = tests[test], coverage and coverage:row(test) or {}
    local reasons = { placed[test] }
    if coverage and count_gain and #row > 0 then
      local units = text.count(#row, coverage:about().unit or "unit")
      reasons[#reasons + 1] = ("covers %s, %s"):format(units, count_gain(row))
    end
    reasons[1] = reasons[1] or coverage and "covers nothing" or nil
    for _, kind in ipairs(evidence) do
      local count = #lists.filter(row, function(unit) return kind.units[unit] end)
      reasons[#reasons + 1] = count > 0 and count .. " " .. kind.label or nil
    end
    reasons[#reasons + 1] = failed[test]
    reasons[#reasons + 1] = durations[test] and ("takes %.3f s"):format(durations[test])
    lines[position] = ("%5d  %s: %s"):format(position, escape.plain(as_line(name)),
      table.concat(reasons, "; "))
  end
  return lines
end
