---`ordo run`: orders a test command, runs it, settles its verdict and records it. Trouble in Ordo
---never keeps the command from running, unless a shard or a budget could then not be kept to.
local attend = require "ordo.runners.attend"
local confirm = require "ordo.runners.confirm"
local fail = require "ordo.util".fail
local foreground = require "ordo.core.foreground"
local lfs = require "lfs"
local lists = require "ordo.util".lists
local omissions = require "ordo.runners.omissions"
local record = require "ordo.runners.record"
local runners = require "ordo.runners.tools"
local say = require "ordo.util".say
local session = require "ordo.runners.session"
local snapshot = require "ordo.runners.snapshot"
local store = require "ordo.runners.store"
local text = require "ordo.util".text

local run = {}

---@param words string[]
---@param options ordo.RunOptions
---@return ordo.Runner?
local function choose_runner(words, options)
  for _, runner in ipairs(runners) do
    if options.runner == runner.name
      or not options.runner and runner.recognises(words, options) then
      if options.affected and not (runner.dependencies or runner.selects_by_itself) then
        fail("--affected needs to see what each test depends on, which Ordo cannot under '%s'; "
          .. "use --confidence, or leave it out", words[1])
      elseif runner.check then
        runner.check(words, options)
      end
      return runner
    end
  end
end

---@param root string
local function set_aside_if_damaged(root)
  local succeeded, moved = pcall(store.set_aside_if_damaged, store.path_in(root))
  if succeeded and moved then
    say.warning("the store is damaged, and is now %s; the next run starts afresh", moved)
  end
end

---A store that cannot be written to still gives an order, and with none at all the command runs.
---@param root string
---@param options ordo.RunOptions
---@return ordo.Store
---@return boolean is_stored
local function open_store(root, options)
  local is_open, opened = pcall(store.open_in, root)
  if is_open then
    return opened, true
  elseif foreground.signal() then
    error(opened, 0)
  end
  local is_readable, readable = pcall(store.open, store.path_in(root), root)
  -- Other shards may have been able to read it, and then divide the tests in another way.
  local shard_is_in_doubt = options.shard and not is_readable
    and (lfs.attributes(store.path_in(root), "size") or 0) > 0
  if not shard_is_in_doubt then
    say.warning("%s; this run is not recorded", tostring(opened))
  end
  set_aside_if_damaged(root)
  if shard_is_in_doubt then
    fail("%s; without its store the shard cannot be worked out", tostring(opened))
  end
  return is_readable and readable or store.in_memory(), false
end

---@param runner ordo.Runner
---@param words string[]
---@param options ordo.RunOptions
---@param opened ordo.Store
---@return ordo.RunSetting
local function setting_of(runner, words, options, opened)
  return {
    runner = runner, words = words, options = options, root = store.root(), store = opened,
    suite = opened:suite(runner.suite and runner.suite(words, options) or runner.name),
    is_stored = true,
  }
end

---Working outside git is a choice, so it is mentioned only on the first run.
---@param current ordo.Session
local function tell_if_change_is_unknown(current)
  local known = current:known()
  local problem = known.now.problem
  if problem and (problem ~= snapshot.OUTSIDE_GIT or not known.runs[1]) then
    current:note("Ordo cannot see what changes, since %s", problem)
  end
end

---@param current ordo.Session
---@param settled ordo.Settled
local function save(current, settled)
  tell_if_change_is_unknown(current)
  local is_kept = lists.find(current.plans, function(plan)
    return plan.coverage and plan.keeps_coverage
  end)
  local coverage = is_kept and current.runner.coverage(current) or {}
  record.save(current, settled, coverage)
  if not current:known().runs[1] and settled.results.tests[1] then
    say.note("recorded %s%s in %s; the next run is ordered",
      text.count(#settled.results.tests, "test"), coverage[1] and " with coverage" or "",
      store.FOLDER)
  end
end

---Checks that a run which passed had all its tests, and that it kept to its shard and budget.
---@param current ordo.Session
---@param settled ordo.Settled
local function account_for_tests(current, settled)
  local has_passed = settled.ending.code == 0
  local missing = has_passed and omissions.missing(current, settled.results) or {}
  if current:must_be_obeyed() then
    current.refusal = omissions.breach(current, settled, missing)
  elseif missing[1] and not current.trouble then
    say.warning("%s passed, but did not report %s", current.runner.name, confirm.some_of(missing))
  elseif has_passed and not current.plans[1] and not current:is_empty() and not current.trouble
    and not current.has_warned then
    say.warning("nothing was ordered or recorded, since %s",
      current.runner.silence or current.runner.name .. " listed no tests")
  end
  -- As skipped tests they are not missed again.
  if settled.results.tests[1] then
    settled.results = omissions.as_skipped(missing, settled.results, current.plans)
  end
  if (current.plans[1] or current:is_empty()) and not current.refusal then
    omissions.tell(current, settled.results.over_budget)
  end
end

---Runs a test command with its likeliest failures first.
---@param words string[]
---@param options ordo.RunOptions
---@return ordo.Ending
function run.command(words, options)
  local runner = choose_runner(words, options)
  if not runner then
    if options.shard or options.budget or options.affected or options.confidence then
      fail("cannot leave out tests of '%s'; see `ordo run --help`", words[1])
    end
    say.warning("cannot order '%s', so it runs as given; see `ordo run --help`", words[1])
    return attend { words = words }
  end
  local opened <close>, is_stored = open_store(store.root(), options)
  local current <close> = session.open(setting_of(runner, words, options, opened), "order")
  current.is_stored = is_stored

  local settled = confirm.settle(current, current:execute())
  if not (current.is_left_alone or current.refusal or settled.ending.interrupted) then
    current:attempt("the tests that ran are not checked", account_for_tests, current, settled)
  end
  if is_stored and (settled.results.tests[1] or current.affected and current.plans[1]) then
    current:attempt("this run is not recorded", save, current, settled)
  end
  if current.trouble and not foreground.signal() then
    set_aside_if_damaged(current.root)
  end
  if current.refusal and not foreground.signal() then
    say.note("%s", current.refusal)
    settled.ending.code = math.max(settled.ending.code, 1)
  end
  return settled.ending
end

---The plans that a run would follow. No test runs, and the store is only read.
---@param words string[]
---@param options ordo.RunOptions
---@return ordo.Plan[] plans
---@return string[] unlisted The tests of the files that `--affected` would not look at.
function run.preview(words, options)
  local runner = choose_runner(words, options)
    or fail("cannot order '%s'; see `ordo run --help`", words[1])
  local root = store.root()
  local path = store.find(store.path_in(root))
  local opened <close> = path and store.open(path, root) or store.in_memory()
  local current <close> = session.open(setting_of(runner, words, options, opened), "preview")
  local _, why_not = current:start(runner.preview or runner.launch)
  why_not = why_not or current.refusal
  if not why_not and not current.plans[1] and not current:is_empty() then
    why_not = runner.silence or runner.name .. " listed no tests"
  end
  if why_not then
    fail("there is no order to show: %s", why_not)
  end
  for _, note in ipairs((current:read_all "notes")) do
    current:note("%s", note)
  end
  tell_if_change_is_unknown(current)
  omissions.tell(current, {})
  return current.plans, current.affected and current.affected:unlisted_tests() or {}
end

return run
