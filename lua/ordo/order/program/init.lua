---A technique that is another program. docs/programs.md has the protocol.
local answers = require "ordo.order.program.answers"
local commands = require "ordo.order.program.command"
local dependencies = require "ordo.util".dependencies
local escape = require "ordo.util".escape
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local json = require "ordo.util".json
local lfs = require "lfs"
local link = require "ordo.order.program.link"
local lists = require "ordo.util".lists
local loaded = require "ordo.order.program.loaded"
local options = require "ordo.util".options
local process = require "ordo.util".process
local requests = require "ordo.order.program.requests"
local strategies = require "ordo.order.strategies"
local system = require "ordo.core.system"

local program = { is_command = commands.is_command }

local USUAL_TIMEOUT = 120
local DESCRIPTION_RULES = {
  name = "string", summary = "string", needs = "table", uses = "table", random = "boolean",
  options = "table", timeout = "number", inputs = "table",
}

---What a program says of itself, if anything, when it is run with ORDO_DESCRIBE and no input.
---@param command ordo.ProgramCommand
---@param timeout number
---@return table fields
local function description(command, timeout)
  local shown = table.concat(command.typed, " ")
  local ended = process.run(commands.with_environment(command),
    { environment = { ORDO_DESCRIBE = "1" }, timeout = timeout })
  if ended.timed_out then
    fail("the program '%s' still ran %g s after the end of its input", shown, timeout)
  elseif not ended.ok then
    fail("the program '%s' does not start (status %d)%s", shown, ended.code,
      ended.errors:gsub("^%s*(%S.-)%s*$", ":\n%1"))
  end
  local fields = json.decode_object(ended.output) or {}
  -- A program that knows nothing of ORDO_DESCRIBE may print an answer instead.
  if fields.order or fields.scores then
    return {}
  end
  return options.check(fields, DESCRIPTION_RULES)
end

---Sends the request, and answers the program's questions until it gives an order.
---@param running ordo.Link
---@param call ordo.ProgramCall
---@param timeout number
---@return ordo.AnyOrder? order
---@return string? problem
local function converse(running, call, timeout)
  local message = requests.request(call)
  local deadline = system.clock() + timeout
  while true do
    local line, problem = running:ask(message, deadline)
    if not line then
      return nil, problem or ("gave no answer in %g s (it must end its line and flush it; "
        .. "`timeout` allows more time)"):format(timeout)
    end
    local said = json.decode_object(line) or {}
    if said.order then
      return answers.order(said.order, call.subject:tests())
    elseif said.scores then
      local scores, wrong = answers.scores(said.scores, call.subject:tests())
      return scores and strategies.rank(call.subject, scores, call.given.ties), wrong
    elseif not said.get then
      return nil, ("printed '%s' (expected a line of JSON with \"order\", \"scores\" or \"get\"; "
        .. "logs go to standard error)"):format(escape.plain(line:sub(1, -2):sub(1, 60)))
    end
    message = requests.reply(call, said)
  end
end

---The program starts at the first call, and again after any call that did not end in an order.
---@param fields ordo.TechniqueFields
---@param command ordo.ProgramCommand
---@return fun(subject: ordo.Subject, given: table): ordo.AnyOrder
local function order_by(fields, command)
  local folder, timeout = lfs.currentdir(), fields.timeout or USUAL_TIMEOUT
  local wants_sources = lists.set(fields.needs or {})["sources"]
    or lists.set(fields.uses or {})["sources"]
  local running, log, sent, last_call_ended_well
  return function(subject, given)
    if running and not (last_call_ended_well and running.owner == system.process_id()) then
      running:close()
      log:close()
      running = nil
    end
    if not running then
      log, sent = loaded.new(fields.name, command, fields.inputs ~= nil), {}
      running = link.start(commands.with_environment(command, log.path), folder)
    end
    last_call_ended_well = false
    local order, problem = converse(running,
      { subject = subject, given = given, sent = sent, wants_sources = wants_sources }, timeout)
    log:note_news()
    if not order then
      running.child:kill()
      return fail("on %s, the program of the technique '%s' %s", subject.name, fields.name, problem)
    end
    last_call_ended_well = true
    return order
  end
end

---A program that gives no name is called after its script.
---@param command ordo.ProgramCommand
---@return string
local function name_of(command)
  local script = lists.filter(command.typed, function(word)
    return word:find "%.%a+$" and files.is_file(word)
  end)[1]
  return files.name(script or command.typed[1]):match "^(.[^.]*)"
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
  local command = commands.parse(given.command)
  local fields = given.name and {} or description(command, given.timeout or USUAL_TIMEOUT)
  for name, value in pairs(given) do
    fields[name] = value
  end
  fields.name = fields.name or name_of(command)
  for _, path in ipairs(lists.filter(command.typed, files.is_file)) do
    dependencies.note("file", path)
  end
  for _, path in ipairs(fields.inputs or {}) do
    if not lfs.attributes(options.expect(path, "string", "an input")) then
      fail("cannot find %s, which the technique '%s' lists in `inputs`", path, fields.name)
    end
    dependencies.note_all(path)
  end
  fields.order = order_by(fields, command)
  return fields
end

return program
