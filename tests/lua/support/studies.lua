-- Study scripts on synthetic subjects, and ways to run, disturb and compare them.
local bytes = require "ordo.core.bytes"
local core = require "ordo.core.process"
local files = require "ordo.util.files"
local host = require "support.host"
local places = require "ordo.util.places"
local process = require "ordo.util.process"

local studies = {}

-- Two studies, of which the second depends on the first, and a report. Each cell that runs adds a
-- line to ran.log. Files beside the script change what it does without Ordo's noticing:
-- "subjects" holds their number, and "hook" is Lua that each cell runs first.
studies.SCRIPT = [[
local ordo = require "ordo"
local options = ordo.options { { "draws", default = 4, quick = 2 }, { "note" } }
local function contents(path)
  local by_another_program <close> = io.popen("cat 2>/dev/null " .. path)
  return by_another_program:read "a"
end
local hook = load(contents "hook")
local function enter(study, subject, cell)
  hook(study, subject, cell)
  assert(io.open("ran.log", "a")):write(study, " ", subject.project, subject.version, "\n"):close()
end
local subjects = {}
for number = 1, tonumber(contents "subjects") or 6 do
  subjects[number] = { project = "p" .. number % 2, version = tostring(number) }
end

local tuning = ordo.study {
  name = "tuning", inputs = {}, subjects = subjects, grid = { weight = { 1, 2.5, 4 } },
  run = function(subject, cell, rng)
    enter("tuning", subject, cell)
    return { score = rng:float() * cell.weight }
  end,
}
local scores = ordo.study {
  name = "scores", inputs = {}, subjects = subjects, grid = { draw = options.draws },
  run = function(subject, cell, rng)
    local tuned = tuning:where { project = subject.project }:mean "score"
    enter("scores", subject, cell)
    return { { apfd = rng:float() / tuned }, { apfd = rng:float() } }
  end,
}
local report = ordo.report { title = "Synthetic" }
report:table("means", scores:group("project", { apfd = "mean" }))
report:claim { claim = "Positive", ours = scores:interval("apfd", { resamples = 50 }), above = 0 }
report:write()
]]
studies.CELLS = 6 * 3 + 6 * 4

local Workspace = {}
Workspace.__index = Workspace

-- A folder that holds study.lua, in which Ordo then runs.
function studies.workspace(script, name)
  local folder = host.folder() .. "/" .. (name or "work")
  files.write(folder .. "/study.lua", script or studies.SCRIPT)
  return setmetatable({ folder = folder }, Workspace)
end

function Workspace:path(name)
  return self.folder .. "/" .. name
end

function Workspace:write(name, contents)
  files.write(self:path(name), contents)
end

function Workspace:ordo(...)
  return host.run({ ... }, { folder = self.folder, environment = self.environment, timeout = 120 })
end

-- Runs Ordo, and insists that it succeeds.
function Workspace:succeed(...)
  local outcome = self:ordo(...)
  assert(outcome.ok, outcome.errors)
  return outcome
end

-- Runs Ordo, insists that it fails, and gives its message.
function Workspace:refusal(...)
  local outcome = self:ordo(...)
  assert(outcome.code == 1, ("exit status %d: %s"):format(outcome.code, outcome.errors))
  return outcome.errors
end

-- Starts Ordo in the background.
function Workspace:start(...)
  local null <close> = files.open("/dev/null", "r+")
  return assert(core.start({ places.executable(), ... }, self.folder, null, null, null))
end

-- How many cells have run since the last call.
function Workspace:cells_run()
  local log = self:path "ran.log"
  local count = files.is_file(log) and select(2, files.read(log):gsub("\n", "")) or 0
  files.remove(log)
  return count
end

-- The checksum of every file under a folder, hidden ones too, by its path there.
function Workspace:tree(name, found, prefix)
  found, prefix = found or {}, prefix or ""
  for _, entry in ipairs(files.list(self:path(name))) do
    local path = name .. "/" .. entry
    if files.is_folder(self:path(path)) then
      self:tree(path, found, prefix .. entry .. "/")
    else
      found[prefix .. entry] = bytes.checksum(files.read(self:path(path)))
    end
  end
  return found
end

function Workspace:read(name)
  return files.read(self:path(name))
end

-- What one undisturbed run writes.
function Workspace:reference(...)
  self:succeed("study.lua", "--out", "reference", ...)
  self:cells_run()
  return self:tree "reference"
end

function studies.wait_until(condition, seconds)
  local deadline = os.time() + (seconds or 60)
  while not condition() do
    assert(os.time() < deadline, "gave up waiting")
    process.run { "sleep", "0.02" }
  end
end

return studies
