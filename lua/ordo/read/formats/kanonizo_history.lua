---Kanonizo's history file. Revisions count backwards from 0, the run that is being ordered.
local csv = require "ordo.read.csv"
local loose = require "ordo.read.loose"
local names = require "ordo.data".names
local run = require "ordo.data".run

-- Kanonizo reads its columns by position and skips the header.
local REVISION, TEST, MILLISECONDS, OUTCOME = 4, 5, 6, 7

---@param input ordo.Source
---@return ordo.CsvLayout?
local function layout_of(input)
  local sample = csv.samples(input)[1]
  for record, cells in ipairs(sample.records) do
    if record > 1 and #cells >= OUTCOME and cells[REVISION]:find "^%-?%d+$"
      and cells[TEST]:find "^[%w_$.]+::" and cells[OUTCOME]:find "^%a+$" then
      local header = sample.records[record - 1]
      if not (header[REVISION] or ""):lower():find "revision" then
        return nil
      end
      return {
        separator = sample.separator, header = header, line = sample.lines[record - 1], column = {},
      }
    end
  end
end

---@type ordo.Format
local format = {
  holds = "history",

  recognises = function(input) return layout_of(input) ~= nil end,

  read = function(input)
    local expected = "expected project, version, revisions, revision, test, runtime and outcome"
    local layout = layout_of(input) or input:fail(nil, expected)
    local by_age, ages = {}, {}
    for cells, line in loose.rows(input, layout) do
      local age = cells[OUTCOME] and tonumber(cells[REVISION]:match "^%-?(%d+)$")
        or input:fail(line, expected)
      if age > 0 then
        if not by_age[age] then
          by_age[age], ages[#ages + 1] = run.new(), age
        end
        run.add(by_age[age], names.java_test(cells[TEST]),
          cells[OUTCOME]:lower() == "pass" and "pass" or "fail",
          (tonumber(cells[MILLISECONDS]) or 0) / 1000)
      end
    end
    table.sort(ages, function(a, b) return a > b end)
    local runs = {}
    for i, age in ipairs(ages) do
      runs[i] = by_age[age]
    end
    return runs
  end,
}

return format
