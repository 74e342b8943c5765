---A technique that is another program. docs/programs.md has the protocol.
local answers = require "ordo.order.program.answers"
local escape = require "ordo.util".escape
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local inputs = require "ordo.order.program.inputs"
local json = require "ordo.order.program.json"
local lfs = require "lfs"
local link = require "ordo.order.program.link"
local lists = require "ordo.util".lists
local options = require "ordo.util".options
local places = require "ordo.util".places
local process = require "ordo.util".process
local strategies = require "ordo.order.strategies"
local system = require "ordo.core.system"

local program = {}

local USUAL_TIMEOUT = 120
local DESCRIPTION_RULES = {
  name = "string", summary = "string", needs = "table", uses = "table", random = "boolean",
  options = "table", timeout = "number",
}

---Whether what a user typed in the place of a technique's name is a program or a command line.
---@param typed string
---@return boolean
function program.is_command(typed)
  if not files.is_file(typed) then
    return typed:find "%.py$" ~= nil or typed:find "%S%s+%S" ~= nil
  end
  local is_executable = lfs.attributes(typed, "permissions"):find "x" ~= nil
  return typed:find "%.py$" ~= nil or is_executable and not typed:find "%.lua$"
end

---@param command string|string[]
---@return string[] words To start it with.
---@return string[] typed Its words, as far as spaces tell.
local function words_of(command)
  local typed = {}
  if type(command) == "table" then
    typed = lists.map(command, tostring)
  elseif files.is_file(command) then
    typed = { command }
  else
    for word in command:gmatch "[^%s'\"]+" do
      typed[#typed + 1] = word
    end
  end
  local first = typed[1] or fail "the technique's command is empty"
  local is_python = first:find "%.py$"
  if type(command) == "string" and not files.is_file(command) then
    return { "sh", "-c", (is_python and "python3 " or "") .. command }, typed
  elseif is_python then
    return { "python3", table.unpack(typed) }, typed
  end
  local path = process.find(first) or process.find("./" .. first)
  return { path or fail("cannot find the program '%s'", first), table.unpack(typed, 2) }, typed
end

---@param words string[]
---@return string[] words With which Python finds the module `ordo_technique`.
local function with_module(words)
  local paths = { places.bundled() .. "/scripts/python", os.getenv "PYTHONPATH" }
  return { "env", "PYTHONPATH=" .. table.concat(paths, ":"), table.unpack(words) }
end

---What a program says of itself, if anything, when it is run with ORDO_DESCRIBE and no input.
---@param words string[]
---@param shown string
---@param timeout number
---@return table fields
local function description(words, shown, timeout)
  local ended = process.run(words, { environment = { ORDO_DESCRIBE = "1" }, timeout = timeout })
  if ended.timed_out then
    fail("the program '%s' still ran %g s after the end of its input", shown, timeout)
  elseif not ended.ok then
    fail("the program '%s' does not start (status %d)%s", shown, ended.code,
      ended.errors:gsub("^%s*(%S.-)%s*$", ":\n%1"))
  end
  local fields = json.decode(ended.output) or {}
  return (fields.order or fields.scores) and {} or options.check(fields, DESCRIPTION_RULES)
end

---@param running ordo.Link
---@param call ordo.ProgramCall
---@param timeout number
---@return ordo.AnyOrder? order
---@return string? problem
local function converse(running, call, timeout)
  local deadline, message = system.clock() + timeout, inputs.request(call)
  while true do
    local line, problem = running:ask(message, deadline)
    if not line then
      return nil, problem or ("gave no answer in %g s (it must end its line and flush it; "
        .. "`timeout` allows more time)"):format(timeout)
    end
    local said = json.decode(line) or {}
    if said.order then
      return answers.order(said.order, call.subject:tests())
    elseif said.scores then
      local scores, wrong = answers.scores(said.scores, call.subject:tests())
      return scores and strategies.rank(call.subject, scores, call.given.ties), wrong
    elseif not said.get then
      return nil, ("printed '%s' (expected a line of JSON with \"order\", \"scores\" or \"get\"; "
        .. "logs go to standard error)"):format(escape.plain(line:sub(1, -2):sub(1, 60)))
    end
    message = inputs.answer(call, said)
  end
end

---The program starts at the first call, and again after any call that did not end in an order.
---@param name string
---@param words string[]
---@param timeout number
---@return fun(subject: ordo.Subject, given: table): ordo.AnyOrder
local function order_by(name, words, timeout, wants_sources)
  local folder, running, memory, healthy = lfs.currentdir(), nil, {}, false
  return function(subject, given)
    if running and not (healthy and running.owner == system.process_id()) then
      running:close()
      running = nil
    end
    if not running then
      running, memory = link.start(words, folder), {}
    end
    healthy = false
    local order, problem =
      converse(running, { subject = subject, given = given, memory = memory, wants_sources = wants_sources }, timeout)
    if not order then
      running.child:kill()
      return fail("on %s, the program of the technique '%s' %s", subject.name, name, problem)
    end
    healthy = true
    return order
  end
end

---The fields of a technique that runs `given.command`.
---@param given ordo.TechniqueFields
---@return ordo.TechniqueFields
function program.fields(given)
  if given.order or given.score then
    fail "a technique has a `command`, or else an `order` or `score` function"
  elseif given.timeout and given.timeout <= 0 then
    fail("`timeout` is in seconds and must be above 0, found %s", given.timeout)
  end
  local words, typed = words_of(given.command)
  local named = lists.filter(typed, files.is_file)
  for _, path in ipairs(named) do
    -- A study notices what is opened, and so runs its cells again once the program has changed.
    files.open(path, "rb"):close()
  end
  words = with_module(words)
  local fields = {}
  if not given.name then
    fields = description(words, table.concat(typed, " "), given.timeout or USUAL_TIMEOUT)
    local script = lists.filter(named, function(path) return path:find "%.%a+$" end)[1] or typed[1]
    fields.name = fields.name or select(2, files.split(script)):match "^(.[^.]*)"
  end
  for name, value in pairs(given) do
    fields[name] = value
  end
  fields.order = order_by(fields.name, words, fields.timeout or USUAL_TIMEOUT,
    lists.set(fields.needs or {}).sources or lists.set(fields.uses or {}).sources)
  return fields
end

return program
