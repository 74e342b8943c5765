---CTest. It starts the tests with the largest COST first, so Ordo points it at a folder that
---includes the project's tests and gives each a cost. CTest still obeys DEPENDS and fixtures.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local json = require "cjson"
local lfs = require "lfs"
local lists = require "ordo.util".lists
local process = require "ordo.util".process
local reading = require "ordo.read".reading
local run = require "ordo.data".run

local ctest = { name = "ctest" }

-- With these CTest chooses its own folder or order, or runs no test.
local UNORDERED = {
  "%-[DMNST]", "%-%-dashboard", "%-%-script", "%-%-test%-action", "%-%-test%-model", "%-%-preset",
  "%-%-build%-and%-test", "%-%-show%-only", "%-%-schedule%-random", "%-%-help", "%-%-version",
  "%-%-print%-labels", "%-%-list%-presets",
}
local LINKS = lists.set { "FIXTURES_SETUP", "FIXTURES_CLEANUP", "FIXTURES_REQUIRED" }

function ctest.recognises(words)
  return select(2, files.split(words[1])):find "^ctest%d*$" ~= nil
end

---Takes an option out of the words, and returns its value.
---@param words string[]
---@param option string
---@return string?
local function take(words, option)
  for at, word in ipairs(words) do
    if word == option and words[at + 1] then
      table.remove(words, at)
      return table.remove(words, at)
    elseif word:sub(1, #option + 1) == option .. "=" then
      return table.remove(words, at):sub(#option + 2)
    end
  end
end

---@param text string
---@return string
local function cmake_string(text)
  return '"' .. text:gsub('[\\"$]', "\\%0") .. '"'
end

---@param listed table[] The tests of CTest's JSON.
---@return ordo.Question
local function question_of(listed)
  local tests, links, has_cost = {}, {}, {}
  for i, test in ipairs(listed) do
    tests[i] = test.name
    for _, property in ipairs(test.properties or {}) do
      has_cost[i] = has_cost[i] or property.name == "COST"
      for _, other in ipairs(property.name == "DEPENDS" and property.value or {}) do
        links[#links + 1] = { test.name, other }
      end
      for _, fixture in ipairs(LINKS[property.name] and property.value or {}) do
        links[#links + 1] = { test.name, "fixture " .. fixture }
      end
    end
  end
  local joined_to, ties = {}, {}
  local function leader(name)
    return joined_to[name] and leader(joined_to[name]) or name
  end
  for _, link in ipairs(links) do
    local one, other = leader(link[1]), leader(link[2])
    joined_to[one] = one ~= other and other or nil
  end
  -- The list is in CTest's order already, so a test with a declared cost keeps its place.
  local phases, phase = {}, 0
  for i, name in ipairs(tests) do
    phase = (has_cost[i] or has_cost[i - 1]) and phase + 1 or phase
    phases[i], ties[i] = phase, leader(name)
  end
  return { tests = tests, groups = tests, ties = ties, phases = phases }
end

---@param session ordo.Session
---@param build string
---@param plan ordo.Plan
---@return string folder
local function write_folder(session, build, plan)
  local folder, tests = session.folder .. "/ctest", plan.question.tests
  local costs, left_out, planned =
    { ("subdirs(%s)"):format(cmake_string(build)) }, {}, lists.set(plan.order)
  for place, test in ipairs(plan.reordered and plan.order or {}) do
    costs[#costs + 1] = ("set_tests_properties(%s PROPERTIES COST %d)")
      :format(cmake_string(tests[test]), #tests - place + 1)
  end
  for test, name in ipairs(tests) do
    left_out[#left_out + 1] = not planned[test] and cmake_string(name) or nil
  end
  files.make_folder(folder)
  session:write("ctest/CTestTestfile.cmake", table.concat(costs, "\n") .. "\n")
  local custom = "include(%s OPTIONAL)\n"
  session:write("ctest/CTestCustom.cmake",
    custom:format(cmake_string(build .. "/CTestCustom.cmake"))
    .. custom:format(cmake_string(build .. "/CTestCustom.ctest"))
    .. ("list(APPEND CTEST_CUSTOM_TESTS_IGNORE %s)\n"):format(table.concat(left_out, " ")))

  -- The logs go where they always do, but Ordo's costs must not pass for measured times.
  local settings = build .. "/DartConfiguration.tcl"
  settings = files.is_file(settings) and files.read(settings):gsub("\nBuildDirectory:[^\n]*", "")
    or ""
  session:write("ctest/DartConfiguration.tcl",
    ("%s\nCostDataFile: %s/costs\n"):format(settings, folder))
  assert(lfs.link(build .. "/Testing", folder .. "/Testing", true))
  return folder
end

function ctest.launch(session)
  local words = lists.copy(session.words)
  if not ctest.recognises(words) then
    fail "expected a command that starts with `ctest`"
  end
  for _, word in ipairs(words) do
    for _, pattern in ipairs(UNORDERED) do
      if word:find("^" .. pattern) then
        fail("CTest cannot be ordered with %s", word)
      end
    end
  end
  local build = files.absolute(take(words, "--test-dir") or ".")
  local report = take(words, "--output-junit") or session.folder .. "/junit.xml"
  session.report = report:find "^/" and report or build .. "/" .. report

  local listed = process.run({ words[1], "--show-only=json-v1", table.unpack(words, 2) },
    { folder = build })
  local tests = listed.ok and json.decode(listed.output:match "{.*" or "{}").tests or {}
  if not tests[1] then
    fail("CTest lists no tests in %s", build)
  end
  local folder = write_folder(session, build, session:plan(question_of(tests)))
  local ours = { words[1], "--test-dir", folder, "--output-junit", session.report }
  return { words = table.move(words, 2, #words, #ours + 1, ours) }
end

function ctest.results(session, ending)
  local results = run.new()
  if not files.is_file(session.report) or ending.interrupted then
    return results
  end
  -- The report calls a test skipped if its program is missing, which CTest counts as a failure.
  local log, failed = session.folder .. "/ctest/Testing/Temporary/LastTestsFailed.log", {}
  log = ending.code ~= 0 and files.is_file(log) and files.read(log) or ""
  for name in log:gmatch "%d+:([^\n]*)" do
    failed[name] = true
  end
  local report = reading.of(session.report, { format = "junit" }).value
  for row, test in ipairs(report.tests) do
    run.add(results, test, failed[test] and "fail" or report.verdicts[row], report.durations[row])
  end
  return results
end

return ctest --[[@as ordo.Runner]]
