---Runs commands for the comparison, and times them.
local lfs = require "lfs"
local ordo = require "ordo"

local shell = {}

local TICKS_PER_SECOND, KILLED = 100, 137

---@param word string
---@return string
function shell.quoted(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

---@param folder string
---@param command string
function shell.run(folder, command)
  local pipe = assert(io.popen(("cd %s && (%s) 2>&1"):format(shell.quoted(folder), command)))
  local output = pipe:read "a"
  if not pipe:close() then
    ordo.fail("%s: `%s` failed:\n%s", folder, command, output:sub(-3000))
  end
  return output
end

---@param path string
---@return string?
function shell.read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

---@param path string
---@param text string
function shell.write(path, text)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
end

---Kills the processes of a group, and returns the CPU seconds that they and their children took.
---@param leader string
---@return number
local function stop_group(leader)
  local ticks, members = 0, {}
  for id in lfs.dir "/proc" do
    local status = id:find "^%d+$" and shell.read("/proc/" .. id .. "/stat") or ""
    local fields = {}
    for field in (status:match ".*%) (.*)" or ""):gmatch "%S+" do
      fields[#fields + 1] = field
    end
    if fields[3] == leader then
      ticks, members[#members + 1] = ticks + fields[12] + fields[13] + fields[14] + fields[15], id
    end
  end
  os.execute("kill -9 " .. table.concat(members, " ") .. " 2>/dev/null")
  return ticks / TICKS_PER_SECOND
end

---@class compare.Timing
---@field code integer 1 if a line of output showed a failure.
---@field wall number
---@field cpu number

---Times a command to its end, or to the first line that shows a failure.
---@param folder string
---@param command string
---@param most_cpu number A fault may loop for ever.
---@param failure? string A pattern.
---@return compare.Timing
function shell.time(folder, command, most_cpu, failure)
  -- The shell waits to be killed, so that its times can still be read.
  local script = ([[echo $PPID; ulimit -t %d; %s 2>&1; printf "\nended with $?\n"; sleep 60]])
    :format(math.ceil(most_cpu), command)
  local started = ordo.clock()
  -- `timeout` is there to lead a process group.
  local pipe <close> = assert(io.popen(("cd %s && exec timeout 1d bash -c %s </dev/null")
    :format(shell.quoted(folder), shell.quoted(script))))
  local leader = pipe:read "l"
  for line in pipe:lines() do
    local code = failure and line:find(failure) and 1 or tonumber(line:match "^ended with (%d+)$")
    -- Maven ends with 1 also when its fork is killed for looping.
    code = failure and code == 1 and not line:find(failure) and KILLED or code
    if code then
      return { code = code, wall = ordo.clock() - started, cpu = stop_group(leader) }
    end
  end
  return ordo.fail("%s: `%s` was killed", folder, command)
end

return shell
