---An interpreter, and the virtual environment with the tools that measure, at pinned versions.
local cjson = require "cjson"
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local process = require "ordo.util".process

local tools = {}

tools.VERSIONS = { pytest = "8.4.2", coverage = "7.10.7", ruff = "0.17.8", lizard = "1.24.3" }

-- Many benchmarks of bugs need Python 3.8, on which the newest pytest and coverage.py do not run.
local OLDEST_MINOR = 8
local VERSIONS_FOR_OLDEST = {
  pytest = "8.3.5", coverage = "7.6.1", ruff = tools.VERSIONS.ruff, lizard = tools.VERSIONS.lizard,
}

---@param runtime string Such as "3.11".
---@return table<string, string> versions Of the tools for that Python.
function tools.versions_for(runtime)
  return runtime == "3." .. OLDEST_MINOR and VERSIONS_FOR_OLDEST or tools.VERSIONS
end

---@class ordo.collect.Interpreter
---@field version string Such as "3.11".
---@field executable string
---@field standard_library string

local DESCRIBE = "import sys, sysconfig; print('%d.%d' % sys.version_info[:2]); "
  .. "print(sys.executable); print(sysconfig.get_path('stdlib'))"

---@param program string
---@return ordo.collect.Interpreter
local function describe(program)
  local install = "on Debian, install python3-venv"
  local said = process.run({ program, "-E", "-c", DESCRIBE }, { install = install }).output
  local version, executable, standard_library = said:match "^(%d+%.%d+)\n(.-)\n(.-)\n$"
  if not version then fail("%s does not run as a Python interpreter", program) end
  if (tonumber(version:match "^3%.(%d+)") or 0) < OLDEST_MINOR then
    fail("%s is Python %s, and Ordo needs 3.%d or later: pass one as --interpreter", program,
      version, OLDEST_MINOR)
  end
  return { version = version, executable = executable, standard_library = standard_library }
end

---The first interpreter of a version, among the given ones and then `python3`.
---@param where ordo.collect.Where
---@param version string? Any, if absent.
---@return ordo.collect.Interpreter
function tools.interpreter(where, version)
  local programs = lists.joined(where.interpreters or {}, { "python3" })
  where.pythons = where.pythons or {}
  for _, program in ipairs(programs) do
    local found = where.pythons[program] or describe(program)
    where.pythons[program] = found
    if not version or found.version == version then return found end
  end
  return fail("the recipe asks for Python %s, and python3 is %s: pass one as --interpreter",
    version, where.pythons.python3.version)
end

---Runs a program that must succeed.
---@param job ordo.collect.Job
---@param purpose string Follows "cannot" in the message.
---@param command string[]
---@param options ordo.ProcessOptions?
---@return ordo.ProcessOutcome
function tools.run(job, purpose, command, options)
  options = options or {}
  -- Modules are compiled when they are first imported, since most of those installed never are.
  options.environment = {
    PIP_COMPILE = "0", PYTHONDONTWRITEBYTECODE = "", PYTHONPATH = "",
    PIP_DISABLE_PIP_VERSION_CHECK = "1",
  }
  options.tick = function() job.progress:tick() end
  local outcome = process.run(command, options)
  if not outcome.ok then
    fail("cannot %s:\n%s", purpose, (outcome.output .. outcome.errors):sub(-2000):gsub("%s+$", ""))
  end
  return outcome
end

---The virtual environment's folder of programs. The environment is moved after it is made, and its
---scripts still name the old place, so only `python` and compiled programs work.
---@param job ordo.collect.Job
---@return string
function tools.programs(job)
  local pins = lists.map(lists.sorted_keys(job.tools), function(tool)
    return tool .. "==" .. job.tools[tool]
  end)
  local executable = job.interpreter.executable
  local inputs = executable .. " " .. table.concat(pins, " ")
  local _, folder = job.workspace:step("tools/python-" .. job.runtime, inputs, function(draft)
    tools.run(job, "make a virtual environment (on Debian, install python3-venv)",
      { executable, "-m", "venv", draft })
    tools.run(job, "install the tools that measure Python",
      { draft .. "/bin/python", "-m", "pip", "install", "--quiet", table.unpack(pins) })
    return true
  end)
  return folder .. "/bin"
end

---Runs the virtual environment's Python, which then imports nothing from its working folder.
---@param job ordo.collect.Job
---@param purpose string
---@param arguments string[]
---@param options ordo.ProcessOptions?
---@return ordo.ProcessOutcome
function tools.python(job, purpose, arguments, options)
  local command = { tools.programs(job) .. "/python", "-I", "-X", "utf8", table.unpack(arguments) }
  return tools.run(job, purpose, command, options)
end

---Decodes JSON, in which a null field is an absent one.
---@param text string
---@return table
function tools.decode(text)
  local function drop_nulls(object)
    for key, value in pairs(object) do
      if value == cjson.null then
        object[key] = nil
      elseif type(value) == "table" then
        drop_nulls(value)
      end
    end
    return object
  end
  return drop_nulls(cjson.decode(text))
end

---Runs host/python/collect_NAME.py.
---@param job ordo.collect.Job
---@param name "lines"|"outline"
---@param arguments string[]
---@param options ordo.ProcessOptions
---@return table printed
function tools.script(job, name, arguments, options)
  local scratch <close> = job.workspace:scratch()
  local script = ("%s/collect_%s.py"):format(scratch.path, name)
  files.write(script, host.resource(("host/python/collect_%s.py"):format(name)))
  local purpose = "read the program's " .. name
  local outcome = tools.python(job, purpose, { script, table.unpack(arguments) }, options)
  return tools.decode(outcome.output)
end

return tools
