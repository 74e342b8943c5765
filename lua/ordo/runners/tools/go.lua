---`go test`. It starts packages in the order given; the tests of a package cannot be moved.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local process = require "ordo.util".process
local run = require "ordo.data".run

local go = { name = "go" }

-- The flags that change which packages a pattern means.
local LISTING = lists.set { "C", "tags", "mod", "modfile", "overlay" }
local SWITCHES = lists.set {
  "a", "artifacts", "asan", "benchmem", "buildvcs", "c", "cover", "failfast", "fullpath", "json",
  "linkshared", "modcacherw", "msan", "n", "race", "short", "trimpath", "v", "work", "x",
}
local WITH_VALUES = lists.set {
  "C", "asmflags", "bench", "benchtime", "blockprofile", "blockprofilerate", "buildmode",
  "compiler", "count", "covermode", "coverpkg", "coverprofile", "cpu", "cpuprofile", "exec",
  "fuzz", "fuzzminimizetime", "fuzztime", "gccgoflags", "gcflags", "installsuffix", "ldflags",
  "list", "memprofile", "memprofilerate", "mod", "modfile", "mutexprofile",
  "mutexprofilefraction", "o", "outputdir", "overlay", "p", "parallel", "pgo", "pkgdir", "run",
  "shuffle", "skip", "tags", "timeout", "toolexec", "trace", "vet",
}

function go.recognises(words)
  return select(2, files.split(words[1])):find "^go[%d.]*$" ~= nil and words[2] == "test"
end

---Finds the packages as go does: the first run of words that are no flags, before any flag of the
---tests' own.
---@param words string[]
---@return integer[] places
---@return string[] flags Those that `go list` needs too.
local function find_packages(words)
  local places, flags, at = {}, {}, 3
  while words[at] do
    local flag, equals = words[at]:gsub("^(%-%-?)test%.", "%1"):match "^%-%-?([^=]*)(=?)"
    local last = WITH_VALUES[flag] and equals == "" and at + 1 or at
    if LISTING[flag] then
      table.move(words, at, last, #flags + 1, flags)
    elseif not flag and (not places[1] or places[#places] == at - 1) then
      places[#places + 1] = at
    elseif not WITH_VALUES[flag] and not SWITCHES[flag] then
      break
    end
    at = last + 1
  end
  return places, flags
end

---@param session ordo.Session
---@param flags string[]
---@param patterns string[]
---@return string[]
local function list_packages(session, flags, patterns)
  local words = { session.words[1], "list", table.unpack(flags) }
  table.move(patterns, 1, #patterns, #words + 1, words)
  local listed = process.run(words)
  local packages = {}
  for name in listed.output:gmatch "[^\n]+" do
    packages[#packages + 1] = name
  end
  if not listed.ok or not packages[1] or packages[1] == "command-line-arguments" then
    fail("`go list` names no packages: %s", listed.errors:match "[^\n]*")
  end
  return packages
end

function go.launch(session)
  local given = session.words
  if not go.recognises(given) then
    fail "expected a command that starts with `go test`"
  end
  local places, flags = find_packages(given)
  if not places[1] then
    fail "only packages can be ordered, as in `go test ./...`"
  end
  local packages = list_packages(session, flags, lists.pick(given, places))
  local plan = session:plan { tests = packages, groups = packages }
  local words = table.move(given, 1, places[1] - 1, 1, {})
  table.move(lists.pick(packages, plan.order), 1, #plan.order, #words + 1, words)
  table.move(given, places[#places] + 1, #given, #words + 1, words)

  -- The verdicts are only in go's output, so it goes through a file.
  local output = session:write("output", "")
  local file = files.open(output, "rb")
  local function echo()
    io.stdout:write(file:read "a")
    io.stdout:flush()
  end
  return { words = words, output = output, tick = echo }
end

function go.results(session)
  local plan, results = session.plans[1], run.new()
  local position = lists.positions(plan.question.tests)
  for line in io.lines(session.folder .. "/output") do
    -- With -json the same lines stand inside events.
    line = line:find "^{" and (line:match '"Output":"(.*)\\n"' or ""):gsub("\\t", "\t") or line
    local word, package, rest = line:match "^(%S*) *\t(%S+)%s(.*)"
    if position[package] and word == "ok" or position[package] and word == "FAIL" then
      -- A cached result says nothing new about the time.
      local seconds = tonumber(rest:match "^([%d.]+)s") or plan.seconds[position[package]]
      run.add(results, package, word == "ok" and "pass" or "fail", seconds)
    elseif position[package] then
      run.add(results, package, "skip")
    end
  end
  return results
end

return go --[[@as ordo.Runner]]
