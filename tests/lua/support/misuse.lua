-- Calls every binding, method and public function with seeded mixes of wrong and right arguments.
-- It names each on standard error first, so that a crash shows where it happened.
local api = require "ordo.help.api"
local lists = require "ordo.util.lists"
local ordo = require "ordo"

local CALLS_EACH = 150

-- These end the process, start others or wait, when they work as they should.
local LEFT_OUT = {
  "^ordo%.core%.worker", "^ordo%.core%.editor", "^ordo%.core%.foreground", "^ordo%.options$",
  "^ordo%.study$", "^ordo%.help$",
}

local coverage = ordo.matrix({ { 1, 2 }, { 2, 3 }, {} },
  { tests = { "p.T#a", "p.T#b", "p.U#c" }, units = { "p.A#f():1", "p.A#f():2", "p.B#g():5" } })
local freed = ordo.matrix { { 1 } }
debug.getmetatable(freed).__gc(freed)
local closed_file = io.tmpfile()
closed_file:close()
local cycle = {}
cycle[1] = cycle

local objects = {
  coverage, ordo.total(coverage), ordo.rng(1), require "ordo.core.matrix".builder(),
  ordo.subject { coverage = coverage, faults = coverage },
  ordo.vector { 3, 1, 2 }, ordo.vector { true, false, true }, ordo.cover(coverage).gains,
  ordo.cover(coverage, { decay = 0.5 }), ordo.distances(coverage),
}
local loop_states = { objects[9]._state, objects[10]._state }
local values = table.pack(
  nil, true, 0, 1, 2, 3, -1, 0.5, 0 / 0, math.huge, math.mininteger, 1 << 40, "", "x", "\0\1\3",
  {}, { 1, 2, 3 }, { 3, 3, -1 }, { 0.5 }, { "a" }, { {} }, { { 1, 9 } }, cycle, { weights = { 1 } },
  tostring, closed_file, coroutine.create(print), freed, coverage, coverage, coverage,
  ordo.matrix {}, ordo.matrix { {}, {}, {} }, ordo.matrix { { 70 } },
  ordo.total(ordo.matrix { {} }),
  ordo.qtep.weights(coverage, {}), ordo.qtep.weights(ordo.matrix {}, {}), ordo.zeros(0),
  ordo.vector { 0 / 0, math.huge, -1 }, { ordo.total(coverage) }, table.unpack(objects))

local rng, raised = ordo.rng(2017), 0

local function abuse(name, callable, first)
  if lists.filter(LEFT_OUT, function(pattern) return name:find(pattern) end)[1] then
    return
  end
  io.stderr:write(name, "\n")
  for call = 1, CALLS_EACH do
    local arguments = {}
    for i = 1, 7 do
      arguments[i] = values[rng:integer(values.n)]
    end
    -- Half the calls start well, to get past the first check.
    arguments[1] = call % 2 == 0 and first or arguments[1]
    raised = raised + (pcall(callable, table.unpack(arguments, 1, rng:integer(0, 7))) and 0 or 1)
  end
end

local function abuse_all(prefix, members, first)
  for _, key in ipairs(lists.sorted_keys(members)) do
    if type(members[key]) == "function" and key ~= "__gc" then
      abuse(prefix .. "." .. key, members[key], first)
    end
  end
end

for _, module in ipairs(lists.sorted_keys(package.preload)) do
  if module:find "^ordo%.core%." then
    abuse_all(module, require(module), coverage)
  end
end
for _, state in ipairs(loop_states) do
  abuse_all("ordo.core.loop", require "ordo.core.loop", state)
end
for _, object in ipairs(objects) do
  local metatable = debug.getmetatable(object)
  abuse_all(metatable.__name, metatable, object)
  abuse_all(metatable.__name, metatable.__methods or metatable.__index, object)
end
for _, entry in ipairs(api.functions()) do
  abuse(entry.name, entry.value, entry.name:find "techniques" and objects[5] or coverage)
end
print(raised .. " calls raised")
