local core = require "ordo.core.process"
local fail = require "ordo.util.fail"
local files = require "ordo.util.files"
local lists = require "ordo.util.lists"
local system = require "ordo.core.system"

---Runs other programs. No shell reads the arguments, so they stay text.
local process = {}

local TICK_SECONDS = 0.2
-- A shell reports this code for a program that was ended by SIGKILL.
local KILLED = 128 + 9

---@class ordo.ProcessOptions
---@field folder? string The working folder.
---@field environment? table<string, string> Variables to add.
---@field input? string Standard input; empty by default.
---@field log? string A file that takes both output streams, which are then not returned.
---@field timeout? number Seconds after which the program and its children are killed.
---@field tick? fun(): boolean? Called five times a second. Returning true acts as a timeout.
---@field install? string What to say if the program is missing, such as "apt install maven".

---@class ordo.ProcessOutcome
---@field ok boolean
---@field code integer The exit code, or 128 plus the signal that ended it.
---@field timed_out? boolean
---@field output string
---@field errors string
---@field seconds number
---@field peak_memory integer In bytes; 0 after a timeout.

---The path of a program, looked up as a shell would.
---@param program string
---@return string?
function process.find(program)
  if program:find "/" then
    -- Only the folder's links are resolved, as some programs act by the name they are called by.
    local folder, name = files.split(program)
    return files.is_file(program) and files.absolute(folder) .. "/" .. name or nil
  end
  for folder in (os.getenv "PATH" or ""):gmatch "[^:]+" do
    if files.is_file(folder .. "/" .. program) then
      return files.absolute(folder) .. "/" .. program
    end
  end
end

---@param contents? string
---@return file*
local function temporary_file(contents)
  local file, problem = io.tmpfile()
  if not file then
    return fail("cannot write a temporary file: %s", problem)
  end
  local is_written, writing_problem = file:write(contents or "")
  -- Seeking flushes the buffer, so a full disk may show only now.
  local position, seeking_problem = file:seek "set"
  if not (is_written and position) then
    fail("cannot write a temporary file: %s", writing_problem or seeking_problem)
  end
  return file
end

---@param file file*
---@return string
local function contents_of(file)
  file:seek "set"
  return file:read "a"
end

---@param command string[]
---@param options ordo.ProcessOptions
---@return string[]
local function full_command(command, options)
  local words = lists.map(command, tostring)
  local advice = options.install and " (" .. options.install .. ")" or ""
  words[1] = process.find(words[1]) or fail("cannot find the program '%s'%s", words[1], advice)
  if options.environment then
    for _, name in ipairs(lists.sorted_keys(options.environment)) do
      table.insert(words, 1, name .. "=" .. options.environment[name])
    end
    table.insert(words, 1, "env")
  end
  return words
end

---Runs a program to its end. Raises only if it cannot start.
---@param command string[] The program and its arguments.
---@param options? ordo.ProcessOptions
---@return ordo.ProcessOutcome
function process.run(command, options)
  options = options or {}
  local words = full_command(command, options)
  local input <close> = temporary_file(options.input)
  local output <close> = options.log and files.open(options.log, "wb") or temporary_file()
  local errors <close> = not options.log and temporary_file() or nil
  local started = system.clock()
  local child <close>, problem = core.start(words, options.folder, input, output, errors or output)
  if not child then
    return fail("cannot start %s: %s", command[1], problem)
  end

  local deadline = started + (options.timeout or math.huge)
  local ended = child:wait(0)
  while not ended and system.clock() < deadline and not (options.tick and options.tick()) do
    ended = child:wait(math.min(TICK_SECONDS, deadline - system.clock()))
  end
  child:kill()
  return {
    ok = ended ~= nil and ended.code == 0,
    code = ended and ended.code or KILLED,
    timed_out = not ended or nil,
    output = errors and contents_of(output) or "",
    errors = errors and contents_of(errors) or "",
    seconds = system.clock() - started,
    peak_memory = ended and ended.peak_memory or 0,
  }
end

return process
