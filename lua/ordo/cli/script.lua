local fail = require "ordo.util".fail
local files = require "ordo.util".files
local host = require "ordo.core.host"
local system = require "ordo.core.system"

---Runs users' Lua code, and turns its errors into messages.
local script = {}

---A message handler for `xpcall`. Bad input needs no traceback; a fault in code does.
---@param problem any
---@return string
function script.explain(problem)
  if host.is_failure(problem) then
    return problem
  end
  local is_text = type(problem) == "string" or type(problem) == "number"
  local metatable = debug.getmetatable(problem)
  if not is_text and metatable and metatable.__tostring then
    return tostring(problem)
  end
  local message = is_text and require "ordo.help".spelling (tostring(problem))
    or ("(error object is a %s value)"):format(type(problem))
  -- The frames below the user's code are the host's own.
  return (debug.traceback(message, 2):gsub("\n\t%[built in%] ordo/cli/.*", ""))
end

---Runs a script file, which can `require` the modules beside it.
---@param path? string Nil for standard input.
---@param ... string Its arguments.
function script.run_file(path, ...)
  require "ordo.study".invocation.prepare(path, { ... })
  local chunk, problem = loadfile(path, "t")
  if path then
    local folder = files.parent(files.absolute(path))
    package.path = ("%s/?.lua;%s/?/init.lua;%s"):format(folder, folder, package.path)
  end
  if not chunk then
    return fail(problem --[[@as string]])
  end
  chunk(...)
end

---Runs a script as `ordo PATH ARGUMENTS` would, from within another command.
---@param path string
---@param arguments string[]
function script.run(path, arguments)
  _G.arg = table.move(arguments, 1, #arguments, 1, { [0] = path })
  script.run_file(path, table.unpack(arguments))
end

---Runs a script, and then `finish`, even if the script ends by calling `os.exit` with success.
---@param path string
---@param arguments string[]
---@param finish fun(): integer? Gives the exit code.
---@return integer? exit_code
function script.run_then(path, arguments, finish)
  local exit, owner = os.exit, system.process_id()
  rawset(os, "exit", function(code, close)
    local is_success = code == nil or code == true or code == 0
    -- A study's workers are forks of this process, and one that exits must not run `finish`.
    if is_success and system.process_id() == owner then
      exit(finish(), true)
    end
    exit(code, close)
  end)
  script.run(path, arguments)
  rawset(os, "exit", exit)
  return finish()
end

return script
