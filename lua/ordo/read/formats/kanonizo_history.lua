---Kanonizo's history file. Revisions count backwards from 0, the run that is being ordered.
local csv = require "ordo.read.csv"
local lists = require "ordo.util".lists
local loose = require "ordo.read.loose"
local names = require "ordo.data".names
local numbers = require "ordo.read.numbers"
local run = require "ordo.data".run
local trim = require "ordo.read.trim"

local COLUMNS = {
  { "revisionid" }, { "testname" }, { "testruntime", "executiontime" }, { "outcome", "passfail" },
}
-- Kanonizo itself skips the header, so its words may be any.
local REVISION, TEST, MILLISECONDS, OUTCOME = 4, 5, 6, 7
local EXPECTED = "expected project, version, revisions, revision, test, runtime and outcome"

---@param input ordo.Source
---@return ordo.CsvLayout?
---@return integer[] positions Of the revision, test, runtime and outcome.
local function layout_of(input)
  local named = csv.find_header(input, { "numrevisions" }, table.unpack(COLUMNS))
  if named then
    return named, lists.map(COLUMNS, function(keys) return csv.column(named, keys) end)
  end
  local sample = csv.samples(input)[1]
  for record, cells in ipairs(sample.records) do
    if record > 1 and #cells >= OUTCOME and numbers.whole(cells[REVISION])
      and cells[TEST]:find "^[%w_$.]+::" and cells[OUTCOME]:find "^%a+$" then
      local header = sample.records[record - 1]
      return (header[REVISION] or ""):lower():find "revision" and {
        separator = sample.separator, header = header, line = sample.lines[record - 1], column = {},
      }, { REVISION, TEST, MILLISECONDS, OUTCOME }
    end
  end
  return nil, {}
end

---@type ordo.Format
local format = {
  holds = "history",

  recognises = function(input) return layout_of(input) ~= nil end,

  read = function(input)
    local layout, positions = layout_of(input)
    local by_age, is_first = {}, true
    layout = layout or input:fail(nil, EXPECTED)
    for cells, line in loose.rows(input, layout) do
      local revision, test, time, outcome = table.unpack(lists.map(positions, function(position)
        return trim(cells[position] or "")
      end))
      local age = test ~= "" and outcome ~= "" and numbers.whole(revision)
      if not (age or csv.is_remark(input, cells, line, is_first)) then
        input:fail(line, EXPECTED)
      elseif age and age ~= 0 then
        age = -math.abs(age)
        by_age[age] = by_age[age] or run.new()
        -- With semicolons between cells, a point groups thousands.
        local grouped = layout.separator == ";" and numbers.whole(time)
        local milliseconds = grouped or tonumber(time) or numbers.whole(time)
        local word = outcome:lower():match "^(%a+)%.?$"
          or input:fail(line, "'%s' is no outcome (expected a word such as pass or fail)", outcome)
        -- As in Kanonizo, any other word is a failure.
        local verdict = (word == "pass" or word == "passed") and "pass" or "fail"
        if not (milliseconds or numbers.is_missing(time)) then
          input:fail(line, "'%s' is no runtime (expected milliseconds, or an empty cell)", time)
        end
        run.add(by_age[age], names.java.test(test), verdict, milliseconds and milliseconds / 1000)
      end
      is_first = false
    end
    return lists.pick(by_age, lists.sorted_keys(by_age))
  end,
}

return format
