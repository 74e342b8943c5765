---CTest. Ordo asks it what the command would run, and asks again after each change that it makes
---to the command, to see that CTest then runs what was planned.
local commands = require "ordo.runners.tools.ctest.command"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local folder = require "ordo.runners.tools.ctest.folder"
local lfs = require "lfs"
local listings = require "ordo.runners.tools.ctest.listing"
local lists = require "ordo.util".lists
local projects = require "ordo.runners.tools.ctest.project"
local reading = require "ordo.read".reading
local run = require "ordo.data".run
local saved_file = require "ordo.runners.tools.saved_file"

local ctest = { name = "ctest", recognises = commands.is_ctest }

local LOG = "/Testing/Temporary/LastTest.log"
local FAILURES = "/Testing/Temporary/LastTestsFailed.log"
local REPORTS = lists.set { "--output-junit", "--output-log" }
-- With these the order, or the time at which a test starts, is CTest's to choose.
local ORDERING_OPTIONS = { "--rerun-failed", "--schedule-random", "--stop-time" }

---What a session keeps as `session.ctest`.
---@class ordo.CTestRun
---@field project ordo.CTestProject
---@field keeps_order? string Why the tests cannot be ordered.
---@field earlier_failures ordo.SavedFile The list of failed tests as it was before Ordo started.
---@field tested string The folder in which CTest runs.
---@field report string The path of the JUnit XML.
---@field retries_failures boolean Whether `--repeat` gives a failing test more tries.

---@param session ordo.Session
---@param command ordo.CTestCommand
---@param project ordo.CTestProject
---@return string? why
local function why_order_is_kept(session, command, project)
  for _, name in ipairs(ORDERING_OPTIONS) do
    if command.given[name] then
      return name .. " is given"
    end
  end
  local why = projects.why_it_needs_its_folder(project)
  if why then
    return why
  end
  local path = folder.write(session, project.build, {})
  local there = { "--test-dir", path }
  if command.given["--preset"]
    and projects.numbers(command, project.build, there) ~= files.absolute(path) then
    return "this version of CTest runs a preset only in its own folder"
  elseif projects.description(command, project.build, there) ~= project.description then
    return "CTest finds other tests when it starts outside the build folder"
  end
end

---The options that make CTest run only the planned tests. They go by number, which no name can
---confuse, and leave every test its number, which `--rerun-failed` relies on.
---@param session ordo.Session
---@param project ordo.CTestProject
---@param plan ordo.Plan
---@return string[] options
---@return integer[] numbers In rising order.
local function selecting_options(session, project, plan)
  local is_planned, numbers = lists.set(lists.pick(plan.listing.tests, plan.order)), {}
  for i, test in ipairs(project.tests) do
    if is_planned[listings.name(test.name)] then
      numbers[#numbers + 1] = project.numbers[i]
    end
  end
  table.sort(numbers)
  -- The first three numbers are a range, here an empty one.
  local list = session:write("numbers", "0,0,0," .. table.concat(numbers, ",") .. "\n")
  -- The user's own filters must not change the list. So it is united (-U) with the tests of a label
  -- (-L) that no test can have, which gives the list alone.
  return { "-I", list, "-L", "^$.", "-U", "ON" }, numbers
end

---The names of the planned tests as the project spells them, from first to last.
---@param project ordo.CTestProject
---@param plan ordo.Plan
---@return string[]
local function declared_names(project, plan)
  local declared = {}
  for _, test in ipairs(project.tests) do
    declared[listings.name(test.name)] = test.name
  end
  return lists.pick(declared, lists.pick(plan.listing.tests, plan.order))
end

---Finds out what CTest would run. A second session takes that from the first, since listing the
---tests again would empty the log. One that confirms also puts back CTest's list of failed tests,
---so that it starts as the first one did.
---@param session ordo.Session
---@param command ordo.CTestCommand
---@return ordo.CTestRun?
---@return string? why Why the command is left alone.
local function prepare(session, command)
  local first = session.first and session.first.ctest
  if first then
    if session.purpose == "confirm" then
      first.earlier_failures:restore()
    end
    return { project = first.project, keeps_order = first.keeps_order }
  end
  local project, why = projects.read(command)
  if not project then
    return nil, why
  end
  return {
    project = project, keeps_order = why_order_is_kept(session, command, project),
    earlier_failures = saved_file.save(project.build .. FAILURES),
  }
end

---@param session ordo.Session
---@param command ordo.CTestCommand
---@param current ordo.CTestRun
---@return ordo.Plan
local function make_plan(session, command, current)
  local listing = listings.of(current.project.tests)
  local jobs = command.given["--parallel"] or os.getenv "CTEST_PARALLEL_LEVEL"
  listing.workers = math.max(math.tointeger(tonumber(jobs)) or 1, 1)
  listing.keeps_order = current.keeps_order
  -- A preset sends the logs to the build folder, wherever CTest starts.
  listing.can_recheck = not current.keeps_order and not command.given["--preset"]
  if command.given["--rerun-failed"] then
    listing.indivisible = "--rerun-failed chooses the tests"
  end
  return session:plan(listing)
end

---The command that follows a plan. It also sets `tested` and `report` in `session.ctest`.
---@param session ordo.Session
---@param command ordo.CTestCommand
---@param plan ordo.Plan
---@return string[]
local function words_for(session, command, plan)
  local current = session.ctest
  local build, is_recheck, added = current.project.build, session.purpose == "recheck", {}
  -- A recheck runs in the scratch folder too, where its logs replace none of the user's.
  current.tested = build
  if plan.reordered or is_recheck then
    local names = plan.reordered and declared_names(current.project, plan) or {}
    current.tested = folder.write(session, build, names)
    added = { "--test-dir", current.tested }
  end
  if not plan.is_whole and plan.order[1] then
    local options, numbers = selecting_options(session, current.project, plan)
    added = lists.joined(added, options)
    local _, listed = projects.numbers(command, build, added)
    if not lists.equal(lists.sorted_keys(lists.set(listed)), numbers) then
      fail("CTest would run %d tests where %d are planned", #listed, #numbers)
    end
  end
  if plan.reordered then
    folder.share_logs(current.tested, build)
  end

  local users_report = not is_recheck and command.given["--output-junit"]
  if users_report then
    current.report = users_report:find "^/" and users_report or build .. "/" .. users_report
  else
    current.report = session.folder .. "/junit.xml"
    added = lists.joined(added, { "--output-junit", current.report })
  end
  return lists.joined(command:words(build, is_recheck and REPORTS or nil), added)
end

function ctest.launch(session)
  local command, why = commands.read(session.words)
  if command and command.given["--preset"] then
    why = projects.why_presets_are_unsafe()
  end
  if not command or why then
    return nil, why
  end
  -- CTest empties its log even when it only lists tests.
  local _ <close> = saved_file.save((command.given["--test-dir"] or ".") .. LOG)
  local current, why_not = prepare(session, command)
  if not current then
    return nil, why_not
  end
  local repeats = command.given["--repeat"]
  current.retries_failures = repeats ~= nil and not repeats:find "^until%-fail"
  session.ctest = current
  return { words = words_for(session, command, make_plan(session, command, current)) }
end

---@param session ordo.Session
---@param path string
---@return string? text Nil unless this session wrote the file.
local function read_if_new(session, path)
  local written = lfs.attributes(path, "modification")
  return written and written >= math.floor(session.started) - 1 and files.read(path) or nil
end

---The report has only a test's last try, and the log has them all.
---@param session ordo.Session
---@return table<string, integer>
local function count_tries(session)
  local tries = {}
  local log = read_if_new(session, session.ctest.tested .. LOG) or ""
  for name in log:gmatch "\n%d+/%d+ Testing: ([^\n]*)" do
    tries[listings.name(name)] = (tries[listings.name(name)] or 0) + 1
  end
  return tries
end

function ctest.results(session, ending)
  local current = session.ctest
  local results = run.new() --[[@as ordo.RunResults]]
  local report_text = read_if_new(session, current.report)
  if not report_text or ending.interrupted then
    return results
  end
  -- The report calls a test skipped if its program or its fixture is missing. To CTest it failed.
  local has_failed = {}
  if ending.code ~= 0 then
    for name in (read_if_new(session, current.tested .. FAILURES) or ""):gmatch "%d+:([^\n]*)" do
      has_failed[listings.name(name)] = true
    end
    if session.plans[1].reordered then
      session:note("CTest's log is in %s", current.project.build .. LOG)
    end
  end
  -- The reader takes hints about names from a report's own name, so it gets a plain one.
  local report = reading.of(session:write("report.xml", report_text), { format = "junit" }).value
  for row, test in ipairs(report.tests) do
    local name, verdict = listings.name(test), report.verdicts[row]
    if verdict == "skip" and has_failed[name] then
      verdict = "fail"
    end
    run.add(results, name, verdict, report.durations[row])
  end
  if current.retries_failures then
    -- A test that passed, and was tried more often than it has rows, must have failed first.
    local tries, rows = count_tries(session), lists.groups(results.tests, tostring)
    results.flaky = {}
    for _, same_name in ipairs(rows) do
      local row = same_name[1]
      if results.verdicts[row] == "pass" and (tries[results.tests[row]] or 0) > #same_name then
        results.flaky[row] = true
      end
    end
  end
  return results
end

return ctest --[[@as ordo.Runner]]
