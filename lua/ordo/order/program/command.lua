---How a technique's program is started, from what the user gave as its command.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lfs = require "lfs"
local lists = require "ordo.util".lists
local places = require "ordo.util".places
local process = require "ordo.util".process

local commands = {}

---@class ordo.ProgramCommand
---@field words string[] The program and its arguments.
---@field typed string[] The words that the user gave, as far as spaces tell them apart.
---@field python? string The interpreter, if the command runs Python and nothing else.

---Whether what a user typed in the place of a technique's name is a program or a command line.
---@param typed string
---@return boolean
function commands.is_command(typed)
  if not files.is_file(typed) then
    return typed:find "%.py$" ~= nil or typed:find "%S%s+%S" ~= nil
  end
  local is_executable = lfs.attributes(typed, "permissions"):find "x" ~= nil
  return typed:find "%.py$" ~= nil or is_executable and not typed:find "%.lua$"
end

---@param program string
---@return string? interpreter Nil unless the program is Python, or a script that starts it by #!.
local function python_of(program)
  if program:find "%.py$" then
    return "python3"
  elseif ("/" .. program):find "/python[%d.]*$" then
    return program
  end
  local script <close> = files.is_file(program) and files.open(program, "rb") or nil
  local first_line = script and (script:read(256) or ""):match "^#![^\n]*"
  return first_line and first_line:match "([^%s!]*%f[%w]python[%d.]*)%f[%s\0]"
end

---@param line string For a shell.
---@return ordo.ProgramCommand
local function of_line(line)
  local typed = {}
  for word in line:gmatch "[^%s'\"]+" do
    typed[#typed + 1] = word
  end
  local first = typed[1] or fail "the technique's command is empty"
  local uses_shell = line:find "[|&;<$`*?\n]"
  return {
    words = { "sh", "-c", (first:find "%.py$" and "python3 " or "") .. line },
    typed = typed, python = not uses_shell and python_of(first) or nil,
  }
end

---@param given string|string[] A file, a shell's line, or a list of words.
---@return ordo.ProgramCommand
function commands.parse(given)
  if type(given) == "string" and not files.is_file(given) then
    return of_line(given)
  end
  local typed = type(given) == "table" and lists.map(given, tostring) or { given }
  local first, words = typed[1] or fail "the technique's command is empty", lists.copy(typed)
  if first:find "%.py$" then
    table.insert(words, 1, "python3")
  else
    words[1] = process.find(first) or process.find("./" .. first)
      or fail("cannot find the program '%s'", first)
  end
  return { words = words, typed = typed, python = python_of(first) }
end

---The command's words, after those that set up Python's environment.
---@param command ordo.ProgramCommand
---@param log? string The file in which Python is to list what it loads.
---@return string[]
function commands.with_environment(command, log)
  local module_folder = places.bundled() .. "/scripts/python"
  local paths = { module_folder, os.getenv "PYTHONPATH" }
  -- Python takes a cached module for current if its source was edited within the same second, and
  -- by default orders each set of strings differently on each run.
  local words = {
    "env", "PYTHONDONTWRITEBYTECODE=1", "PYTHONHASHSEED=" .. (os.getenv "PYTHONHASHSEED" or "0"),
  }
  if log then
    table.insert(paths, 1, module_folder .. "/watch")
    words[#words + 1] = "ORDO_LOADED=" .. log
  end
  words[#words + 1] = "PYTHONPATH=" .. table.concat(paths, ":")
  return table.move(command.words, 1, #command.words, #words + 1, words)
end

return commands
