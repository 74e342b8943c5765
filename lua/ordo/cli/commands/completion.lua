---`ordo completion`: prints a shell's completion script, which argparse writes.
local argparse = require "argparse"
local commands = require "ordo.cli.commands"

local EXAMPLES = [[
To use it, put one line in the shell's start-up file:
  source <(ordo completion bash)
  source <(ordo completion zsh)
  ordo completion fish | source]]

local ZSH_ENDING = 'if [ "$funcstack[1]" = _ordo ]; then _ordo; else compdef _ordo ordo; fi\n'

---@param parser any
local function declare(parser)
  parser:argument("shell", "The shell to write it for."):choices { "bash", "zsh", "fish" }
  parser:epilog(EXAMPLES)
end

---A parser that knows every command and all their flags.
---@return any
local function whole_parser()
  local parser = argparse "ordo"
  parser:flag("-v --version", "Print the version and the kernel in use.")
  for _, entry in ipairs(commands) do
    local command = require("ordo.cli.commands." .. entry.name) --[[@as ordo.Command]]
    command.declare(parser:command(entry.name, entry.summary))
  end
  return parser
end

---Argparse offers only commands as the first word, where Ordo also takes a script. Its script for
---zsh also expects to be loaded from a file, and fails under `source`.
---@type table<string, fun(parser: any): string>
local SCRIPTS = {
  bash = function(parser)
    return (parser:get_bash_complete():gsub([[(''%)%s+COMPREPLY=%(%$%(compgen)]], "%1 -f")
      :gsub("complete %-F _ordo", "%0 -o filenames"))
  end,
  zsh = function(parser)
    return (parser:get_zsh_complete():gsub('_describe "command" commands', "%0\n  _files")
      :gsub("_ordo\n$", ZSH_ENDING))
  end,
  fish = function(parser)
    return (parser:get_fish_complete():gsub("(_using_command') %-xa", "%1 -a"))
  end,
}

---@type ordo.Command
return {
  declare = declare,
  run = function(args) io.write(SCRIPTS[args.shell](whole_parser())) end,
}
