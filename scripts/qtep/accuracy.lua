-- RQ4 (section 5.3): how well each inspection finds the code that failure traces pass through.
local ordo = require "ordo"
local code = require "qtep.code"
local faulty_code = require "replication.faulty_code"
local label = require "qtep.traces"

local accuracy = {}

---For each inspection and level, the counts behind Table 7 and Figures 5 and 6.
---@param subject ordo.Subject
---@param traces string[]
---@return ordo.Row[]
function accuracy.count(subject, traces)
  local flagged, rows = {}, {}
  local inspections = ordo.lists.filter({ "DP", "BF" }, function(inspection)
    return subject:has("suspects", inspection)
  end)
  if not inspections[1] or not subject:has "coverage" then
    return rows
  end
  local program = code.of_subject(subject)
  local buggy, frameless = label(program, traces)
  local faulty = faulty_code(subject).class
  for _, inspection in ipairs(inspections) do
    flagged[inspection] = code.flagged(subject, inspection)
  end
  local levels = ordo.lists.filter(code.LEVELS, function(level) return program[level].names[1] end)
  for _, level in ipairs(levels) do
    local names = program[level].names
    for _, inspection in ipairs(inspections) do
      local own, other = flagged[inspection][level], flagged[inspection == "BF" and "DP" or "BF"]
      rows[#rows + 1] = {
        inspection = inspection, level = level, units = #names, flagged = code.count(names, own),
        shared = other and code.count(names, own, other[level]),
        buggy = code.count(names, buggy[level]), found = code.count(names, own, buggy[level]),
        faulty = code.count(names, faulty), faulty_found = code.count(names, own, faulty),
        traces = #traces, frameless = frameless,
      }
    end
  end
  return rows
end

---@param part? number
---@param whole number
---@return number?
local function share(part, whole)
  return part and whole > 0 and part / whole or nil
end

---Adds the rates to the counts, and drops a level at which an inspection never flags anything.
---The paper does not define its false positive rate. Its figures fit only the share of the suspects
---that are clean, which is `false_alarms`; the usual meaning is `clean_flagged`.
---@param counts ordo.Results
---@return ordo.Results
function accuracy.rates(counts)
  local working = counts:group({ "inspection", "level" }, function(rows)
    return rows:mean "flagged" > 0 and {} or nil
  end)
  return counts:join(working, { on = { "inspection", "level" } }):with {
    share_flagged = function(row) return share(row.flagged, row.units) end,
    share_shared = function(row) return share(row.shared, row.flagged) end,
    share_faulty = function(row) return share(row.faulty_found, row.faulty) end,
    precision = function(row) return share(row.found, row.flagged) end,
    recall = function(row) return share(row.found, row.buggy) end,
    false_alarms = function(row) return share(row.flagged - row.found, row.flagged) end,
    clean_flagged = function(row) return share(row.flagged - row.found, row.units - row.buggy) end,
  }
end

---The mean of a rate over pairs, each weighted by its number of classes or methods.
---@param rows ordo.Results
---@param rate string
---@return number?
function accuracy.weighted(rows, rate)
  local sum, weight = 0, 0
  for _, row in ipairs(rows) do
    if row[rate] then
      sum, weight = sum + row[rate] * row.units, weight + row.units
    end
  end
  return share(sum, weight)
end

return accuracy
