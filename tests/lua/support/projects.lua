-- Small projects under git, in which the specs run `ordo run` and the real test runners.
local cached = require "support.cached"
local files = require "ordo.util.files"
local host = require "support.host"
local packing = require "ordo.runners.store.packing"
local places = require "ordo.util.places"
local process = require "ordo.util.process"
local sqlite = require "ordo.core.sqlite"
local store = require "ordo.runners.store"

local projects = {}

local Project = {}
Project.__index = Project

-- Compiled agents and damaged stores stay out of the user's own cache.
local CACHE = files.absolute "." .. "/build/tools/cache"
local QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"

function Project:write(texts)
  for path, text in pairs(texts) do
    files.write(self.folder .. "/" .. path, text)
  end
end

function Project:edit(path, old, new)
  local text = files.read(self.folder .. "/" .. path)
  local first, last = assert(text:find(old, 1, true))
  self:write { [path] = text:sub(1, first - 1) .. new .. text:sub(last + 1) }
end

-- An order divides by the recorded times, so the machine's load would decide it. Every test is
-- therefore said to have taken a millisecond, unless the project makes up its own times.
local function level_times(path)
  local database <close> = sqlite.open(path)
  for _, run in ipairs(database:query "SELECT id, length(verdicts) AS tests FROM runs") do
    database:query("UPDATE runs SET seconds = CAST(? AS BLOB) WHERE id = ?",
      packing.seconds { 0.001 }:rep(run.tests), run.id)
  end
end

-- The outcome also has `ran`: the words that the tests wrote to the file in $RAN, in order.
function Project:call(words, folder)
  local log = self.log
  files.write(log, "")
  local stored = ("%s/%s/%s"):format(self.folder, store.FOLDER, store.FILE)
  if not self.makes_up_times and files.is_file(stored) then
    level_times(stored)
  end
  local outcome = process.run(words, {
    folder = self.folder .. "/" .. (folder or "."), timeout = 900,
    environment = { RAN = log, MAVEN_OPTS = QUICK_JVM, ORDO_CACHE = CACHE },
  })
  outcome.ran = files.read(log):gsub("%s+", " "):gsub(" $", "")
  return outcome
end

-- Runs a line of the shell in which `ordo` is the executable under test.
function Project:shell(line, folder)
  return self:call({ "bash", "-c", 'ordo() { "$0" "$@"; }; ' .. line, places.executable() }, folder)
end

-- The same, for a line that must end with this status.
function Project:expect(code, line, folder)
  local outcome = self:shell(line, folder)
  assert(outcome.code == code,
    ("`%s` ended with %d, not %d:\n%s%s"):format(line, outcome.code, code,
    outcome.output:sub(-3000), outcome.errors))
  return outcome
end

function Project:commit()
  self:expect(0, "git add -A && git -c user.name=a -c user.email=a commit -qm a")
end

function projects.new(texts, about)
  local self = setmetatable({ folder = host.folder(), log = host.folder() .. "/ran" }, Project)
  self.makes_up_times = about and about.makes_up_times
  self:write(texts)
  self:expect(0, "git init -q")
  self:commit()
  return self
end

-- Declares a group of tests that drive a program, and are skipped where that is missing.
function projects.describe(program, name, body)
  require "busted".describe(("%s #tools #unsanitized #needs:git #needs:%s"):format(name, program),
    body)
end

local PYTHON_PACKAGES = {
  "pytest", "pytest-cov", "pytest-dependency", "pytest-django", "django", "pytest-order",
  "pytest-randomly", "pytest-rerunfailures", "pytest-xdist", "ruff", "syrupy", "tox",
}

-- A Python with pytest and its plugins.
function projects.python()
  return cached("pytest", table.concat(PYTHON_PACKAGES, "\n"), function(folder)
    assert(process.run { "python3", "-m", "venv", folder }.ok)
    local installed = process.run { folder .. "/bin/pip", "install", "--quiet", "--no-compile",
      table.unpack(PYTHON_PACKAGES) }
    assert(installed.ok, installed.errors)
  end) .. "/bin/python"
end

-- The words of a text, sorted.
function projects.sorted(text)
  local words = {}
  for word in text:gmatch "%S+" do
    words[#words + 1] = word
  end
  table.sort(words)
  return table.concat(words, " ")
end

return projects
