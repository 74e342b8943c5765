local commands = require "ordo.cli.commands"
local deferred = require "ordo.util".deferred
local exit = require "ordo.util".exit
local fail = require "ordo.util".fail
local host = require "ordo.core.host"
local lists = require "ordo.util".lists
local machine = require "ordo.util".machine
local ordo = require "ordo"
local places = require "ordo.util".places
local script = require "ordo.cli.script"
local system = require "ordo.core.system"
local text = require "ordo.util".text

---The command line: one of Ordo's commands, or else what `lua` takes.
local cli = {}

local function print_version()
  print(("Ordo %s (%s, %s kernel)"):format(host.version, _VERSION, machine.kernel()))
end

---@type table<string, fun(argument: string)>
local ACTIONS_WITH_ARGUMENT = {
  e = function(code)
    local chunk, problem = load(code, "=(command line)", "t")
    if not chunk then
      return fail(problem --[[@as string]])
    end
    chunk()
  end,
  l = function(assignment)
    local name, module = assignment:match "^(.-)=(.*)$"
    _G[name or assignment] = require(module or assignment)
  end,
}

---@type table<string, function>
local ACTIONS = {
  ["-v"] = print_version,
  ["--version"] = print_version,
  ["-h"] = function() print(require "ordo.cli.usage" ()) end,
  ["-W"] = function() warn "@on" end,
}
ACTIONS["--help"] = ACTIONS["-h"]

---The options that `lua` also takes, once they are read.
---@class ordo.LuaOptions
---@field steps function[] What the options ask for, in order.
---@field script integer The script's place among the words, or one past the last.
---@field interactive? boolean
---@field has_job? boolean Whether an option such as -e is a job in itself, so that no REPL starts.

---@param words string[]
---@return ordo.LuaOptions
local function parse(words)
  local plan, i = { steps = {} }, 1
  while words[i] and words[i]:find "^%-." do
    local word, letter = words[i], words[i]:sub(2, 2)
    i = i + 1
    if word == "--" then
      break
    elseif word == "-i" then
      plan.interactive = true
    elseif ACTIONS[word] then
      plan.has_job = plan.has_job or word ~= "-W"
      table.insert(plan.steps, ACTIONS[word])
    elseif ACTIONS_WITH_ARGUMENT[letter] then
      local argument = word:sub(3)
      if argument == "" then
        argument, i = words[i] or fail("'%s' needs an argument (see ordo --help)", word), i + 1
      end
      plan.has_job = plan.has_job or letter == "e"
      table.insert(plan.steps, function() ACTIONS_WITH_ARGUMENT[letter](argument) end)
    else
      fail(text.unknown("option", word, { "-e", "-i", "-l", "-W", "-v", "--version", "--help" }))
    end
  end
  plan.script = i
  return plan
end

---A bare word that names no file was probably meant as a command.
---@param word string
local function check_script_exists(word)
  if word:find "^%a+$" and not system.real_path(word) then
    local names = lists.map(commands, function(command) return command.name end)
    fail(text.unknown("command or script", word, names))
  end
end

---@param words string[]
local function run_as_lua(words)
  local plan = parse(words)
  local path = words[plan.script]
  -- As in `lua`, arg[0] is the script, and the words before it have negative indices.
  _G.arg = table.move(words, 0, #words, path and -plan.script or 0, {})
  for _, step in ipairs(plan.steps) do
    step()
  end

  local has_nothing_to_do = not path and not plan.has_job and not plan.interactive
  if path then
    check_script_exists(path)
    script.run_file(path ~= "-" and path or nil, table.unpack(words, plan.script + 1))
  elseif has_nothing_to_do and not system.terminal_size(io.stdin) then
    return script.run_file()
  end
  if has_nothing_to_do or plan.interactive then
    deferred.load_all(ordo)
    require "ordo.cli.repl".run()
  end
end

---@param words string[]
---@return integer? exit_code
local function run(words)
  places.started_as(words[0])
  _G.ordo = ordo
  local kernel = os.getenv "ORDO_KERNEL"
  machine.kernel(kernel ~= "" and kernel or nil)
  for _, entry in ipairs(commands) do
    if entry.name == words[1] then
      -- Later layers add techniques, layouts of corpora and openers of files to earlier ones.
      deferred.load_all(ordo)
      local command = require("ordo.cli.commands." .. entry.name) --[[@as ordo.Command]]
      local parser = require "argparse" ("ordo " .. entry.name, entry.summary .. ".")
      parser:help_max_width(80):usage_max_width(80)
      command.declare(parser)
      return command.run(parser:parse { table.unpack(words, 2) })
    end
  end
  return run_as_lua(words)
end

---@param words string[] The program's arguments, with its own name at 0.
---@return integer exit_code
function cli.main(words)
  local succeeded, outcome = xpcall(run, script.explain, words)
  if succeeded then
    return outcome or exit.status
  end
  io.stdout:flush()
  io.stderr:write("ordo: ", tostring(outcome), "\n")
  return 1
end

return cli
