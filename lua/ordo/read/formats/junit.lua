---JUnit XML, as Surefire, Gradle, pytest and most other runners write it.
local case_names = require "ordo.read.case_names"
local names = require "ordo.data".names
local run = require "ordo.data".run
local xml = require "ordo.read.xml"

local CASE = [[testcase @classname @name @time @status @result failure error skipped@
  flakyFailure@ flakyError@ failure@message error@message @file]]

---@class ordo.Run
---@field files? table<integer, string> The source file of each test, as far as JUnit XML says.

-- GoogleTest and CTest say in an attribute what others say with an element.
local STATES = {
  notrun = "skip", disabled = "skip", skipped = "skip", suppressed = "skip",
  fail = "fail", failed = "fail",
}

---Old Surefire wrote times in the machine's locale: `1,234.5` or `0,012`.
---@param time? string
---@return number|false seconds False if the report does not say.
local function seconds(time)
  local number = time
    and (tonumber(time) or tonumber((time:gsub(",", time:find(".", 1, true) and "" or "."))))
  return number and number >= 0 and number < math.huge and number + 0.0 or false
end

---@param ... string? Each may hold several texts.
---@return string?
local function first_text(...)
  for i = 1, select("#", ...) do
    local text = (select(i, ...) or ""):match "[^\0]+"
    if text then
      return text
    end
  end
end

---The parser passes over a case that is like the one before it, which then has the same file.
---@param noted table<integer, string|false> The file of each case that it did not pass over.
---@param count integer
---@return table<integer, string>? files By row. Nil if the report names none.
local function files_by_row(noted, count)
  local files, current = {}, nil
  for row = 1, count do
    if noted[row] ~= nil then
      current = noted[row] or nil
    end
    files[row] = current
  end
  return next(files) and files or nil
end

---@type ordo.Format
local format = {
  holds = "run",

  recognises = function(input)
    local root = xml.root(input)
    return root == "testsuite" or root == "testsuites"
  end,

  read = function(input)
    local result, facts = run.new(), { errors = 0, flaky = 0 }
    local tests, durations, not_passed = result.tests, result.durations, {}
    local suites, groups, suite_count, last_suite = {}, {}, 0, nil
    -- Whether Jest's titles are full names is known only at the end. See case_names.lua.
    local if_split, is_split = {}, false
    local suite_files, noted_files = {}, {}

    local function add_case(class, title, time, status, state, failure, error, skipped,
                            flaky_failure, flaky_error, failure_message, error_message, file)
      local row, name, is_usual, other = #tests, case_names.of(suites, class, title or "")
      if_split[row], is_split = other, is_split or not other
      tests[row], durations[row], groups[class or ""] = name, seconds(time), true
      noted_files[row] = file or suite_files[#suites] or false
      -- A case with only flakyFailure or flakyError passed in the end.
      local verdict = (failure or error) and "fail" or skipped and "skip" or STATES[status]
        or STATES[state]
      local flaky = flaky_failure or flaky_error
      if not (verdict or flaky) then
        -- Returning true lets the parser add the like cases that follow by itself (ordo.XmlRows).
        return is_usual
      end
      not_passed[row] = verdict
      if verdict == "skip" then
        durations[row] = durations[row] or 0.0
      end
      result.traces[row] = first_text(failure, failure_message, error, error_message)
      facts.errors = facts.errors + (error and 1 or 0)
      facts.flaky = facts.flaky + (flaky and 1 or 0)
    end
    local function open(name, started, file)
      suites[#suites + 1], facts.started = name or "", facts.started or started
      suite_files[#suites] = file or name and names.is_path(name) and name
        or suite_files[#suites - 1]
    end
    local function close() suites[#suites] = nil end
    local function close_suite()
      suite_count, last_suite = suite_count + 1, table.remove(suites)
    end

    xml.parse(input, {
      { CASE, close = add_case, rows = { names = tests, numbers = durations, marks = "@" } },
      { "testsuite @name @timestamp @file", open = open, close = close_suite },
      { "testsuites @name", open = open, close = close },
    })
    if is_split then
      for row, name in pairs(if_split) do
        tests[row] = name
      end
    end
    local verdicts = result.verdicts
    for row = 1, #tests do
      verdicts[row] = not_passed[row] or "pass"
    end
    result.files = files_by_row(noted_files, #tests)
    if suite_count == 1 then
      case_names.restore_classes(tests, groups, last_suite, input.path)
    end
    return result, facts
  end,
}

return format
