-- Times the first failure under `ordo run` and under its rivals, on real projects with seeded
-- faults. docs/run.md has the method. Stop it at any time: it goes on where it was.
package.path = (arg[0]:match "^(.*/)" or "./") .. "?.lua;" .. package.path
local argparse = require "argparse"
local faults = require "compare_runners.faults"
local lfs = require "lfs"
local ordo = require "ordo"
local projects = require "compare_runners.projects"
local shell = require "compare_runners.shell"

local parser = argparse(arg[0], "Compares `ordo run` with other ways to reach a failure soon.")
parser:argument("projects", "All by default."):args "*"
  :choices(ordo.lists.map(projects, function(project) return project.name end))
parser:option("--faults", "For each project.", "20"):convert(math.tointeger)
parser:option("--seed", "Chooses the faults.", "1"):convert(math.tointeger)
parser:option("--work", "A folder for the projects and the timings.", "build/compare")
local settings = parser:parse(arg)

local FAILED, KILLED, FIRST_RUN_MOST_CPU = 1, 128, 3600
local work = shell.run(".", ("mkdir -p %s && realpath %s"):format(shell.quoted(settings.work),
  shell.quoted(settings.work))):match "[^\n]*"
local executable = assert(lfs.symlinkattributes("/proc/self/exe", "target"))

---Times a command, unless that has been done.
---@param key string
---@param time fun(): compare.Timing
---@return compare.Timing
local function once(key, time)
  local path = ("%s/timings/%s"):format(work, (key:gsub("[^%w.-]", "_")))
  if not shell.read(path) then
    local timing = time()
    lfs.mkdir(work .. "/timings")
    shell.write(path, ("%d %.3f %.3f\n"):format(timing.code, timing.wall, timing.cpu))
    io.stderr:write(key, ": ", shell.read(path))
  end
  local code, wall, cpu = assert(shell.read(path)):match "(%S+) (%S+) (%S+)"
  return { code = tonumber(code), wall = tonumber(wall), cpu = tonumber(cpu) }
end

---@param project compare.Project
---@param tool table
---@param most_cpu number
---@return compare.Timing
local function time_tool(project, tool, most_cpu)
  local command = ("ORDO=%s ARGUMENTS=%s; %s"):format(shell.quoted(executable),
    shell.quoted(project.arguments or ""), tool.command)
  return shell.time(work .. "/" .. project.name, command, most_cpu, project.language.failure)
end

---Gives every tool the state that it recorded on the passing run.
---@param project compare.Project
local function restore(project)
  shell.run(work .. "/" .. project.name,
    ("rm -rf %s; tar xf ../%s.tar"):format(project.language.state, project.name))
end

---Fetches a project, and lets each tool record a run in which all tests pass.
---@param project compare.Project
---@return table<string, compare.Timing> by_tool
local function prepare(project)
  local folder, passing = work .. "/" .. project.name, {}
  if not lfs.attributes(folder .. "/.git") then
    lfs.mkdir(folder)
    shell.run(folder, project.language.fetch(project))
    shell.run(folder, "git init -q; git add -A; git -c user.name=a -c user.email=a commit -qm a")
  end
  faults.clear(folder, project)
  for _, tool in ipairs(project.language.tools) do
    passing[tool.name] = passing[tool.state_of] or once(project.name .. " " .. tool.name, function()
      local timing = time_tool(project, tool, FIRST_RUN_MOST_CPU)
      assert(timing.code == 0, project.name .. " fails without a fault under " .. tool.name)
      shell.run(folder, ("tar cf ../%s.tar --ignore-failed-read %s"):format(project.name,
        project.language.state))
      return timing
    end)
  end
  restore(project)
  return passing
end

---A fault counts if the runner's own order finds it.
---@param project compare.Project
---@param most_cpu number
---@return table<string, compare.Timing[]> by_tool
local function compare(project, most_cpu)
  local folder, tools = work .. "/" .. project.name, project.language.tools
  local timings, found = {}, 0
  local function timed(fault, tool)
    return once(("%s %s:%d %s"):format(project.name, fault.path, fault.line, tool.name), function()
      restore(project)
      local _ <close> = faults.seed(folder, project, fault)
      return time_tool(project, tool, most_cpu)
    end)
  end
  for fault in faults.each(folder, project, settings.seed) do
    if found == settings.faults then
      break
    elseif timed(fault, tools[1]).code == FAILED then
      found = found + 1
      for _, tool in ipairs(tools) do
        timings[tool.name] = timings[tool.name] or {}
        table.insert(timings[tool.name], timed(fault, tool))
      end
    end
  end
  return timings
end

---@param all compare.Timing[]
---@return string cells
local function summary(all)
  local walls = ordo.lists.map(all, function(timing) return timing.wall end)
  local cpus = ordo.lists.map(all, function(timing) return timing.cpu end)
  local missed = ordo.lists.filter(all, function(timing) return timing.code ~= FAILED end)
  local hung = ordo.lists.filter(missed, function(timing) return timing.code > KILLED end)
  return ("%.2f | %.2f | %.2f | %.2f | %d of %d | %d"):format(ordo.stats.median(walls),
    ordo.stats.mean(walls), ordo.stats.median(cpus), ordo.stats.mean(cpus), #missed - #hung, #all,
    #hung)
end

local chosen = ordo.lists.set(settings.projects)
print("| Project | Tool | CPU to record | Median wall | Mean wall | Median CPU | Mean CPU | Missed "
  .. "| Hung |\n|---|---|--:|--:|--:|--:|--:|--:|--:|")
for _, project in ipairs(projects) do
  if chosen[project.name] or not settings.projects[1] then
    local tools, passing = project.language.tools, prepare(project)
    local timings = compare(project, 2 * passing[tools[1].name].cpu)
    for _, tool in ipairs(next(timings) and tools or {}) do
      print(("| %s | %s | %.0f | %s |"):format(project.name, tool.name, passing[tool.name].cpu,
        summary(timings[tool.name])))
    end
  end
end
