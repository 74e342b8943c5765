local commands = require "ordo.cli.commands"

local OPTIONS = [=[
Usage: ordo [OPTIONS] [SCRIPT [ARGUMENTS]]
       ordo COMMAND [ARGUMENTS]

Ordo orders tests so that faults show early, and runs studies of such orders.
With no arguments it starts the REPL, or runs standard input if that is no terminal.

Options:
  -e CODE        Run Lua code
  -i             Enter the REPL after the script
  -l [NAME=]MOD  Require MOD into the global NAME, or MOD
  -W             Turn Lua's warnings on
  -v, --version  Print the version and the kernel in use
  -h, --help     Print this text
  --             Stop reading options
  -              Run standard input as the script

Commands, each with its own --help:]=]

---The text of `ordo --help`.
---@return string
return function()
  local lines = { OPTIONS }
  for _, command in ipairs(commands) do
    lines[#lines + 1] = ("  %-14s %s"):format(command.name, command.summary)
  end
  return table.concat(lines, "\n")
end
