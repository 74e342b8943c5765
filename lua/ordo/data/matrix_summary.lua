---How a matrix prints: its size, and a few lines on what matters most in it.
local core = require "ordo.core.matrix"
local lists = require "ordo.util".lists
local text = require "ordo.util".text

local SHOWN_TESTS, SHOWN_UNITS, SHOWN_FAULTS = 5, 8, 10

---@param cells ordo.Matrix
---@param test integer
---@return string
local function unit_numbers(cells, test)
  local row = core.row(cells, test)
  if #row == 0 then
    return "none"
  elseif #row <= SHOWN_UNITS then
    return table.concat(row, " ")
  end
  return ("%s ... (%d)"):format(table.concat(row, " ", 1, SHOWN_UNITS), #row)
end

---The first few tests. Units that have names are counted, since their numbers would say nothing.
---@param cells ordo.Matrix
---@param unit string
---@return string[] lines
local function test_lines(cells, unit)
  local tests, lines = core.size(cells), {}
  local test_names, unit_names = core.labels(cells)
  for test = 1, math.min(tests, SHOWN_TESTS) do
    local covered = unit_names and text.count(#core.row(cells, test), unit)
      or unit_numbers(cells, test)
    lines[test] = ("%s: %s"):format(test_names and test_names[test] or test, covered)
  end
  if tests > SHOWN_TESTS then
    table.insert(lines, "... " .. text.count(tests - SHOWN_TESTS, "more test"))
  end
  return lines
end

---The first few faults that some test detects, each with its first trigger.
---@param cells ordo.Matrix
---@return string[] lines
local function fault_lines(cells)
  local test_names, fault_names = core.labels(cells)
  local counts, lines = core.column_counts(cells), {}
  local detected = lists.filter(lists.range(#counts), function(fault) return counts[fault] > 0 end)
  for i = 1, math.min(#detected, SHOWN_FAULTS) do
    local fault = detected[i]
    local trigger = core.column(cells, fault)[1]
    lines[i] = ("%s: %s%s"):format(fault_names and fault_names[fault] or "fault " .. fault,
      test_names and test_names[trigger] or "test " .. trigger,
      counts[fault] > 1 and (" and %s more"):format(text.grouped(counts[fault] - 1)) or "")
  end
  if #detected > SHOWN_FAULTS then
    table.insert(lines, "... " .. text.count(#detected - SHOWN_FAULTS, "more detected fault"))
  end
  if #detected < #counts then
    table.insert(lines, text.count(#counts - #detected, "fault") .. " that no test detects")
  end
  return lines
end

---@param cells ordo.Matrix
---@return string
return function(cells)
  local tests, units, entries = core.size(cells)
  local unit = cells:about().unit or "unit"
  local lines = unit == "fault" and fault_lines(cells) or test_lines(cells, unit)
  table.insert(lines, 1, ("matrix of %s by %s, %s"):format(text.count(tests, "test"),
    text.count(units, unit), text.count(entries, "entry", "entries")))
  return table.concat(lines, "\n  ")
end
