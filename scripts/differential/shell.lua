---Runs commands in a project's folder, and times them.
local ordo = require "ordo"

local shell = {}

shell.TIMED_OUT = 124

---@param word string
---@return string
function shell.quoted(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

---@param words string[]
---@return string
function shell.line(words)
  return table.concat(ordo.lists.map(words, shell.quoted), " ")
end

---@param folder string
---@param command string
---@return string output
function shell.run(folder, command)
  local pipe = assert(io.popen(("cd %s && (%s) 2>&1"):format(shell.quoted(folder), command)))
  local output = pipe:read "a"
  if not pipe:close() then
    ordo.fail("%s: `%s` failed:\n%s", folder, command, output:sub(-3000))
  end
  return output
end

---@param folder string
---@param command string
---@return string[]
function shell.lines(folder, command)
  local lines = {}
  for line in shell.run(folder, command):gmatch "[^\n]+" do
    lines[#lines + 1] = line
  end
  return lines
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

---@class differential.Timed
---@field code integer `shell.TIMED_OUT` if it was stopped.
---@field lines string[] Of both streams.
---@field moments number[] The seconds after which each line came.
---@field seconds number

---@param folder string
---@param command string
---@param most_seconds number A fault may loop for ever.
---@return differential.Timed
function shell.timed(folder, command, most_seconds)
  local started, timed = ordo.clock(), { lines = {}, moments = {} }
  local pipe = assert(io.popen(("cd %s && exec timeout -k 5 %d bash -c %s </dev/null 2>&1")
    :format(shell.quoted(folder), math.ceil(most_seconds), shell.quoted(command))))
  for line in pipe:lines() do
    table.insert(timed.lines, line)
    table.insert(timed.moments, ordo.clock() - started)
  end
  local _, how, code = pipe:close()
  timed.code, timed.seconds = how == "signal" and 128 + code or code, ordo.clock() - started
  if timed.seconds >= most_seconds then
    timed.code = shell.TIMED_OUT
  end
  return timed
end

---The executable that runs this script.
---@return string
function shell.ordo()
  return assert(require "lfs".symlinkattributes("/proc/self/exe", "target"))
end

return shell
