-- Compares ways to run a project's tests, such as `ordo run` and its rivals: over the newest
-- commits of any repository, and then over faults seeded in the last of them. Each tool has a clone
-- of its own. The first tool is the reference, and should run every test.
package.path = (arg[0]:match "^(.*/)" or "./") .. "../../?.lua;" .. package.path
local argparse = require "argparse"
local edits = require "differential.edits"
local ordo = require "ordo"
local shell = require "differential.shell"

local parser =
  argparse(arg[0], "Times test commands over a repository's commits and seeded faults.")
parser:argument("repository", "A git repository, which is only read.")
parser:argument("work", "A new folder for the clones.")
parser:option("--tool", "NAME=COMMAND, for the shell. $ORDO is this executable."):count "+"
parser:option("--commits", "How many of the newest commits to replay.", "0"):convert(math.tointeger)
parser:option("--warm-up", "How often each tool runs before anything counts.", "1")
  :convert(math.tointeger)
parser:option("--faults", "How many faults to seed in code.", "0"):convert(math.tointeger)
parser:option("--sources", "Where, as git takes paths."):count "*"
parser:option("--data", "Data files, each of which is cut in half as a further fault."):count "*"
parser:option("--build", "A command to run after each edit, which is not timed.")
parser:option("--failure", "A Lua pattern for a line of output that shows a failure.", "^FAILED ")
parser:option("--seed", "Chooses the faults.", "1"):convert(math.tointeger)
local settings = parser:parse(arg)

-- A fault may loop for ever, so a run is stopped after this many times the reference's first.
local SLOWDOWN, FIRST_RUN_SECONDS = 4, 3600
local most_seconds = FIRST_RUN_SECONDS

---@class compare.Tool
---@field name string
---@field command string
---@field folder string
---@field first_seconds? number
---@field commits differential.Timed[]
---@field faults differential.Timed[]

---@type compare.Tool[]
local tools = {}
shell.run(".", "mkdir " .. shell.quoted(settings.work))
for number, typed in ipairs(settings.tool) do
  local name, command = typed:match "^([^=]+)=(.+)$"
  local folder = ("%s/%d"):format(settings.work, number)
  shell.run(".", shell.line { "git", "clone", "--quiet", settings.repository, folder })
  tools[number] = {
    name = name or ordo.fail("--tool takes NAME=COMMAND, found '%s'", typed), folder = folder,
    command = ("ORDO=%s; %s"):format(shell.quoted(shell.ordo()), command),
    commits = {}, faults = {},
  }
end
local reference = tools[1]

---@param tool compare.Tool
---@return differential.Timed
local function time(tool)
  if settings.build then
    shell.timed(tool.folder, settings.build, FIRST_RUN_SECONDS)
  end
  return shell.timed(tool.folder, tool.command, most_seconds)
end

---@param label string
---@param field "commits"|"faults"
local function show_progress(label, field)
  io.stderr:write(label, ": ", table.concat(ordo.lists.map(tools, function(tool)
    local last = tool[field][#tool[field]]
    return ("%s %.2f s (%d)"):format(tool.name, last.seconds, last.code)
  end), ", "), "\n")
end

local function replay_commits()
  local commits = shell.lines(reference.folder,
    ("git rev-list --first-parent --reverse -n %d HEAD"):format(settings.commits + 1))
  for number, commit in ipairs(commits) do
    for _, tool in ipairs(tools) do
      shell.run(tool.folder, "git checkout --quiet --force " .. commit)
      if number > 1 then
        table.insert(tool.commits, time(tool))
      else
        local slowest = 0
        for _ = 1, settings.warm_up do
          slowest = math.max(slowest, time(tool).seconds)
        end
        tool.first_seconds = slowest
      end
    end
    if number == 1 then
      most_seconds = SLOWDOWN * math.max(reference.first_seconds, 5)
    else
      show_progress(commit:sub(1, 8), "commits")
      -- A flaky test would otherwise count as a failure that the other tools missed.
      local last = reference.commits[#reference.commits]
      last.code = last.code ~= 0 and time(reference).code or 0
    end
  end
end

---Each fault meets the state that the tool had recorded before any fault.
---@param tool compare.Tool
---@param fault differential.Edit
---@return differential.Timed
local function time_fault(tool, fault)
  shell.run(tool.folder, [[test -e .git/state.tar || git ls-files -z --others |
    grep -zv '\.pyc$' | tar cf .git/state.tar --null -T -]])
  local timed
  do
    local _ <close> = edits.apply(tool.folder, fault)
    timed = time(tool)
  end
  shell.run(tool.folder, "git clean -qfdx -e '*.pyc' && tar xf .git/state.tar")
  return timed
end

---@param timed differential.Timed
---@return number? seconds Nil if no line shows a failure.
local function seconds_to_failure(timed)
  for number, line in ipairs(timed.lines) do
    if line:find(settings.failure) then
      return timed.moments[number]
    end
  end
end

---@param fault differential.Edit
---@return boolean counts Whether a test fails under the reference, in time and not by chance.
local function compare_fault(fault)
  local found = time_fault(reference, fault)
  if found.code == shell.TIMED_OUT or not seconds_to_failure(found) then
    return false
  elseif time_fault(reference, fault).code == 0 then
    return false
  end
  for _, tool in ipairs(tools) do
    table.insert(tool.faults, tool == reference and found or time_fault(tool, fault))
  end
  show_progress(fault.label, "faults")
  return true
end

local function seed_faults()
  local folder, seeded = tools[#tools].folder, 0
  if settings.faults > 0 then
    local sources = shell.lines(folder, "git ls-files " .. shell.line(settings.sources))
    for fault in edits.faults(folder, sources, ordo.rng(settings.seed)) do
      seeded = seeded + (compare_fault(fault) and 1 or 0)
      if seeded == settings.faults then
        break
      end
    end
  end
  if settings.data[1] then
    for _, path in ipairs(shell.lines(folder, "git ls-files " .. shell.line(settings.data))) do
      local text = assert(shell.read(folder .. "/" .. path))
      compare_fault { path = path, label = path .. " cut in half", text = text:sub(1, #text // 2) }
    end
  end
end

---@param tool compare.Tool
---@param field "commits"|"faults"
---@return string missed How often it passed where the reference failed, of how often that failed.
local function missed(tool, field)
  local failing = ordo.lists.filter(ordo.lists.range(#tool[field]), function(run)
    return reference[field][run].code ~= 0
  end)
  local passed = ordo.lists.filter(failing, function(run) return tool[field][run].code == 0 end)
  return ("%d of %d"):format(#passed, #failing)
end

replay_commits()
seed_faults()
print(ordo.results(ordo.lists.map(tools, function(tool)
  local function seconds_of(runs)
    return ordo.lists.map(runs, function(timed) return timed.seconds end)
  end
  local has_commits, has_faults = tool.commits[1] ~= nil, tool.faults[1] ~= nil
  return {
    tool = tool.name, first_run = tool.first_seconds,
    all_commits = has_commits and ordo.lists.sum(seconds_of(tool.commits)) or nil,
    commits_missed = has_commits and missed(tool, "commits") or nil,
    median_to_failure = has_faults and ordo.stats.median(ordo.lists.map(tool.faults, function(timed)
      return seconds_to_failure(timed) or timed.seconds
    end)) or nil,
    median_to_exit = has_faults and ordo.stats.median(seconds_of(tool.faults)) or nil,
    faults_missed = has_faults and missed(tool, "faults") or nil,
  }
end), { "tool", "first_run" }))
