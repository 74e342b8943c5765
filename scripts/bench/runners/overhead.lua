-- Measures what `ordo run` adds to pytest, on a synthetic suite with a full store, recorded
-- coverage and a changed line. It takes a Python that has pytest and coverage.
package.path = (arg[0]:match "^(.*/)" or "./") .. "../../?.lua;" .. package.path
local argparse = require "argparse"
local lfs = require "lfs"
local ordo = require "ordo"
local shell = require "differential.shell"

local parser = argparse(arg[0], "Measures the overhead of `ordo run` on a run without coverage.")
parser:argument("tests", "The sizes of the suites; 5000 and 50000 by default."):args "*"
  :convert(math.tointeger)
parser:option("--python", "One that has pytest and coverage.", "python3")
parser:option("--repeats", "The median is shown.", "3"):convert(math.tointeger)
parser:option("--work", "A folder for the suites.", "build/overhead")
local settings = parser:parse(arg)
if not settings.tests[1] then
  settings.tests = { 5000, 50000 }
end

local FUNCTIONS, CASES, MOST_RUNS, MOST_RESULTS = 10, 10, 300, 4500000

-- The hook's share is far below the noise in pytest's total, so its calls are timed one by one.
local CONFTEST = [[
import atexit, os, time

spent, wrapped = [0.0], []

def timed(function):
    def call(*arguments):
        start = time.perf_counter()
        result = function(*arguments)
        spent[0] += time.perf_counter() - start
        return result
    return call

def timed_steps(function):
    def steps(*arguments):
        inner = function(*arguments)
        start = time.process_time()
        next(inner)
        spent[0] += time.process_time() - start
        yield
        next(inner, None)
    return steps

def wrap_hooks(session):
    for hook in vars(session.config.pluginmanager.hook).values():
        for each in hook.get_hookimpls():
            if type(each.plugin).__module__.startswith("ordo_run") and each not in wrapped:
                wrapped.append(each)
                each.function = (timed_steps if each.hookwrapper else timed)(each.function)

def pytest_sessionstart(session):
    wrap_hooks(session)
    atexit.register(lambda: print(f"\nhook {spent[0]}"))

def pytest_collection_finish(session):
    wrap_hooks(session)
]]
local COPY_RUNS = [[
import sqlite3, sys
with sqlite3.connect(".ordo/store.sqlite") as store:
    name, suite, started, *rest = store.execute("SELECT * FROM runs").fetchone()
    for age in range(1, int(sys.argv[1])):
        store.execute(f"INSERT INTO runs VALUES (?, ?, ?{', ?' * len(rest)})",
                      [f"{name}{age}", suite, started - age, *rest])
]]

local executable = shell.quoted(shell.ordo())
local pytest = shell.quoted(settings.python) .. " -m pytest -q -p no:cacheprovider --assert=plain"

---@param folder string
---@param count integer
local function write_suite(folder, count)
  for module = 1, count // (FUNCTIONS * CASES) do
    local code, tests = {}, { ("import pytest, module%d as code"):format(module) }
    for i = 1, FUNCTIONS do
      code[i] = ("def add%d(x):\n    y = x + %d\n    return y\n"):format(i, i)
      tests[i + 1] = ("@pytest.mark.parametrize('x', range(%d))\ndef test_add%d(x):\n"
        .. "    assert code.add%d(x) == x + %d\n"):format(CASES, i, i, i)
    end
    shell.write(("%s/module%d.py"):format(folder, module), table.concat(code, "\n"))
    shell.write(("%s/test_module%d.py"):format(folder, module), table.concat(tests, "\n"))
  end
  shell.write(folder .. "/conftest.py", CONFTEST)
  shell.write(folder .. "/pytest.ini", "[pytest]\n")
  shell.run(folder, "git init -q && git add -A && git -c user.name=a -c user.email=a commit -qm a")
end

---@param folder string
---@return { own: number, hook: number, pytest: number } cpu_seconds
local function measure(folder)
  shell.run(folder, "echo '# changed' >> module1.py")
  local inner = ("TIMEFORMAT='pytest %%U %%S'; time %s"):format(pytest)
  local outer =
    ("TIMEFORMAT='all %%U %%S'; time %s run --runner pytest --no-coverage -- bash -c %s")
    :format(executable, shell.quoted(inner))
  local output = shell.run(folder, "bash -c " .. shell.quoted(outer))
  local function seconds(label)
    local user, system = output:match("\n" .. label .. " (%S+) ?(%S*)")
    assert(user and not output:find "ordo: warning", output)
    return tonumber(user) + (tonumber(system) or 0)
  end
  return {
    own = seconds "all" - seconds "pytest", hook = seconds "hook", pytest = seconds "pytest",
  }
end

print "| Tests | Stored runs | Ordo and git | The hook | Overhead | pytest |"
print "|--:|--:|--:|--:|--:|--:|"
for _, count in ipairs(settings.tests) do
  local folder, runs = settings.work .. "/" .. count, math.min(MOST_RUNS, MOST_RESULTS // count)
  if not lfs.attributes(folder .. "/.ordo") then
    shell.run(".", "mkdir -p " .. shell.quoted(folder))
    write_suite(folder, count)
    shell.run(folder, ("%s run -- %s && %s -c %s %d"):format(executable, pytest,
      shell.quoted(settings.python), shell.quoted(COPY_RUNS), runs))
  end
  local repeats = ordo.lists.map(ordo.lists.range(settings.repeats), function()
    return measure(folder)
  end)
  local function median(field)
    return ordo.stats.median(ordo.lists.map(repeats, function(each) return each[field] end))
  end
  print(("| %d | %d | %.2f s | %.2f s | %.2f s | %.0f s |"):format(count, runs, median "own",
    median "hook", median "own" + median "hook", median "pytest"))
end
