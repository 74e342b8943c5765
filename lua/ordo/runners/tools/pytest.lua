---pytest, through host/python/ordo_order.py.
local files = require "ordo.util".files
local hooks = require "ordo.runners.hooks"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local packing = require "ordo.runners.store.packing"
local reading = require "ordo.read".reading
local run = require "ordo.data".run
local say = require "ordo.util".say

local pytest = { name = "pytest", can_mix = true, overhead = 0.001, no_tests_code = 5 }

---@param words string[]
---@return integer? position
local function position_of_pytest(words)
  for i, word in ipairs(words) do
    local _, name = files.split(word)
    if name:find "^py%.?test[%d.-]*$" or word == "-mpytest" then
      return i
    end
  end
end

function pytest.recognises(words)
  return position_of_pytest(words) ~= nil
end

---The plugin is found as an installed package's is. So where a wrapper drops PYTHONPATH, pytest
---runs as given, whereas `-p` would stop it.
function pytest.launch(session)
  local folder = hooks.unpack(session.root, {
    ["ordo_run.py"] = hooks.text "pytest",
    ["ordo_run-0.dist-info/METADATA"] = "Metadata-Version: 2.1\nName: ordo-run\nVersion: 0\n",
    ["ordo_run-0.dist-info/entry_points.txt"] = "[pytest11]\nordo_run = ordo_run\n",
  })
  local words, path = lists.copy(session.words), os.getenv "PYTHONPATH" or ""
  local at = position_of_pytest(words)
  local loads_no_plugins = (os.getenv "PYTEST_DISABLE_PLUGIN_AUTOLOAD" or "") ~= ""
    or lists.set(words)["--disable-plugin-autoload"]
  if loads_no_plugins and (at == 1 or at == 3 and words[2] == "-m") then
    table.insert(words, at + 1, "-pordo_run")
  end
  return {
    words = words,
    environment = {
      PYTHONPATH = path == "" and folder or path .. ":" .. folder,
      ORDO_RUN = session.folder, ORDO_ROOT = session.root,
    },
  }
end

function pytest.preview(session)
  local launch = pytest.launch(session)
  launch.environment.PYTEST_ADDOPTS = (os.getenv "PYTEST_ADDOPTS" or "") .. " --collect-only"
  session:run_quietly(launch)
end

function pytest.answer(session, asked)
  local tests, groups, classes, phases, ties = {}, {}, {}, {}, {}
  for name, phase, tie in asked:gmatch "\n([^\t\n]*)\t(%d+)\t([^\n]*)" do
    local test = #tests + 1
    tests[test], phases[test], ties[test] = name, tonumber(phase), tie ~= "" and tie or nil
    local file, class = name:match "^([^:]*)(:?:?[^:[]*)"
    -- The cases of a function stay together as a class's tests do.
    groups[test], classes[test] = file, file .. class
  end
  local plan = session:plan {
    tests = tests, groups = groups, classes = classes, phases = phases, ties = ties,
    workers = math.tointeger(tonumber(asked:match "^workers=(%d+)")),
  }
  local settings = { "ordered=1" }
  settings[#settings + 1] = plan.coverage and "coverage=1" or nil
  if session.options.budget and not session.only then
    settings[#settings + 1] = "seconds=" .. session.options.budget
  end
  return table.concat(settings, " ") .. "\n" .. packing.join(lists.pick(tests, plan.order))
end

function pytest.results(session, ending)
  local results = run.new() --[[@as ordo.RunResults]]
  results.flaky = {}
  for _, journal in ipairs((session:read_all "results")) do
    for name, verdict, microseconds in journal:gmatch "([^\t\n]*)\t(%a*)\t(%-?%d+)\n" do
      if verdict ~= "" then
        local seconds = tonumber(microseconds) / 1e6
        run.add(results, name, verdict == "flaky" and "pass" or verdict, seconds)
        results.flaky[#results.tests] = verdict == "flaky" or nil
      end
    end
    local crashed = journal:sub(-4096):match "[^\n]*$"
    if crashed ~= "" and not ending.interrupted and ending.code ~= 0 then
      run.add(results, crashed, "fail")
    end
  end
  return results
end

---@param session ordo.Session
---@param path string
---@param name_of table<string, string> By node id.
---@return ordo.Matrix?
local function read_database(session, path, name_of)
  -- A worker that was given no test has no contexts, which the reader refuses.
  local succeeded, read = pcall(reading.of, path)
  if not succeeded then
    if not tostring(read):find "no line has a test" then
      say.warning("%s; no coverage is recorded", tostring(read))
    end
    return nil
  end
  local folder, root = files.split(path) .. "/", session.root .. "/"
  return matrix.label(read.value, {
    tests = lists.map(read.value:tests(), function(id) return name_of[id] or id end),
    units = lists.map(read.value:units(), function(unit)
      unit = unit:find "^/" and unit or folder .. unit
      return unit:sub(1, #root) == root and unit:sub(#root + 1) or unit
    end),
  })
end

function pytest.coverage(session)
  local folder, parts, name_of, seen = session.folder, {}, {}, {}
  if files.is_file(folder .. "/no-coverage")
    and (session.options.coverage or not session:evidence().runs[1]) then
    say.note("no coverage is recorded, so the order is less sharp: %s",
      files.read(folder .. "/no-coverage"))
  end
  if not files.is_file(folder .. "/contexts") then
    return parts
  end
  for id, name in files.read(folder .. "/contexts"):gmatch "([^\t\n]*)\t([^\n]*)\n" do
    name_of[names.without_group(id)] = name
  end
  for _, candidates in ipairs((session:read_all "coverage")) do
    -- The project's own tracer may have merged its workers' files into one.
    local path = lists.filter(packing.split(candidates .. "\n"), files.is_file)[1]
    if path and not seen[path] then
      seen[path], parts[#parts + 1] = true, read_database(session, path, name_of)
    end
  end
  return parts
end

return pytest --[[@as ordo.Runner]]
