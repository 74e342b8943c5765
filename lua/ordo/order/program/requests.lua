---What a program is told of a subject, and what more it may ask for. The subject is blinded
---already, so whatever can be got from it may be handed over.
local histories = require "ordo.data".history
local host = require "ordo.core.host"
local json = require "ordo.util".json
local kind = require "ordo.subject".kind
local lists = require "ordo.util".lists
local options = require "ordo.util".options

local requests = {}

local PROTOCOL = 1
local GETTERS = {
  "coverage", "durations", "history", "change", "new_tests", "metrics", "warnings",
  "earlier_faults", "faults", "sources",
}
local IS_GETTER = lists.set(GETTERS)

---@class ordo.ProgramCall
---@field subject ordo.Subject
---@field given table The technique's options.
---@field wants_sources? boolean Whether it needs or uses source text.
---@field sent { history: table?, builds: integer? } What this program was last sent.

---A vector becomes a list. A matrix becomes its units' names, and for each test the positions of
---its units from 0.
---@param value userdata
---@return string? json
local function encode_userdata(value)
  if options.is_list(value) then
    return json.encode((value --[[@as ordo.Vector]]):tolist())
  elseif options.kind(value) ~= "matrix" then
    return nil
  end
  local cells = value --[[@as ordo.Matrix]]
  local test_count, unit_count = cells:size()
  local rows, numerals = {}, {}
  for unit = 1, unit_count do
    numerals[unit] = tostring(unit - 1)
  end
  for test = 1, test_count do
    rows[test] = "[" .. table.concat(lists.pick(numerals, cells:row(test)), ",") .. "]"
  end
  return ('{"units":%s,"rows":[%s]}'):format(json.encode(cells:units()), table.concat(rows, ","))
end

local STYLE = { userdata = encode_userdata }

---The line that asks for an order.
---@param call ordo.ProgramCall
---@return string
function requests.request(call)
  local subject, own = call.subject, {}
  for name, value in pairs(call.given) do
    if name ~= "rng" and name ~= "ties" and name ~= "seed" then
      own[name] = value
    end
  end
  return json.encode({
    protocol = PROTOCOL, project = subject.project, version = subject.version,
    tests = subject:tests(), seed = call.given.rng:integer(0, 0x7fffffff),
    options = json.object(own),
    has = lists.filter(GETTERS, function(name)
      -- To find out whether there is source text may take a download.
      return (name ~= "sources" or call.wants_sources) and subject:has(name)
    end),
  }, STYLE)
end

---@param run ordo.Run
---@return table build With a row for each test that was in it.
local function build_of(run)
  local rows = lists.filter(lists.range(#run.tests), function(row) return run.verdicts[row] end)
  return {
    id = run.id, date = run.date, commit = run.commit, changed = run.changed or {},
    tests = lists.pick(run.tests, rows), verdicts = lists.pick(run.verdicts, rows),
    seconds = lists.map(rows, function(row) return run.durations[row] or json.null end),
  }
end

---A fold's state is the same table for as long as one history only grows, and so identifies it.
---@param state table
---@param past ordo.History
local function follow(state, past)
  state.past = past
end

---A replay asks once for each build, so the builds that the program has kept are not sent again.
---@param call ordo.ProgramCall
---@param kept any How many it says that it has.
---@return table
local function history(call, kept)
  local followed, sent = histories.of(call.subject:history()):fold(follow), call.sent
  local past, builds = followed.past or {}, {}
  local from = followed == sent.history and kept == sent.builds and sent.builds or 0
  for build = from + 1, #past do
    builds[#builds + 1] = build_of(past:run(build))
  end
  sent.history, sent.builds = followed, #past
  return { from = from, builds = builds }
end

---@param call ordo.ProgramCall
---@param question table
---@return any
local function look_up(call, question)
  local subject, given, name = call.subject, call.given, question.get
  if name == "history" then
    return history(call, question.kept)
  elseif name == "coverage" then
    return subject:coverage {
      source = question.source or given.source, unit = question.unit or given.unit,
      release = given.release,
    }
  elseif name == "sources" and kind.of(name).replaceable then
    local text = subject:sources()
    return { tests = text.tests, methods = json.object(text.methods), diff = text.diff }
  elseif IS_GETTER[name] and name ~= "sources" then
    return subject[name](subject, question.level or question.kind)
  end
  return subject:get(name)
end

---The line that answers `{"get": NAME}`.
---@param call ordo.ProgramCall
---@param question table
---@return string
function requests.reply(call, question)
  local found, value = pcall(look_up, call, question)
  if not found and (not host.is_failure(value) or tostring(value):find "interrupted$") then
    error(value, 0)
  end
  return json.encode(found and { value = value } or { error = value }, STYLE)
end

return requests
