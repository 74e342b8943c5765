---`ordo run`: runs a test command with its likeliest failures first.
local fail = require "ordo.util".fail
local foreground = require "ordo.core.foreground"
local lists = require "ordo.util".lists
local runners = require "ordo.runners"
local technique = require "ordo.order".technique
local wanted = require "ordo.read".wanted

local SECONDS_IN = { [""] = 1, ms = 0.001, s = 1, m = 60, min = 60, h = 3600 }
local MOST_SHARDS = 1000

local EPILOG = [[
pytest, tox, mvn, ctest and go test need nothing more. Any other command takes
the order through a placeholder, and gives back JUnit XML:
  {order}  a file with a test on each line
  {tests}  the tests, as arguments (needs --list)
  {junit}  the path to write the report to (or give --junit)

Examples:
  ordo run -- pytest -x
  ordo run --shard 2/4 -- mvn test
  ordo run --technique additional -- pytest
  ordo run --list tests.txt -- ./check --xml={junit} {tests}]]

---@param word string
---@return number?
---@return string?
local function duration(word)
  local number, unit = word:lower():match "^([%d.]+) ?(%a*)$"
  if tonumber(number) and SECONDS_IN[unit] and tonumber(number) > 0 then
    return tonumber(number) * SECONDS_IN[unit]
  end
  return nil, ("--budget takes a time such as 90s, 5m or 1h, found '%s'"):format(word)
end

---@param word string
---@return table?
---@return string?
local function shard(word)
  local number, of = word:match "^(%d+)/(%d+)$"
  number, of = tonumber(number), tonumber(of)
  if number and number >= 1 and number <= of and of <= MOST_SHARDS then
    return { number = number, of = of }
  end
  return nil, ("--shard takes K/N with 1 <= K <= N <= %d, found '%s'"):format(MOST_SHARDS, word)
end

---@param word string
---@return number?
---@return string?
local function confidence(word)
  local number = tonumber(word)
  if number and number > 0 and number <= 1 then
    return number
  end
  return nil, ("--confidence takes a share such as 0.95, found '%s'"):format(word)
end

---@param parser any
local function declare(parser)
  parser:argument("command", "The test command, after --."):args "+"
  parser:flag("--affected", "Run only the tests that what has changed can affect.")
  parser:option("--confidence", "Run only the tests that hold this share of the chance of a "
    .. "failure, such as 0.95. It may miss one."):argname "SHARE":convert(confidence)
  parser:option("--base", "Take the change from where this branch was left, and not from the last "
    .. "run."):argname "REF"
  parser:option("--budget", "Run only the tests that fit this time, such as 60s."):argname "TIME"
    :convert(duration)
  parser:option("--shard", "Run one of N parts of equal duration."):argname "K/N":convert(shard)
  parser:flag("--dry-run", "Print the order with reasons, and run no test.")
  parser:mutex(
    parser:option("--technique", "soonest by default. Another built-in technique, a Lua file that "
      .. "returns one, or a program."):argname "NAME|FILE",
    parser:option("--order", "The order to follow, with a test on each line."):argname "FILE")
  parser:flag("--verify", "Always confirm the verdict with a full second run in the runner's own "
    .. "order.")
  parser:mutex(parser:flag("--coverage", "Record coverage even if it is fresh."),
    parser:flag("--no-coverage", "Record none even if it is missing or stale."))
  parser:flag("--mix", "Let pytest's tests leave their files and classes.")
  parser:option("--runner", "The runner inside a wrapper such as make."):argname "NAME"
    :choices(runners.NAMES)
  parser:option("--list", "For placeholders: a file that names all the tests."):argname "FILE"
  parser:option("--junit", "For placeholders: where the command leaves JUnit XML."):argname "PATH"
  parser:epilog(EPILOG)
end

---@param plans ordo.Plan[]
---@param unlisted string[]
---@param why_left_out string
local function print_plans(plans, unlisted, why_left_out)
  local lines = { "seconds  test, and why" }
  for _, plan in ipairs(plans) do
    local reasons = plan.explain and plan.explain() or {}
    local listing, is_timed = plan.listing, #plan.past > 0
    local usual = listing.keeps_order and "the runner's order" or "nothing is recorded yet"
    for _, test in ipairs(plan.order) do
      if not (listing.unlikely and listing.unlikely[test]) then
        lines[#lines + 1] = ("%7s  %s  (%s)"):format(
          is_timed and ("%.3f"):format(plan.seconds[test]) or "", listing.tests[test],
          plan.selected_for and plan.selected_for[test] or reasons[test] or usual)
      end
    end
    for _, test in ipairs(plan.shard) do
      if plan.selected_for and not plan.selected_for[test] then
        unlisted[#unlisted + 1] = listing.tests[test]
      end
    end
  end
  for _, test in ipairs(unlisted) do
    lines[#lines + 1] = ("%7s  %s  (left out: %s)"):format("-", test, why_left_out)
  end
  print(table.concat(lines, "\n"))
end

---@param typed string
---@return ordo.Technique
local function usable_technique(typed)
  local found = technique.new(typed)
  return not found.bound and found
    or fail("the technique '%s' needs to know which tests will fail; choose another", found.name)
end

---@param args table
---@return ordo.RunOptions
local function options_of(args)
  local options = {
    runner = args.runner, budget = args.budget, shard = args.shard, mix = args.mix,
    verify = args.verify, list = args.list, junit = args.junit, coverage = args.coverage,
    affected = args.affected, confidence = args.confidence,
    base = args.base and runners.branch_point(runners.store.root(), args.base),
    technique = args.technique and usable_technique(args.technique),
    order = args.order and { path = args.order, tests = wanted.order(args.order).value },
  }
  if args.no_coverage and args.affected then
    fail "--affected has to trace the tests, so it cannot go with --no-coverage"
  elseif args.no_coverage then
    options.coverage = false
  end
  return options
end

---@param args table
---@return ordo.Ending?
local function run_or_preview(args)
  local words, options = lists.copy(args.command), options_of(args)
  if args.dry_run then
    local plans, unlisted = runners.preview(words, options)
    return print_plans(plans, unlisted,
      args.confidence and "it is unlikely to fail" or "nothing that it depends on has changed")
  end
  return runners.run(words, options)
end

---@param args table
---@return integer?
local function run(args)
  if args.command[1] == "" then
    fail "the command is empty"
  end
  foreground.watch_signals()
  local succeeded, ending = pcall(run_or_preview, args)
  -- A signal that the command did not live to get, or that only Ordo's own work got, ends Ordo.
  local was_handled = succeeded and ending and ending.interrupted
  local signal = not was_handled and foreground.signal() or succeeded and ending and ending.signal
  if signal then
    foreground.die(signal)
  elseif not succeeded then
    error(ending, 0)
  end
  return ending and ending.code
end

---@type ordo.Command
return { declare = declare, run = run }
