---`ordo run`: orders a test command, runs it and records it. Whatever goes wrong in Ordo, the
---command runs, and its ending is passed on.
local count = require "ordo.runners.plan".count
local escape = require "ordo.util".escape
local fail = require "ordo.util".fail
local lists = require "ordo.util".lists
local record = require "ordo.runners.record"
local runners = require "ordo.runners.tools"
local say = require "ordo.util".say
local session = require "ordo.runners.session"
local store = require "ordo.runners.store"
local text = require "ordo.util".text

local run = {}

local SHOWN_FAILURES = 3

---@param words string[]
---@return string
local function shell_line(words)
  return table.concat(lists.map(words, function(word)
    return word:find "^[%w_./:,@+-]+=[%w_./:,=@+-]*$" and word or escape.shell(word)
  end), " ")
end

---@param tests string[]
---@return string
local function some_of(tests)
  local shown = table.move(tests, 1, math.min(#tests, SHOWN_FAILURES), 1, {})
  shown[#shown + 1] = #tests > #shown and text.grouped(#tests - #shown) .. " more" or nil
  return text.list(shown, "and")
end

local function check_store()
  local moved =
    store.set_aside_if_damaged(("%s/%s/%s"):format(store.root(), store.FOLDER, store.FILE))
  if moved then
    say.warning("the store is damaged, and is now %s; the next run starts afresh", moved)
  end
end

---@param words string[]
---@param options ordo.RunOptions
---@return ordo.Runner?
local function choose_runner(words, options)
  for _, runner in ipairs(runners) do
    if options.runner == runner.name
      or not options.runner and runner.recognises(words, options) then
      return runner
    end
  end
end

---@param current ordo.Session
---@return { asked: integer, planned: integer, over_budget: integer, reordered: boolean }
local function totals(current)
  local sums = { asked = 0, planned = 0, over_budget = 0, reordered = false }
  for _, plan in ipairs(current.plans) do
    sums.asked = sums.asked + count(plan.question)
    sums.planned = sums.planned + count(plan.question, plan.order)
    sums.over_budget = sums.over_budget + plan.over_budget
    sums.reordered = sums.reordered or plan.reordered
  end
  return sums
end

---@param current ordo.Session
---@param ran integer
local function tell_what_was_left_out(current, ran)
  local options, sums = current.options, totals(current)
  local in_shard = sums.planned + sums.over_budget
  if options.shard then
    say.note("shard %d/%d has %s of %s", options.shard.number, options.shard.of,
      text.grouped(in_shard), text.count(sums.asked, "test"))
  end
  if options.budget then
    local left_out = math.max(in_shard - ran, sums.over_budget)
    say.note("%s of %s did not run within the budget of %g s", text.grouped(left_out),
      text.count(in_shard, "test"), options.budget)
  end
end

---@param current ordo.Session
---@param ending ordo.Ending
---@return ordo.RunResults
local function finish(current, ending)
  for _, warning in ipairs(select(2, lists.groups(current:read_all "warnings", tostring))) do
    say.warning("%s", warning)
  end
  local results = record.tidy(current.runner.results(current, ending), current.plans)
  if results.tests[1] then
    local coverage = current.runner.coverage and current.runner.coverage(current) or {}
    record.save(current, results, coverage)
    if coverage[1] and record.failures(results)[1] then
      say.note "this run recorded coverage, which slows tests; --no-coverage rules that out"
    end
    if not current:evidence().runs[1] then
      say.note("recorded %s%s in %s; the next run is ordered", text.count(#results.tests, "test"),
        coverage[1] and " with coverage" or "", store.FOLDER)
    end
  elseif ending.code == 0 and not current.plans[1] then
    say.warning("%s reported no tests, so nothing was ordered or recorded", current.runner.name)
  end
  if current.plans[1] and not current.only then
    tell_what_was_left_out(current, #results.tests)
  end
  return results
end

---@param current ordo.Session
---@return ordo.Ending
---@return ordo.RunResults?
local function run_session(current)
  local runner = current.runner
  local launch = current:guard("the command runs as given", runner.launch, current)
  if not launch then
    return session.attend { words = runner.as_given and runner.as_given(current) or current.words }
  end
  local sums = totals(current)
  -- A runner that is given no tests would run them all.
  local ending = sums.asked > 0 and sums.planned == 0 and { code = 0, interrupted = false }
    or current:run(launch)
  sums = totals(current)
  if ending.code == runner.no_tests_code and sums.asked > 0 and sums.planned == 0 then
    ending.code = 0
  end
  return ending, current:guard("this run is not recorded", finish, current, ending)
end

---The failures of tests that passed when they last ran.
---@param current ordo.Session
---@param failures string[]
---@return string[]
local function new_failures(current, failures)
  local last = current:evidence().history:select(failures):average("failed", 1)
  local position = lists.positions(failures)
  return lists.filter(failures, function(test) return last[position[test]] == 0 end)
end

---The tests that have just failed in Ordo's order, or did so in the run before on the same code.
---@param current ordo.Session
---@param results ordo.RunResults
---@return string[]
local function suspects(current, results)
  local known = current:evidence()
  local found = lists.set(totals(current).reordered and record.failures(results) or {})
  local last = known.runs[#known.runs]
  if last and last.reordered == 1 and last.snapshot == known.now.id then
    for _, test in ipairs(known.history:failures(#known.runs)) do
      found[test] = true
    end
  end
  return lists.sorted_keys(found)
end

---Runs the same tests in the runner's own order, and pins the suspects that then pass.
---@param first ordo.Session
---@param failed string[]
---@return ordo.Ending
local function verify(first, failed)
  say.note("running the tests again in %s's own order, to check %s", first.runner.name,
    some_of(failed))
  local options = setmetatable({ coverage = false }, { __index = first.options })
  local second <close> = session.open(first.runner, first.words, options)
  second.only = {}
  for _, plan in ipairs(first.plans) do
    local planned = lists.set(plan.order)
    for test, name in ipairs(plan.question.tests) do
      second.only[name] = planned[test] == true
    end
  end
  local ending, results = run_session(second)
  local row_of = lists.positions(results and results.tests or {})
  local cleared = lists.filter(failed, function(test)
    return row_of[test] and results and results.verdicts[row_of[test]] ~= "fail"
  end)
  if cleared[1] then
    second:guard("it is not remembered", second.store.change, second.store, function()
      for _, test in ipairs(cleared) do
        second.suite:pin(test)
      end
    end)
    say.note("%s failed only in Ordo's order, and will keep %s place from now on", some_of(cleared),
      #cleared == 1 and "its" or "their")
  elseif results then
    say.note "the order is not to blame"
  end
  return ending
end

---@param current ordo.Session
---@param results ordo.RunResults
---@return ordo.Ending? ending Of a second run, if there was one.
local function follow_up(current, results)
  if current.options.verify then
    local failed = suspects(current, results)
    return failed[1] and verify(current, failed)
  end
  local failed = totals(current).reordered and new_failures(current, record.failures(results)) or {}
  if failed[1] then
    say.note("%s passed before. To rule out the order, run in the original one:\n%s"
      .. "  ordo run --verify%s -- %s    (does so after a failure, and remembers)", some_of(failed),
      current.runner.as_given and "" or "  " .. shell_line(current.words) .. "\n",
      current.options.typed and " " .. shell_line(current.options.typed) or "",
      shell_line(current.words))
  end
end

---Runs a test command with its likeliest failures first.
---@param words string[]
---@param options ordo.RunOptions
---@return ordo.Ending
function run.command(words, options)
  local runner = choose_runner(words, options)
  if not runner then
    say.warning("cannot order '%s', so it runs as given; see `ordo run --help`", words[1])
    return session.attend { words = words }
  elseif runner.check then
    runner.check(words, options)
  end
  local opened, current = pcall(session.open, runner, words, options)
  if not opened then
    say.warning("%s; the command runs as given", tostring(current))
    check_store()
    local stand_in <close> = runner.as_given and session.stand_in(words, options) or nil
    return session.attend { words = stand_in and runner.as_given(stand_in) or words }
  end

  local _ <close> = current
  local ending, results = run_session(current)
  if results and not ending.interrupted then
    ending = current:guard("the failures are not checked", follow_up, current, results) or ending
  end
  if current.failed then
    check_store()
  end
  return ending
end

---The plans that a run would follow. No test runs.
---@param words string[]
---@param options ordo.RunOptions
---@return ordo.Plan[]
function run.preview(words, options)
  local runner = choose_runner(words, options)
    or fail("cannot order '%s'; see `ordo run --help`", words[1])
  if runner.check then
    runner.check(words, options)
  end
  local current <close> = session.open(runner, words, options);
  (runner.preview or runner.launch)(current)
  if current.failed or not current.plans[1] then
    fail("there is no order to show: %s listed no tests", runner.name)
  end
  tell_what_was_left_out(current, totals(current).planned)
  return current.plans
end

return run
