---`ordo run`: runs a test command with its likeliest failures first.
local fail = require "ordo.util".fail
local foreground = require "ordo.core.foreground"
local lists = require "ordo.util".lists
local runners = require "ordo.runners"

local SECONDS_IN = { [""] = 1, ms = 0.001, s = 1, m = 60, min = 60, h = 3600 }
local MOST_SHARDS = 1000

local EPILOG = [[
pytest, mvn, ctest and go test need nothing more. Any other command takes the
order through a placeholder, and gives back JUnit XML:
  {order}  a file with a test on each line
  {tests}  the tests, as arguments (needs --list)
  {junit}  the path to write the report to (or give --junit)

Examples:
  ordo run -- pytest -x
  ordo run --shard 2/4 -- mvn test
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

---@param parser any
local function declare(parser)
  parser:argument("command", "The test command, after --."):args "+"
  parser:option("--budget", "Run only the tests that fit this time, such as 60s."):argname "TIME"
    :convert(duration)
  parser:option("--shard", "Run one of N parts of equal duration."):argname "K/N":convert(shard)
  parser:flag("--dry-run", "Print the order with reasons, and run no test.")
  parser:flag("--verify", "After a failure, run again in the runner's own order, exit as that "
    .. "run does, and remember the tests that need it.")
  parser:mutex(parser:flag("--coverage", "Record coverage even if it is fresh."),
    parser:flag("--no-coverage", "Record none even if it is missing or stale."))
  parser:flag("--mix", "Let pytest's tests leave their files and classes.")
  parser:option("--runner", "The runner inside a wrapper such as make."):argname "NAME"
    :choices(runners.NAMES)
  parser:option("--list", "For placeholders: a file that names all the tests."):argname "FILE"
  parser:option("--junit", "For placeholders: where the command leaves JUnit XML."):argname "PATH"
  parser:epilog(EPILOG)
end

---The options that a repeat of the run would need.
---@param args table
---@return string[]?
local function typed(args)
  local words = {}
  for _, name in ipairs { "runner", "list", "junit" } do
    words[#words + 1] = args[name] and ("--%s=%s"):format(name, args[name])
  end
  words[#words + 1] = args.shard and ("--shard=%d/%d"):format(args.shard.number, args.shard.of)
  words[#words + 1] = args.mix and "--mix"
  return words[1] and words
end

---@param plans ordo.Plan[]
local function print_plans(plans)
  local lines = { "seconds  test, and why" }
  for _, plan in ipairs(plans) do
    local reasons = plan.explain and plan.explain() or {}
    local unlikely = plan.question.unlikely or {}
    for _, test in ipairs(lists.filter(plan.order, function(each) return not unlikely[each] end)) do
      lines[#lines + 1] = ("%7s  %s  (%s)"):format(
        plan.explain and ("%.3f"):format(plan.seconds[test]) or "", plan.question.tests[test],
        reasons[test] or "nothing is recorded yet")
    end
  end
  print(table.concat(lines, "\n"))
end

---@param args table
---@return integer?
local function run(args)
  if args.command[1] == "" then
    fail "the command is empty"
  end
  ---@type ordo.RunOptions
  local options = {
    runner = args.runner, budget = args.budget, shard = args.shard, mix = args.mix,
    verify = args.verify, list = args.list, junit = args.junit, typed = typed(args),
    coverage = args.coverage,
  }
  if args.no_coverage then
    options.coverage = false
  end
  if args.dry_run then
    return print_plans(runners.preview(lists.copy(args.command), options))
  end
  local ending = runners.run(lists.copy(args.command), options)
  if ending.signal then
    foreground.die(ending.signal)
  end
  return ending.code
end

---@type ordo.Command
return { declare = declare, run = run }
