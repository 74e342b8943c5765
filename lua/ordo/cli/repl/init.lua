local complete = require "ordo.cli.repl.complete"
local editor = require "ordo.core.editor"
local entries = require "ordo.cli.repl.entry"
local files = require "ordo.util".files
local host = require "ordo.core.host"
local places = require "ordo.util".places
local script = require "ordo.cli.script"
local show = require "ordo.cli.repl.show"
local system = require "ordo.core.system"
local text = require "ordo.util".text

---The read-eval-print loop.
local repl = {}

local PROMPT, CONTINUATION = "ordo> ", "  ... "
local USUAL_COLUMNS, MOST_LINES_OF_CHOICES = 80, 15

---Where lines come from. `read` gives false for Ctrl-C and nil at the end.
---@class ordo.LineSource
---@field read fun(prompt: string): string|false|nil
---@field remember fun(entry: string)

---@return integer
local function columns()
  return system.terminal_size(io.stdout) or USUAL_COLUMNS
end

---@type ordo.Completer
local function on_tab(typed)
  if not typed:find "%S" then
    return "  "
  end
  local insertion, matches = complete.at_end(typed)
  if insertion ~= "" or #matches < 2 then
    return insertion
  end
  local lines = {}
  for line in text.columns(matches, columns()):gmatch "[^\n]+" do
    lines[#lines + 1] = line
  end
  return "", table.concat(text.first_few(lines, MOST_LINES_OF_CHOICES), "\n")
end

---@return ordo.LineSource
local function terminal_lines()
  local history = places.history()
  -- The REPL is still of use where its history cannot be kept.
  pcall(files.make_folder, files.parent(history))
  local lines = editor.open(history)
  return {
    read = function(prompt)
      local line = lines:read(prompt, on_tab)
      return line and (line:gsub("\n$", ""))
    end,
    remember = function(entry) lines:remember(entry, history) end,
  }
end

---@return ordo.LineSource
local function piped_lines()
  return {
    read = function(prompt)
      io.stdout:write(prompt):flush()
      return io.stdin:read()
    end,
    remember = function() end,
  }
end

---Reads lines until they make a whole chunk.
---@param lines ordo.LineSource
---@return string|false|nil entry False if it was given up, and nil at the end of the input.
local function read_entry(lines)
  local entry = lines.read(PROMPT)
  while entry and entries.is_unfinished(entry) do
    local more = lines.read(CONTINUATION)
    if more == nil then
      break
    end
    entry = more and entry .. "\n" .. more
  end
  return entry
end

---@param entry string
local function evaluate(entry)
  local values, hint = entries.evaluate(entry, "stdin")
  if values.n > 0 then
    local _, rows = system.terminal_size(io.stdout)
    print(show.fitted(values, { columns = columns(), rows = rows }) .. hint)
  end
end

---@param lines ordo.LineSource
---@return boolean ended
local function read_and_evaluate(lines)
  local entry = read_entry(lines)
  if not entry then
    print()
  elseif entry:find "%S" then
    lines.remember(entry)
    evaluate(entry)
  end
  return entry == nil
end

---Runs until the end of the input.
function repl.run()
  entries.add_globals(function(...) print(show.values(table.pack(...), columns())) end)
  local is_terminal = system.terminal_size(io.stdin) and system.terminal_size(io.stdout)
  local lines = is_terminal and terminal_lines() or piped_lines()
  print("Ordo " .. host.version .. ". help() lists the library, Tab completes and Ctrl-D leaves.")
  repeat
    local succeeded, outcome = xpcall(read_and_evaluate, script.explain, lines)
    if not succeeded then
      io.stdout:flush()
      io.stderr:write(tostring(outcome), "\n")
    end
  until succeeded and outcome
end

return repl
