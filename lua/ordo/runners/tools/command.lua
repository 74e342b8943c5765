---Any command, which takes the order through a placeholder and gives back JUnit XML.
local fail = require "ordo.util".fail
local file_state = require "ordo.core.file_state"
local files = require "ordo.util".files
local join = require "ordo.data".join
local lists = require "ordo.util".lists
local names = require "ordo.data".names
local packing = require "ordo.runners.store.packing"
local reading = require "ordo.read".reading
local run = require "ordo.data".run
local source = require "ordo.read".source

local command = { name = "command", can_mix = true }

local NOWHERE = "/dev/null"

---@param words string[]
---@param placeholder string
---@return boolean
local function has(words, placeholder)
  return table.concat(words, " "):find(placeholder, 1, true) ~= nil
end

function command.recognises(words)
  return has(words, "{order}") or has(words, "{tests}")
end

-- The tests that each file lists. They are kept since a pipe, as in `--list <(...)`, can be read
-- only once.
---@type table<string, string[]>
local listed_in = {}

---Each line is a name, whatever it looks like: a line that was taken for a header would never run.
---@param path string
---@return string[] tests Each on one line, as the store and order files need them.
local function listed_tests(path)
  if not listed_in[path] then
    local file <close> = files.open(path, "rb")
    local input = files.is_file(path) and source.file(path)
      or source.text(file:read "a" or fail("%s: expected a file of tests", path), path)
    local tests = {}
    for line in input:lines() do
      tests[#tests + 1] = line:match "%S.*%S" or line:match "%S"
    end
    listed_in[path] = tests[1] and lists.distinct(tests)
      or fail("%s is empty (expected a test on each line)", path)
  end
  return listed_in[path]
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
  return options.list and files.name(words[1]) or packing.suite_name(table.concat(words, " "))
end

---The command with its placeholders filled in.
---@param words string[]
---@param tests string[]
---@param paths { order: string, junit: string }
---@return string[]
local function filled(words, tests, paths)
  local result = {}
  for _, word in ipairs(words) do
    if word == "{tests}" then
      lists.extend(result, lists.map(tests, names.from_line))
    else
      result[#result + 1] = word:gsub("{(%l+)}", paths)
    end
  end
  return result
end

---This needs no file of Ordo's, so it works on a full disk.
function command.as_given(words, options)
  return filled(words, options.list and listed_tests(options.list) or {},
    { order = options.list or NOWHERE, junit = options.junit or NOWHERE })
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

---@param session ordo.Session
---@return string
local function report_path(session)
  return session.options.junit or session.folder .. "/junit.xml"
end

---@param path string A report, or a folder of them.
---@return table<string, integer> stamp_by_report
local function reports_at(path)
  local stamps = { [path] = file_state.stamp(path) }
  if files.is_folder(path) then
    for _, name in ipairs(files.list(path)) do
      stamps[path .. "/" .. name] = name:find "%.xml$" and file_state.stamp(path .. "/" .. name)
    end
  end
  return stamps
end

function command.launch(session)
  local list, tests = session.options.list, {}
  if list then
    tests = listed_tests(list)
  elseif not session.first then
    -- With an empty order file the command runs its tests in its own order.
    tests = recorded_tests(session:known().history)
    if not tests[1] and session.options.order then
      tests = lists.distinct(lists.map(session.options.order.tests, names.as_line))
    end
  end
  local plan = session:plan {
    tests = tests, groups = lists.map(tests, names.test_class), is_partial = not list,
  }
  local ordered = lists.pick(tests, plan.order)
  session.old_reports = reports_at(report_path(session))
  -- An empty order file can be written even on a full disk, where the report then could not.
  -- Writing one byte shows that trouble now, while the command can still be run as given.
  session:write("room", "\n")
  return {
    words = filled(session.words, ordered,
      { order = session:write("order.txt", packing.join(ordered)), junit = report_path(session) }),
  }
end

---Makes a function that gives the listed file which a reported path stands for. The two may start
---from different folders, so either may be the end of the other.
---@param listed string[]
---@return fun(path?: string): string?
local function file_finder(listed)
  local by_path, by_ending = {}, {}
  for _, name in ipairs(lists.filter(listed, names.is_path)) do
    local path = names.path(name) ---@type string?
    by_path[names.path(name)] = name
    while path do
      -- An ending that several files share is marked false, since it names none of them.
      by_ending[path] = by_ending[path] == nil and name
      path = path:match "/(.*)"
    end
  end
  return function(path)
    path = path and names.path(path)
    local whole = path
    while path and not by_path[path] do
      path = path:match "/(.*)"
    end
    return by_path[path] or by_ending[whole] or nil
  end
end

---Gives each reported case the name of the listed test that it belongs to. A runner may take files
---or classes, and report their cases.
---@param results ordo.Run
---@param listed string[]
local function rename_as_listed(results, listed)
  local reported, find_file = results.tests, file_finder(listed)
  local renamed, is_listed = {}, lists.set(listed)
  for row, test in ipairs(reported) do
    renamed[row] = is_listed[test] and test or find_file(results.files[row])
      or find_file((names.split_test(test)))
  end
  -- The cases that are left are joined to the list by their own names, and then by their classes'.
  for _, spelt in ipairs { reported, lists.map(reported, names.test_class) } do
    local left = lists.filter(lists.range(#reported), function(row) return not renamed[row] end)
    for test, matches in ipairs((join.tests(listed, lists.pick(spelt, left)))) do
      for _, row in ipairs(lists.pick(left, matches)) do
        renamed[row] = listed[test]
      end
    end
  end
  if not next(renamed) then
    fail("no test matches: the list has names like '%s', and the report '%s' (for a list of files, "
      .. "each case needs its file as `file` or `classname`)", listed[1], reported[1])
  end
  for row, test in pairs(renamed) do
    reported[row] = test
  end
end

function command.results(session, ending)
  local results, stamps = run.new(), reports_at(report_path(session))
  results.files = {}
  for _, path in ipairs(lists.sorted_keys(stamps)) do
    local is_written_by_this_run = stamps[path] ~= session.old_reports[path]
    if is_written_by_this_run then
      local report = reading.of(path, { format = "junit" }).value
      for row, test in ipairs(report.tests) do
        run.add(results, names.as_line(test), report.verdicts[row], report.durations[row])
        results.files[#results.tests] = report.files and report.files[row]
      end
    end
  end
  if not results.tests[1] and not ending.interrupted and session.plans[1].order[1] then
    fail("the command left no JUnit XML at %s", session.options.junit or "{junit}")
  elseif session.options.list and results.tests[1] then
    rename_as_listed(results, session.plans[1].listing.tests)
  end
  return results
end

return command --[[@as ordo.Runner]]
