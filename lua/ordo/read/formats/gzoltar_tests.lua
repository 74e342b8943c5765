---GZoltar's tests.csv: verdicts, durations and traces.
local csv = require "ordo.read.csv"
local lists = require "ordo.util".lists
local loose = require "ordo.read.loose"
local numbers = require "ordo.read.numbers"
local run = require "ordo.data".run
local trim = require "ordo.read.trim"

local COLUMNS = { "name", "outcome", "runtime", "stacktrace" }
local VERDICTS = { pass = "pass", fail = "fail" }

---@param input ordo.Source
---@return ordo.CsvLayout?
local function layout_of(input)
  local layout = csv.find_header(input, { "name" }, { "outcome" }, { "runtime" }, { "stacktrace" })
  return layout and #layout.header == 4 and layout or nil
end

---Both name and trace hold commas, so a line is split at the first verdict before a number.
---@param cells string[]
---@return integer?
local function verdict_position(cells)
  for position = 2, #cells - 1 do
    local time = trim(cells[position + 1])
    if VERDICTS[trim(cells[position]):lower()]
      and (numbers.whole(time) or numbers.is_missing(time)) then
      return position
    end
  end
end

---@type ordo.Format
local format = {
  holds = "run",

  recognises = function(input) return layout_of(input) ~= nil end,

  read = function(input)
    local layout = layout_of(input)
      or input:fail(nil, "expected GZoltar's header, 'name,outcome,runtime,stacktrace'")
    local result = run.new()
    for cells, line in loose.rows(input, layout) do
      cells = #cells == #COLUMNS and lists.pick(cells, lists.pick(layout.column, COLUMNS)) or cells
      local at = verdict_position(cells)
      if at then
        local nanoseconds = numbers.whole(cells[at + 1])
        run.add(result, loose.joined(cells, 1, at - 1), trim(cells[at]):lower(),
          nanoseconds and nanoseconds / 1e9, loose.joined(cells, at + 2))
      elseif result.verdicts[#result.tests] ~= "fail"
        and not csv.is_remark(input, cells, line, not result.tests[1]) then
        -- After a failure it may be the rest of the stack trace.
        input:fail(line, "expected a test, PASS or FAIL, and whole nanoseconds, in that order")
      end
    end
    return result
  end,
}

return format
