---PIT's mutants of a build, and trying them on tests.
local files = require "ordo.util".files
local jdk = require "ordo.collect.java.jdk"
local names = require "ordo.data".names
local steps = require "ordo.collect.steps"
local suites = require "ordo.collect.java.suites"
local tools = require "ordo.collect.java.tools"
local trials = require "ordo.collect.java.trials"

---Some tests of a suite, as killers of its main classes' mutants.
---@class ordo.collect.Killers
---@field suite ordo.collect.Suite
---@field label string Tells them from other selections of the same suite.
---@field entries ordo.collect.Entry[]

---@class ordo.collect.Kill
---@field tests string[] Those that fail on the mutant.
---@field aborted string? Set when it hung or ended the JVM; `tests` is then empty, as in PIT.

---@class ordo.collect.PassingTest
---@field entry ordo.collect.Entry
---@field seconds number
---@field setup number Seconds that its class took before its first test.
---@field reached string Numbers of mutants.
---@field position integer?

local mutants = {}

-- A mutant hangs when a test takes this much longer than the slowest of its class did without it.
local LIMIT_FACTOR, LIMIT_SECONDS = 2, 0.25

---@param job ordo.collect.Job
---@param main ordo.collect.Build
---@param folder string
---@param action "list"|"write"
---@param ... string
local function run_pit(job, main, folder, action, ...)
  local class_path = { main.classes, table.unpack(main.libraries) }
  -- A mutant's stack frames can name classes of JDK 8 that PIT's own JDK has lost, such as Pack200.
  local platform = ("%s/jre/lib/rt.jar"):format(jdk.home(job.test_jdk))
  class_path[#class_path + 1] = action == "write" and files.is_file(platform) and platform or nil
  tools.run(job, "mutation", { "ordo.Mutants", table.concat(class_path, ":"), folder, action, ... })
end

---@param job ordo.collect.Job
---@param main ordo.collect.Build
---@return string[] names Of all mutants. A mutant's number is its place here.
---@return string folder
function mutants.list(job, main)
  local inputs = main.identity .. " " .. tools.VERSIONS.pit
  return job.workspace:step(main.place .. "/mutants", inputs, function(folder)
    run_pit(job, main, folder, "list")
    local listed = {}
    for line in io.lines(folder .. "/names") do listed[#listed + 1] = line end
    return listed
  end)
end

---@param all string[]
---@return string[] flags
local function runner_flags(all)
  -- Each mutant loads the subject anew, which would otherwise keep forcing full collections.
  return {
    "-Dordo.mutants=" .. #all, "-XX:MetaspaceSize=192m",
    "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote",
  }
end

---Runs the tests without a mutant, noting which mutated instructions each arrives at.
---@param job ordo.collect.Job
---@param killers ordo.collect.Killers
---@return ordo.collect.PassingTest[]
local function baseline(job, killers)
  local all, folder = mutants.list(job, killers.suite.main)
  local inputs = table.concat(suites.names(killers.entries), " ")
  return (steps.of_suite(job, killers.suite, "reach-of-" .. killers.label, inputs, function()
    local list, passing = {}, {}
    for position, batch in ipairs(trials.by_owner(killers.entries)) do
      list[position] = { mode = "run", entries = batch, overlay = folder .. "/marked" }
    end
    for position, outcome in ipairs(trials.run(job, killers.suite, list, runner_flags(all))) do
      for _, entry in ipairs(list[position].entries) do
        local result = outcome.results[entry.name]
        passing[#passing + 1] = result.verdict == "pass" and {
          entry = entry, seconds = result.seconds, setup = outcome.setup_seconds,
          reached = result.probes,
        } or nil
      end
    end
    return passing
  end))
end

---For each mutant, the tests that pass without it and arrive at it, quickest first.
---@param job ordo.collect.Job
---@param killers ordo.collect.Killers
---@return table<integer, ordo.collect.Entry[]>
function mutants.reaching(job, killers)
  local passing, slowest, reaching = baseline(job, killers), {}, {}
  for position, test in ipairs(passing) do
    test.position = position
    slowest[test.entry.owner] = math.max(slowest[test.entry.owner] or 0, test.seconds, test.setup)
  end
  table.sort(passing, function(left, right)
    if left.seconds ~= right.seconds then return left.seconds < right.seconds end
    return left.position < right.position
  end)
  for _, test in ipairs(passing) do
    test.entry.limit = LIMIT_SECONDS + LIMIT_FACTOR * slowest[test.entry.owner]
    for digits in test.reached:gmatch "%d+" do
      local number = tonumber(digits) --[[@as integer]]
      local entries = reaching[number] or {}
      entries[#entries + 1] = entries[#entries] ~= test.entry and test.entry or nil
      reaching[number] = entries
    end
  end
  return reaching
end

---Puts first the tests of the classes named after the mutated one, as the likeliest to kill it.
---@param entries ordo.collect.Entry[]
---@param mutant string
---@return ordo.collect.Entry[]
local function likeliest_first(entries, mutant)
  local class = names.simple_class(names.outer_class(mutant:match "^[^#]*"))
  local near = suites.select(entries, function(name) return name:find(class, 1, true) end)
  local far = suites.select(entries, function(name) return not name:find(class, 1, true) end)
  return table.move(far, 1, #far, #near + 1, near)
end

---@param outcome ordo.collect.Outcome
---@return ordo.collect.Kill
local function kill_of(outcome)
  if outcome.aborted then return { tests = {}, aborted = outcome.aborted } end
  local tests = {}
  for name, result in pairs(outcome.results) do
    tests[#tests + 1] = result.verdict ~= "pass" and result.verdict ~= "skip" and name or nil
  end
  table.sort(tests)
  return { tests = tests }
end

---@param job ordo.collect.Job
---@param killers ordo.collect.Killers
---@param numbers integer[]
---@param mode "kill"|"first" Whether to find every test that kills a mutant, or just one.
---@return ordo.collect.Kill[] kills One for each number.
function mutants.try(job, killers, numbers, mode)
  if #numbers == 0 then return {} end
  local main = killers.suite.main
  local all, folder = mutants.list(job, main)
  local reaching, reached, list = mutants.reaching(job, killers), {}, {}
  local scratch <close> = job.workspace:scratch()
  for position, number in ipairs(numbers) do
    reached[#reached + 1] = reaching[number] and number .. "\n"
    list[position] = {
      mode = mode,
      entries = likeliest_first(reaching[number] or {}, all[number]),
      overlay = scratch.path .. "/" .. number,
    }
  end
  if #reached > 0 then
    files.write(scratch.path .. "/numbers", table.concat(reached))
    run_pit(job, main, folder, "write", scratch.path .. "/numbers", scratch.path)
  end
  local kills = {}
  for position, outcome in ipairs(trials.run(job, killers.suite, list, runner_flags(all))) do
    kills[position] = kill_of(outcome)
  end
  return kills
end

return mutants
