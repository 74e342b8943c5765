---`ordo status`: what `ordo run` has recorded.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local lfs = require "lfs"
local lists = require "ordo.util".lists
local runners = require "ordo.runners"
local stats = require "ordo.stats".public
local text = require "ordo.util".text

local store = runners.store

---@param parser any
local function declare(parser)
  parser:option("--top", "How many tests to list under each heading.", "5"):argname "N"
    :convert(function(word) return word:find "^%d+$" and math.tointeger(tonumber(word)) or nil end)
  parser:option("--merge", "First add the runs of other stores, such as those of shards.")
    :argname "STORE":args "+"
  parser:flag("--unpin", "First forget which tests depend on the order, or must not be traced.")
end

---@param moment number
---@return string
local function day_and_time(moment)
  return os.date("%Y-%m-%d %H:%M", math.floor(moment)) --[[@as string]]
end

---@param heading string
---@param lines string[]
---@param top integer
local function print_list(heading, lines, top)
  if lines[1] and top > 0 then
    print(("\n%s\n  %s"):format(heading, table.concat(lines, "\n  ", 1, math.min(#lines, top))))
  end
end

---@param label string
---@param runs ordo.StoredRun[]
---@return string?
local function first_failures(label, runs)
  local function median(field)
    return stats.median(lists.map(runs, function(run) return run[field] end))
  end
  return runs[1] and ("%.2f s against %.2f s, in %s %s"):format(median "first_failure",
    median "first_failure_unordered", text.count(#runs, "run"), label)
end

---@param name string
---@param status ordo.SuiteStatus
---@param top integer
local function print_suite(name, status, top)
  local runs = status.runs
  print(("\n%s: %s, %s from %s to %s"):format(name, text.count(status.tests, "test"),
    text.count(#runs, "run"), day_and_time(runs[1].started), day_and_time(runs[#runs].started)))
  print(status.measured_at and ("Coverage of %s, last recorded %s"):format(
    text.count(status.measured, "test"), day_and_time(status.measured_at)) or "No coverage")

  local timings = { first_failures("to the end", status.complete) }
  timings[#timings + 1] = first_failures("that stopped early, where a test that did not run "
    .. "may have failed sooner", status.stopped)
  print_list("Median time in tests to the first failure, against the runner's own order:",
    timings[1] and timings or { "no ordered run has failed yet" }, 2)
  print_list(("Failing (%d):"):format(#status.failing), status.failing, top)
  print_list("Slowest:", lists.map(status.slowest, function(row)
    return ("%8.3f s  %s"):format(row.seconds, row.test)
  end), top)
  print_list(("Flaky, by verdicts that changed while the code did not (%d):"):format(#status.flaky),
    lists.map(status.flaky, function(row) return ("%3d  %s"):format(row.times, row.test) end), top)
  print_list(("Kept in place, since they depend on the order (%d):"):format(#status.pins),
    status.pins, top)
  print_list(("Not traced, since that may change their verdicts (%d):"):format(#status.untraced),
    status.untraced, top)
end

---@param opened ordo.Store
---@param paths string[]
local function merge(opened, paths)
  opened:change(function()
    for _, path in ipairs(paths) do
      local file = store.find(path) or store.find(path .. "/" .. store.FOLDER)
        or fail("%s: expected a store: a folder with %s, or that file", path, store.FILE)
      if files.absolute(file) ~= files.absolute(opened.path) then
        local other <close> = store.open(file, store.root())
        other:read(function() opened:merge(other) end)
      end
    end
    opened:trim(true)
  end)
end

---A store is opened for writing where it can be, which also migrates an old one.
---@param root string
---@param must_write? any
---@return ordo.Store
local function open_store(root, must_write)
  local is_open, opened = pcall(store.open_in, root)
  if not is_open and must_write then
    error(opened, 0)
  end
  return is_open and opened or store.open(store.path_in(root), root)
end

---@param args table
local function run(args)
  local root = store.root()
  local path = store.find(root .. "/" .. store.FOLDER)
  if not path and not args.merge then
    return print "Nothing is recorded yet. Put `ordo run --` before your test command."
  end
  local opened <close> = open_store(root, args.merge or args.unpin)
  if args.merge then
    merge(opened, args.merge)
  end
  print(("%s, %.1f MB"):format(opened.path, lfs.attributes(opened.path, "size") / 1e6))
  for _, name in ipairs(opened:suites()) do
    if args.unpin then
      opened:suite(name):forget_constraints()
    end
    print_suite(name, runners.status(opened:suite(name)), args.top)
  end
end

---@type ordo.Command
return { declare = declare, run = run }
