---Any command, which takes the order through a placeholder and gives back JUnit XML.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local join = require "ordo.data".join
local lfs = require "lfs"
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local packing = require "ordo.runners.store.packing"
local reading = require "ordo.read".reading
local run = require "ordo.data".run

local command = { name = "command", can_mix = true }

---@param words string[]
---@param placeholder string
---@return boolean
local function has(words, placeholder)
  return table.concat(words, " "):find(placeholder, 1, true) ~= nil
end

function command.recognises(words)
  return has(words, "{order}") or has(words, "{tests}")
end

---@param path string
---@return string[] tests Each on one line, as the store and order files need them.
local function listed_tests(path)
  local _, distinct = lists.groups(reading.of(path, { format = "names" }).value, names.as_line)
  return distinct
end

function command.check(words, options)
  if not command.recognises(words) then
    fail "the command has no {order} or {tests} to take the order"
  elseif not has(words, "{junit}") and not options.junit then
    fail "put {junit} where the command takes the path of its report, or give --junit"
  elseif has(words, "{tests}") and not lists.set(words)["{tests}"] then
    fail "{tests} becomes an argument for each test, so it must be an argument of its own"
  elseif options.list then
    listed_tests(options.list)
  elseif has(words, "{tests}") or options.shard or options.budget then
    fail "give --list FILE with all the tests, or a new test would never run"
  end
end

---Without a list the order holds every recorded test, so commands must not share their records.
function command.suite(words, options)
  return options.list and select(2, files.split(words[1])) or table.concat(words, " ")
end

---@param session ordo.Session
---@return string
local function report_path(session)
  return session.options.junit or session.folder .. "/junit.xml"
end

---@param session ordo.Session
---@param tests string[]
---@return string[]
local function filled(session, tests)
  local values =
    { order = session:write("order.txt", packing.join(tests)), junit = report_path(session) }
  local words = {}
  for _, word in ipairs(session.words) do
    if word == "{tests}" then
      table.move(lists.map(tests, names.from_line), 1, #tests, #words + 1, words)
    else
      words[#words + 1] = word:gsub("{(%l+)}", values)
    end
  end
  return words
end

function command.as_given(session)
  return filled(session, session.options.list and listed_tests(session.options.list) or {})
end

---The tests of the last run, and of those before it that a failure may have cut short.
---@param history ordo.History
---@return string[]
local function recorded_tests(history)
  local oldest, latest = #history, history:latest "ran"
  while oldest > 1 and history:failures(oldest)[1] do
    oldest = oldest - 1
  end
  local all = history:tests()
  return lists.pick(all, lists.filter(lists.range(#all), function(test)
    return latest[test] >= oldest or latest[test] == 0
  end))
end

function command.launch(session)
  local list = session.options.list
  local tests = list and listed_tests(list) or recorded_tests(session:evidence().history)
  local groups = lists.map(tests, function(test)
    local class, method = names.split_test(test)
    return method and class or test
  end)
  local plan = session:plan { tests = tests, groups = groups }
  return { words = filled(session, lists.pick(tests, plan.order)) }
end

---The reports at a path that were written since a moment.
---@param path string
---@param since number
---@return string[]
local function fresh_reports(path, since)
  local paths = { path }
  if files.is_folder(path) then
    paths = lists.map(lists.filter(files.list(path), function(name) return name:find "%.xml$" end),
      function(name) return path .. "/" .. name end)
  end
  -- File times lag a little behind the clock.
  return lists.filter(paths, function(file)
    return (lfs.attributes(file, "modification") or 0) >= math.floor(since - 0.02)
  end)
end

function command.results(session, ending)
  local results = run.new()
  for _, path in ipairs(fresh_reports(report_path(session), session.started)) do
    local report = reading.of(path, { format = "junit" }).value
    for row, test in ipairs(report.tests) do
      run.add(results, names.as_line(test), report.verdicts[row], report.durations[row])
    end
  end
  if not results.tests[1] and not ending.interrupted and session.plans[1].order[1] then
    fail("the command left no JUnit XML at %s", session.options.junit or "{junit}")
  end
  if session.options.list and results.tests[1] then
    local listed, reported = session.plans[1].question.tests, lists.copy(results.tests)
    for test, rows in ipairs((join.suite(listed, reported))) do
      for _, row in ipairs(rows) do
        results.tests[row] = listed[test]
      end
    end
  end
  return results
end

return command --[[@as ordo.Runner]]
