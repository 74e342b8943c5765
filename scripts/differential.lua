-- Checks that `ordo run` changes no verdict of a project. It runs a test command plainly and under
-- Ordo over a series of edits, and compares every verdict, the exit status, the coverage total and
-- the work tree. It edits the project in place, and undoes each edit.
package.path = (arg[0]:match "^(.*/)" or "./") .. "?.lua;" .. package.path
local argparse = require "argparse"
local edits = require "differential.edits"
local observe = require "differential.observe"
local ordo = require "ordo"
local shell = require "differential.shell"

local parser = argparse(arg[0], "Compares a test command with the same under `ordo run`.")
parser:argument("project", "A git work tree with no uncommitted change and no store.")
parser:argument("command", "The test command, after --."):args "+"
parser:option("--sources", "Where to seed faults, as git takes paths."):count "+"
parser:option("--tests", "The test files, as git takes paths."):count "*"
parser:option("--reports", "The command's JUnit XML, as a pattern for the shell. It is deleted "
  .. "before each run. Without it, verdicts are read from the output of `go test`.")
parser:option("--coverage", "A command that prints the coverage total after a run.")
parser:option("--ignore", "A file that may differ, such as a cache."):count "*"
parser:option("--build", "A command to run after each edit.")
parser:option("--faults", "How many faults to seed.", "3"):convert(math.tointeger)
parser:option("--seed", "Chooses the edits.", "1"):convert(math.tointeger)
parser:option("--option", "An option for `ordo run`, as in --option=--mix."):count "*"
parser:flag("--stops-early", "The command stops at its first failure, so that of a run that fails "
  .. "only the exit status and the work tree are compared.")
local settings = parser:parse(arg)

-- A run may take this many times as long as the first plain one, and this many seconds more.
local SLOWDOWN, SPARE_SECONDS, FIRST_RUN_SECONDS = 10, 30, 3600

local folder, rng = settings.project, ordo.rng(settings.seed)
local plain_command = shell.line(settings.command)
local ordo_command =
  ("%s run %s -- %s"):format(shell.quoted(shell.ordo()), shell.line(settings.option), plain_command)

if shell.run(folder,
  "git status --porcelain --untracked-files=no; ls -d .ordo 2>/dev/null; true") ~= "" then
  ordo.fail("%s has uncommitted changes or a store; give a fresh clone", folder)
end

local function build()
  return not settings.build or shell.timed(folder, settings.build, FIRST_RUN_SECONDS).code == 0
end

---What differs between two plain runs is not Ordo's doing.
---@return table<string, true> unsteady
---@return differential.Observation plain
local function calibrate()
  assert(build(), "the project does not build")
  local first = observe.run(settings, plain_command, FIRST_RUN_SECONDS)
  if not next(first.verdicts) then
    ordo.fail("the command reported no verdict; check --reports. It ended with:\n%s",
      table.concat(first.lines, "\n"):sub(-2000))
  end
  local second, unsteady = observe.run(settings, plain_command, FIRST_RUN_SECONDS), {}
  for _, difference in ipairs(observe.differences(first, second)) do
    print("unsteady without Ordo, and not compared: " .. difference.text)
    unsteady[difference.about] = true
  end
  return unsteady, second
end

local unsteady, unedited = calibrate()
local most_seconds = unedited.seconds * SLOWDOWN + SPARE_SECONDS
local steps, differing, confirmed, overturned, failing = 0, 0, 0, 0, {}

---@param seen differential.Observation
---@param start string
---@return integer? line
local function line_starting(seen, start)
  for number, line in ipairs(seen.lines) do
    if line:find(start, 1, true) then
      return number
    end
  end
end

---@param label string
---@param plain differential.Observation
---@return differential.Observation ordered
local function compare(label, plain)
  local ordered = observe.run(settings, ordo_command, 2 * most_seconds)
  local found = ordo.lists.filter(observe.differences(plain, ordered, settings.stops_early),
    function(difference) return not unsteady[difference.about] end)
  local is_confirmed = line_starting(ordered, "ordo: confirming")
  local is_overturned = line_starting(ordered, "ordo: the run above")
  steps, differing = steps + 1, differing + #found
  confirmed, overturned =
    confirmed + (is_confirmed and 1 or 0), overturned + (is_overturned and 1 or 0)
  print(("%-60s exit %d, %5.1f s plain, %5.1f s under Ordo%s"):format(label, plain.code,
    plain.seconds,
    ordered.seconds, is_overturned and ", overturned" or is_confirmed and ", confirmed" or ""))
  for _, difference in ipairs(found) do
    print("  DIFFERS " .. difference.text)
  end
  for _, line in ipairs(ordered.lines) do
    if line:find "^ordo: warning" then
      print("  " .. line)
    end
  end
  io.stdout:flush()
  return ordered
end

---@param edit differential.Edit
---@return boolean is_compared False if the edit does not build, or makes the tests loop.
local function compare_with(edit)
  local _ <close> = edits.apply(folder, edit)
  local plain = build() and observe.run(settings, plain_command, most_seconds)
  if not plain or plain.code == shell.TIMED_OUT then
    return false
  end
  local ordered = compare(edit.label, plain)
  if plain.code ~= unedited.code then
    local shown = ordered.moments[line_starting(ordered, "ordo: confirming")] or ordered.seconds
    failing[#failing + 1] = { plain = plain.seconds, shown = shown, exit = ordered.seconds }
  end
  return true
end

---A plain run's verdicts are known from before, but what it leaves in the work tree is not.
---@param label string
local function compare_unedited(label)
  assert(build(), "the project does not build")
  local paths =
    shell.lines(folder, "find . -name .git -prune -o -path ./.ordo -prune -o -type f -print")
  for _, path in ipairs(paths) do
    unedited.paths[path] = true
  end
  compare(label, unedited)
end

compare_unedited "first run"
compare_unedited "no change"
local next_fault =
  edits.faults(folder, shell.lines(folder, "git ls-files " .. shell.line(settings.sources)), rng)
local test_files = settings.tests[1]
  and rng:shuffled(shell.lines(folder, "git ls-files " .. shell.line(settings.tests))) or {}
local seeded = 0
for fault in next_fault do
  if seeded == settings.faults then
    break
  elseif compare_with(fault) then
    seeded = seeded + 1
    if test_files[seeded] then
      -- This step also undoes the fault.
      compare_with(edits.harmless(folder, test_files[seeded]))
    else
      compare_unedited "fault undone"
    end
  end
end
build()
shell.run(folder, "rm -r .ordo")

print(("%d tests, %d steps, %d confirmed, %d overturned, %d differences"):format(
  #ordo.lists.sorted_keys(unedited.verdicts), steps, confirmed, overturned, differing))
if failing[1] then
  local function median(field)
    return ordo.stats.median(ordo.lists.map(failing, function(step) return step[field] end))
  end
  print(("median of %d failing steps: the plain command exits after %.2f s; under Ordo "
    .. "its run ends after %.2f s, and Ordo exits after %.2f s"):format(#failing, median "plain",
      median "shown",
      median "exit"))
end
os.exit(differing == 0)
