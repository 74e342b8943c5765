---Reads what the agent wrote in each JVM: Surefire's events, and the lines that each test ran.
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local modules = require "ordo.runners.java.modules"
local packing = require "ordo.runners.store.packing"
local reading = require "ordo.read".reading
local run = require "ordo.data".run

local journal = {}

local VERDICTS = {
  testSucceeded = "pass", testFailed = "fail", testError = "fail", testSkipped = "skip",
  testAssumptionFailure = "skip",
}
local EVENT = "(%a+)\t([^\t]*)\t([^\t]*)\t(%-?%d+)\t(%a*)\n"
local NANOSECOND = 1e-9

---The end of a test, or of one of its cases.
---@class ordo.JavaCase
---@field tests string[] Several if a class as a whole failed, or was skipped.
---@field case string As Surefire names it.
---@field verdict string
---@field seconds number
---@field has_row? boolean

---@param session ordo.Session
---@return table<string, string[]>
local function tests_by_class(session)
  local found = {}
  for _, plan in ipairs(session.plans) do
    for test, class in ipairs(plan.question.groups) do
      found[class] = found[class] or {}
      table.insert(found[class], plan.question.tests[test])
    end
  end
  return found
end

---What an event is about. The members of a suite count as the suite, which is all that can move.
---@param planned table<string, string[]>
---@param running? string The outermost class that has started.
---@param class string
---@param name string
---@return string[] tests
local function tests_of(planned, running, class, name)
  local method, owner = name:match "^[^([{]*", modules.scanned_class(class, planned)
  running = running and modules.scanned_class(running, planned)
  local is_suite = running and planned[running][1] == running
  if is_suite or not owner then
    return { running or class }
  elseif method == "" or method == class or method == "initializationError" then
    local within = lists.filter(planned[owner], function(test)
      return test:match "^[^#]*" == class or test:sub(1, #class + 1) == class .. "$"
    end)
    return within[1] and within or planned[owner]
  end
  return { class .. "#" .. method }
end

---@param text string
---@param planned table<string, string[]>
---@return ordo.JavaCase[] cases
---@return string[]? unfinished The tests that were running when the JVM ended.
local function read_cases(text, planned)
  local cases, started, depth, running, set_start, set_first, open = {}, {}, 0, nil, 0, 1, nil
  for event, class, name, clock, row in text:gmatch(EVENT) do
    local now, case = tonumber(clock) * NANOSECOND, class .. " " .. name
    if event == "testSetStarting" then
      if depth == 0 then
        running, set_start, set_first = class, now, #cases + 1
      end
      depth = depth + 1
    elseif event == "testSetCompleted" then
      depth = math.max(depth - 1, 0)
      -- The tests of a class share the time that it took to set up.
      local own = depth == 0 and running and table.move(cases, set_first, #cases, 1, {}) or {}
      local rest =
        now - set_start - lists.sum(lists.map(own, function(each) return each.seconds end))
      for _, each in ipairs(own) do
        each.seconds = each.seconds + math.max(rest, 0) / #own
      end
      running = depth > 0 and running or nil
    elseif event == "testStarting" then
      started[case], open = now, tests_of(planned, running, class, name)
    else
      cases[#cases + 1] = {
        tests = tests_of(planned, running, class, name), case = case, verdict = VERDICTS[event],
        seconds = now - (started[case] or now), has_row = row ~= "",
      }
      started[case], open = nil, nil
    end
  end
  return cases, open
end

---@param session ordo.Session
---@param ending ordo.Ending
---@return ordo.RunResults
function journal.results(session, ending)
  local results = run.new() --[[@as ordo.RunResults]]
  local planned, failed_rows = tests_by_class(session), {}
  results.flaky = {}
  for _, text in ipairs((session:read_all "results")) do
    local cases, unfinished = read_cases(text, planned)
    for _, each in ipairs(cases) do
      local failed = failed_rows[each.case] or {}
      if each.verdict == "pass" then
        -- Surefire has run it again, and counts it as passed.
        for _, row in ipairs(failed) do
          results.verdicts[row], results.flaky[row] = "pass", true
        end
      end
      for _, test in ipairs(each.tests) do
        run.add(results, test, each.verdict, each.seconds / #each.tests)
        if each.verdict == "fail" and session.reruns then
          failed_rows[each.case], failed[#failed + 1] = failed, #results.tests
        end
      end
    end
    for _, test in ipairs(not ending.interrupted and ending.code ~= 0 and unfinished or {}) do
      run.add(results, test, "fail")
    end
  end
  return results
end

---@param session ordo.Session
---@return ordo.Matrix[]
function journal.coverage(session)
  local parts, planned = {}, tests_by_class(session)
  local texts, jvms = session:read_all "results"
  for i, jvm in ipairs(jvms) do
    local stem = ("%s/coverage/%s"):format(session.folder, jvm)
    if files.is_file(stem .. ".rows") and files.is_file(stem .. ".lines") then
      local cells = reading.of(stem .. ".rows", { format = "lists" }).value
      local rows, columns = cells:size()
      local measured = lists.filter(read_cases(texts[i], planned), function(each)
        return each.has_row
      end)
      -- A JVM that was killed may have written a row and not its event.
      parts[#parts + 1] = matrix.label(cells, {
        tests = lists.map(lists.range(rows), function(row)
          return measured[row] and measured[row].tests[1] or ""
        end),
        units = table.move(packing.split(files.read(stem .. ".lines")), 1, columns, 1, {}),
      })
    end
  end
  return parts
end

return journal
