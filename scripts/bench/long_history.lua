-- The memory of a long synthetic history, and whether a view and a replay slow down as it grows.
-- Usage: ordo scripts/bench/long_history.lua [BUILDS [TESTS]]
local ordo = require "ordo"

local lists = ordo.lists
local BUILDS, TESTS = math.tointeger(arg[1] or "") or 10000, math.tointeger(arg[2] or "") or 5000
local FAILING_EVERY, VIEWS = 50, 100000

local rng = ordo.rng(1)
local tests = lists.map(lists.range(TESTS), function(test)
  return ("p.Part%dTest#case%d"):format(test // 20, test)
end)

-- Each run is made when it is read, so only the columns count.
local runs = setmetatable({}, { __index = function(_, build)
  if build > BUILDS then
    return nil
  end
  local run = { id = tostring(build), tests = tests, verdicts = {}, durations = {} }
  for test = 1, TESTS do
    run.verdicts[test], run.durations[test] = "pass", (test * 7 + build) % 5000 / 1000
  end
  run.changed = { ("src/p/Part%d.java"):format(rng:integer(TESTS) // 20) }
  run.verdicts[rng:integer(TESTS)] = build % FAILING_EVERY == 0 and "fail" or "pass"
  return run
end })

local history = ordo.subject { tests = tests, history = runs }:history()
for _, builds in ipairs { BUILDS // 10, BUILDS } do
  local start = os.clock()
  for _ = 1, VIEWS do
    history:before(builds)
  end
  local viewed = os.clock()
  ordo.replay(history:before(builds + 1))
  print(("%d builds: a view in %.1f microseconds, a replay in %.1f s"):format(builds,
    (viewed - start) / VIEWS * 1e6, os.clock() - viewed))
end
local status <close> = assert(io.open "/proc/self/status")
print(("%d MB at the peak"):format(status:read "a":match "VmHWM:%s*(%d+) kB" * 1024 // 1000000))
