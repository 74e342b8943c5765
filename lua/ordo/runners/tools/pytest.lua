---pytest, through the plugin in host/python/run.
local dependencies = require "ordo.runners.python.dependencies"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local packing = require "ordo.runners.store.packing"
local run = require "ordo.data".run
local traces = require "ordo.runners.python.traces"

local pytest = {
  name = "pytest", can_mix = true, can_stop = true, no_tests_code = 5, dependencies = dependencies,
  silence = "pytest collected no test or never loaded Ordo's plugin; a wrapper must pass on "
    .. "PYTHONPATH and ORDO_RUN",
}

local PLUGIN_PARTS =
  { "exchange", "hooks", "installation", "journal", "listing", "recorders", "tracing", "watcher" }
local ENTRY_POINTS = "[pytest11]\nordo_run = ordo_run\n[tox]\nordo_run = ordo_run_tox\n"
local METADATA = "Metadata-Version: 2.1\nName: ordo-run\nVersion: 0\n"

-- These run the command after them and nothing else. Any other program may be a wrapper that has
-- steps of its own, which a dry run or a recheck must not repeat.
local LAUNCHERS = lists.set { "coverage", "env", "nice", "timeout", "xvfb-run" }
local LAUNCHERS_WITH_RUN = lists.set { "conda", "micromamba", "pdm", "pipenv", "poetry", "uv" }

-- The states in the plugin's journal.py, and the verdicts that they stand for.
local VERDICTS = { "skip", "pass", "fail", [6] = "pass" }
local RUNNING, RETRIED, FLAKY, OVER_BUDGET = 4, 5, 6, 7
local DOUBLE_BYTES = 8

---@param words string[]
---@return integer? position
local function position_of_pytest(words)
  for i, word in ipairs(words) do
    if files.name(word):find "^py%.?test[%d.-]*$" or word == "-mpytest" then
      return i
    end
  end
end

function pytest.recognises(words)
  local is_tox = files.name(words[1]) == "tox" or words[2] == "-m" and words[3] == "tox"
  return is_tox or position_of_pytest(words) ~= nil
end

---Where pytest stands in a command that does nothing but run it.
---@param words string[]
---@return integer? position
local function position_if_direct(words)
  local at, first = position_of_pytest(words), files.name(words[1])
  local is_module = at and (words[at] == "-mpytest" or words[at - 1] == "-m")
  local is_launched = LAUNCHERS[first] or LAUNCHERS_WITH_RUN[first] and words[2] == "run"
  for i = 2, (at or 0) - 1 do
    is_launched = is_launched and not lists.set { "make", "tox", "nox", "sh", "bash" }[words[i]]
  end
  return (at == 1 or is_launched or is_module and first:find "^py") and at or nil
end

---A launcher such as `uv run` installs what the project declares before it starts pytest.
---@param words string[]
---@return boolean
local function may_install(words)
  return lists.find(words, function(word) return LAUNCHERS_WITH_RUN[files.name(word)] end) ~= nil
end

function pytest.check(words, options)
  if options.affected and not position_if_direct(words) then
    fail("--affected cannot see what else '%s' does; give it the pytest command itself", words[1])
  end
end

---The plugin is found as an installed package is. So where a wrapper drops PYTHONPATH pytest runs
---as given, whereas `-p` would stop it.
---@param session ordo.Session
---@return string folder
local function write_plugin(session)
  for _, folder in ipairs { "ordo_run_parts", "ordo_run-0.dist-info" } do
    files.make_folder(session.folder .. "/plugin/" .. folder)
  end
  for _, name in ipairs { "ordo_run.py", "ordo_run_tox.py" } do
    session:write("plugin/" .. name, host.resource("host/python/run/" .. name))
  end
  for _, name in ipairs(PLUGIN_PARTS) do
    session:write(("plugin/ordo_run_parts/%s.py"):format(name),
      host.resource(("host/python/run/%s.py"):format(name)))
  end
  session:write("plugin/ordo_run-0.dist-info/METADATA", METADATA)
  session:write("plugin/ordo_run-0.dist-info/entry_points.txt", ENTRY_POINTS)
  return session.folder .. "/plugin"
end

---@param session ordo.Session
---@return string[] paths In a recheck the only files to collect, and otherwise those not to.
local function special_files(session)
  local affected = (session.first or session).affected
  if session.purpose == "confirm" and session:confirms_with_every_test() then
    return {}
  elseif session.purpose ~= "recheck" then
    return affected and affected.unlisted or {}
  end
  local paths = {}
  for _, plan in ipairs(session.first.plans) do
    for test, path in ipairs(plan.listing.groups) do
      paths[path] = paths[path] or session.is_selected(plan.listing.tests[test]) or nil
    end
  end
  return lists.sorted_keys(paths)
end

function pytest.launch(session)
  if session.affected and not session.affected:look_ahead() then
    return { words = session.words, is_needless = true }
  end
  local folder, words = write_plugin(session), lists.copy(session.words)
  local at, wishes = position_if_direct(words), ""
  if session.affected and session.is_stored then
    wishes = may_install(words) and "dependencies installs" or "dependencies"
  end
  local settings = lists.joined({ session.purpose, session.root, wishes }, special_files(session))
  session:write("session", table.concat(settings, "\0"))
  if at then
    -- This also loads the plugin where the project has turned off those that are installed.
    local can_find_plugin = words[at - 1] ~= "-m" or at == 3
    if can_find_plugin and ((os.getenv "PYTEST_DISABLE_PLUGIN_AUTOLOAD" or "") ~= ""
      or lists.set(words)["--disable-plugin-autoload"]) then
      table.insert(words, at + 1, "-pordo_run")
    end
  end
  local path = os.getenv "PYTHONPATH" or ""
  return {
    words = words,
    environment = {
      PYTHONPATH = path == "" and folder or path .. ":" .. folder, ORDO_RUN = session.folder,
    },
  }
end

function pytest.preview(session)
  local at = position_if_direct(session.words)
  if not at or lists.set(lists.map(session.words, files.name))["coverage"] then
    fail("--dry-run would run all that '%s' does; give it the pytest command itself",
      session.words[1])
  end
  local launch = pytest.launch(session) --[[@as ordo.Launch]]
  if not launch.is_needless then
    table.insert(launch.words, at + 1, "--collect-only")
    session:run_quietly(launch)
  end
end

---Takes in the phase, chain and packages that follow a test's name.
---@param listing ordo.Listing
---@param test integer
---@param row string
---@return string name
local function read_constraints(listing, test, row)
  local name, phase, chain, packages = row:match "^([^\t]*)\t(%d+)\t([^\t]*)\t(.*)$"
  listing.phases[test] = phase ~= "0" and tonumber(phase) or nil
  listing.chains[test] = chain ~= "" and chain or nil
  local depth = 0
  for package in packages:gmatch "[^\t]+" do
    depth = depth + 1
    listing.packages[depth] = listing.packages[depth] or {}
    listing.packages[depth][test] = package
  end
  return name
end

---@param session ordo.Session
---@param question string A line of facts, and a row for each test.
---@return ordo.Listing
local function read_listing(session, question)
  local rows, facts = packing.split(question), {}
  for name, value in table.remove(rows, 1):gmatch "([^\t=]+)=([^\t]*)" do
    facts[name] = value
  end
  session.python = facts.python
  local listing = {
    tests = rows, groups = {}, classes = {}, packages = {}, phases = {}, chains = {},
    workers = math.tointeger(tonumber(facts.workers)), runs_nothing = facts.runs_nothing ~= nil,
    keeps_order = facts.keeps_order, indivisible = facts.indivisible,
    can_recheck = facts.can_recheck ~= nil and position_if_direct(session.words) ~= nil,
  }
  local groups, classes = listing.groups, listing.classes
  for test, name in ipairs(rows) do
    if name:find("\t", 1, true) then
      name = read_constraints(listing, test, name)
      rows[test] = name
    end
    -- The cases of a function stay together, as the tests of a class do.
    classes[test], groups[test] = name:match "^(([^:]*):?:?[^:[]*)"
  end
  return listing
end

function pytest.answer(session, question, key)
  local plan, settings = session:plan(read_listing(session, question)), { "planned=1" }
  session.plan_of = session.plan_of or {}
  session.plan_of[key] = plan
  if plan.coverage then
    settings[#settings + 1] = "coverage=" .. table.concat(lists.sorted_keys(plan.untraced), " ")
  end
  if plan.keeps_coverage then
    settings[#settings + 1] = "lines=1"
  end
  if session.options.budget and not session.first then
    settings[#settings + 1] = "seconds=" .. session.options.budget
  end
  if plan.reordered then
    session:write("reordered", "")
  end
  return table.concat(settings, "\t") .. "\n" .. packing.numbers(plan.order)
end

function pytest.results(session, ending)
  local results = run.new() --[[@as ordo.RunResults]]
  results.flaky, results.over_budget = {}, {}
  local journals, names = session:read_all "results"
  local count, verdicts, durations = 0, results.verdicts, results.durations
  for i, journal in ipairs(journals) do
    local listing = traces.listing_of(session, names[i])
    local has_crashed = ending.code ~= 0 and not ending.interrupted and not listing.runs_nothing
    local tests = listing.tests
    local states = journal:sub(#tests * DOUBLE_BYTES + 1)
    for test = 1, #states do
      local state = states:byte(test)
      local verdict = VERDICTS[state]
        or has_crashed and (state == RUNNING or state == RETRIED) and "fail"
      if verdict then
        count = count + 1
        results.tests[count], verdicts[count] = tests[test], verdict
        durations[count] = string.unpack("d", journal, (test - 1) * DOUBLE_BYTES + 1)
        results.flaky[count] = state == FLAKY or nil
      elseif state == OVER_BUDGET then
        results.over_budget[tests[test]] = true
      end
    end
  end
  return results
end

function pytest.coverage(session)
  return lists.map(traces.read(session), function(trace)
    -- Rows that are not those of a test, and columns that are no lines, are passed over later.
    local tests = lists.map(lists.range((trace.cells:size())), function(row)
      return trace.contexts[row]:match "^test\t(.*)" or ""
    end)
    return matrix.label(trace.cells, { tests = tests, units = trace.columns })
  end)
end

return pytest --[[@as ordo.Runner]]
