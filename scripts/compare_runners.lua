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
parser:flag("--no-timing", "Only find the faults that the tests detect.")
local settings = parser:parse(arg)

local FAILED, FIRST_RUN_MOST_CPU = 1, 3600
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

---Fetches a project, and lets each tool record a run in which all tests pass.
---@param project compare.Project
---@return compare.Timing own_order
local function prepare(project)
  local folder, tools, first = work .. "/" .. project.name, project.language.tools, nil
  if not lfs.attributes(folder .. "/.git") then
    lfs.mkdir(folder)
    shell.run(folder, project.language.fetch(project))
    shell.run(folder,
      "git init -q && git add -A && git -c user.name=a -c user.email=a commit -qm a")
  end
  shell.run(folder, "git checkout -q .")
  for _, tool in ipairs(settings.no_timing and { tools[1] } or tools) do
    local timing = not tool.shares_state
      and once(project.name .. " passing " .. tool.name, function()
      local timing = time_tool(project, tool, FIRST_RUN_MOST_CPU)
      assert(timing.code == 0, project.name .. " fails without a fault under " .. tool.name)
      shell.run(folder, ("tar cf ../%s.tar --ignore-failed-read %s"):format(project.name,
        project.language.state))
      return timing
    end)
    first = first or timing
  end
  return first
end

---@param project compare.Project
---@return table<string, compare.Timing[]> by_tool
---@return compare.Timing passing
local function compare(project)
  local folder, tools = work .. "/" .. project.name, project.language.tools
  local passing, timings, found = prepare(project), {}, 0
  local function timed(fault, tool, label)
    return once(("%s %s:%d %s"):format(project.name, fault.path, fault.line, label), function()
      shell.run(folder,
        ("rm -rf %s; tar xf ../%s.tar"):format(project.language.state, project.name))
      return time_tool(project, tool, 3 * passing.cpu)
    end)
  end
  for fault in faults.each(folder, project, settings.seed) do
    if found == settings.faults then
      break
    end
    local _ <close> = faults.seed(folder, project, fault)
    if timed(fault, tools[1], "trial").code == FAILED then
      found = found + 1
      -- The tools take turns at going first, so that a changing load meets them alike.
      for turn = 1, settings.no_timing and 0 or #tools do
        local tool = tools[(turn + found) % #tools + 1]
        timings[tool.name] = timings[tool.name] or {}
        table.insert(timings[tool.name], timed(fault, tool, tool.name))
      end
    end
  end
  return timings, passing
end

local chosen = ordo.lists.set(settings.projects)
print "| Project | Tool | Median wall | Mean wall | Median CPU | Mean CPU | Missed |"
print "|---|---|--:|--:|--:|--:|--:|"
for _, project in ipairs(projects) do
  if chosen[project.name] or not settings.projects[1] then
    local timings, passing = compare(project)
    for _, tool in ipairs(settings.no_timing and {} or project.language.tools) do
      local all = timings[tool.name]
      local walls = ordo.lists.map(all, function(timing) return timing.wall end)
      local cpus = ordo.lists.map(all, function(timing) return timing.cpu end)
      local missed = ordo.lists.filter(all, function(timing) return timing.code ~= FAILED end)
      print(("| %s (%.0f s) | %s | %.1f | %.1f | %.2f | %.2f | %d of %d |"):format(project.name,
        passing.cpu, tool.name, ordo.stats.median(walls), ordo.stats.mean(walls),
        ordo.stats.median(cpus), ordo.stats.mean(cpus), #missed, #all))
    end
  end
end
