---`ordo replay`: scores techniques on a project's history of builds.
local corpus = require "ordo.subject".corpus
local csv = require "ordo.util".csv
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local flags = require "ordo.cli.technique_flags"
local lists = require "ordo.util".lists
local outputs = require "ordo.util".outputs
local plot = require "ordo.plot".public
local replay = require "ordo.score".replay
local results = require "ordo.results".table
local say = require "ordo.util".say
local selector_of = require "ordo.order".selector
local text = require "ordo.util".text

local COLUMNS = {
  "project", "technique", "build", "id", "failures", "failed", "tests", "apfdc", "apfd", "napfd",
  "first_failure", "seconds_to_failure", "share_to_failure",
}
local SELECTION_COLUMNS = { "selected", "time_saved", "missed" }
-- Only shares can be averaged over projects of different sizes.
local IS_SHARE = lists.set {
  "APFDc", "new APFDc", "APFD", "(share)", "NAPFD", "tests saved", "time saved", "caught",
  "new caught",
}
local PLOT_WINDOW = 20

---@param parser any
local function declare(parser)
  parser:argument("history", "A project's folder, a folder of projects, a folder of JUnit XML, or "
    .. "a table of runs."):args "+"
  parser:option("--technique", "A technique's name, a Lua file or a program; soonest by default. "
    .. "May be repeated."):argname "NAME|FILE":count "*"
  parser:option("--select", "A selector's name or Lua file. It leaves tests out of every build, "
    .. "and later builds do not learn their results."):argname "NAME|FILE"
  parser:option("--set", "An option of the technique or the selector."):argname "NAME=VALUE"
    :count "*"
  parser:option("--seed", "For techniques that make random choices.", "1"):argname "N"
    :convert(flags.integer)
  parser:option("--warmup", "How many builds are only history.", "20"):argname "N"
    :convert(flags.integer)
  flags.schedule(parser)
  parser:option("--orders", "Save the order of each build in which a test failed, as CSV.")
    :argname "FILE"
  parser:option("--out", "Save each build's scores: .csv, .md, .tex or .html."):argname "FILE"
  parser:option("--plot", "Draw APFDc over time: .svg, .pdf or .png."):argname "FILE"
  outputs.declare(parser)
  parser:epilog "Example:\n  ordo replay reports/ --technique soonest --technique recently-failed"
end

---A setting goes to the techniques that have it. If none does, all get it, and refuse it.
---@param args table
---@param technique ordo.Technique
---@param all ordo.Technique[]
---@return table? options Nil if there is none.
local function settings_for(args, technique, all)
  local given = flags.set(args.set, {})
  for name in pairs(given) do
    local takers = lists.filter(all, function(other) return other.options[name] end)
    if takers[1] and not technique.options[name] then
      given[name] = nil
    end
  end
  return next(given) and given
end

---@param args table
---@param project ordo.Subject
---@param technique ordo.Technique
---@param selector? ordo.Selector
---@param all ordo.Technique[] The techniques and the selector.
---@return table[] rows
local function replayed(args, project, technique, selector, all)
  local builds, tests = {}, {}
  local rows = replay(project, technique, {
    warmup = args.warmup, seed = args.seed, options = settings_for(args, technique, all),
    select = selector, select_options = selector and settings_for(args, selector, all),
    together = args.together, workers = args.workers, budget = args.budget,
    each = args.orders and function(build, order)
      for _, test in ipairs(order:names()) do
        builds[#builds + 1], tests[#tests + 1] = build, test
      end
    end,
  })
  if args.orders then
    files.write(args.orders, csv.encode({ "build", "test" }, { builds, tests }, #tests))
  end
  for _, row in ipairs(rows --[[@as table[] ]]) do
    row.project, row.technique = project.project, technique.name
  end
  local scored = lists.filter(rows, function(row) return row.failures ~= "new" end)
  local lacking = lists.filter(scored, function(row) return row.lacks end)
  if lacking[1] then
    say.warning("%s: %d of %s ran in input order%s, since '%s' needs %s", project.project,
      #lacking, text.count(#scored, "build"), selector and " or in full" or "",
      lacking[1].lacking, lacking[1].lacks)
  end
  return rows
end

---@param part ordo.Results
---@param column string
---@return number? mean Of the rows that have a value.
local function mean(part, column)
  local known = part:where(function(row) return row[column] ~= nil end)
  return #known > 0 and known:mean(column) or nil
end

---@param builds ordo.Results One project's, under one technique.
---@param args table
---@return table row
local function scores_of_order(builds, args)
  local all, new = builds:where { failures = "all" }, builds:where { failures = "new" }
  -- Leaving out the builds whose failures a budget misses would flatter the wait.
  local has_every_wait = #all:where(function(row) return not row.first_failure end) == 0
  return {
    builds = #all, ["new builds"] = #new, APFDc = mean(all, "apfdc"), APFD = mean(all, "apfd"),
    ["new APFDc"] = mean(new, "apfdc"), NAPFD = args.budget and mean(all, "napfd"),
    ["first failure (s)"] = has_every_wait and mean(all, "seconds_to_failure") or nil,
    ["(share)"] = has_every_wait and mean(all, "share_to_failure") or nil,
  }
end

---A build is caught if any of its failing tests runs.
---@param builds ordo.Results
---@return table row
local function scores_of_selection(builds)
  local measured = builds:with {
    caught = function(row) return row.first_failure and 1 or 0 end,
    tests_saved = function(row) return 1 - row.selected / math.max(row.tests, 1) end,
  }
  local all, new = measured:where { failures = "all" }, measured:where { failures = "new" }
  local every = measured:where(function(row) return row.failures ~= "new" end)
  return {
    ["tests saved"] = mean(every, "tests_saved"), ["time saved"] = mean(every, "time_saved"),
    builds = #all, caught = mean(all, "caught"), APFDc = mean(all, "apfdc"),
    ["new builds"] = #new, ["new caught"] = mean(new, "caught"),
  }
end

---@param scores ordo.Results
---@param args table
---@return ordo.Results means Over each project's builds, and then over the projects.
local function summary(scores, args)
  local columns = args.select and {
    "technique", "project", "tests saved", "time saved", "builds", "caught", "APFDc", "new builds",
    "new caught",
  } or {
    "technique", "project", "builds", "APFDc", "new builds", "new APFDc", "APFD",
    "first failure (s)", "(share)", args.budget and "NAPFD",
  }
  local rows = {}
  for key, builds in scores:groups { "technique", "project" } do
    local row = args.select and scores_of_selection(builds) or scores_of_order(builds, args)
    row.technique, row.project = key.technique, key.project
    table.insert(rows, row)
  end
  for key, projects in results.new(rows, columns):groups "technique" do
    if #projects > 1 then
      local row = { technique = key.technique, project = ("mean of %d"):format(#projects) }
      for _, column in ipairs(lists.filter(columns, function(name) return IS_SHARE[name] end)) do
        row[column] = mean(projects, column)
      end
      table.insert(rows, row)
    end
  end
  return results.new(rows, columns)
end

---@param scores ordo.Results
---@return ordo.Figure
local function over_time(scores)
  local points = {}
  for key, part in scores:groups { "project", "failures", "technique" } do
    local values, builds = part:column "apfdc", part:column "build"
    for i, build in ipairs(builds) do
      local window = table.move(values, math.max(1, i - PLOT_WINDOW + 1), i, 1, {})
      points[#points + 1] = {
        panel = ("%s, %s failures"):format(key.project, key.failures), technique = key.technique,
        build = build, apfdc = lists.sum(window) / #window,
      }
    end
  end
  return plot.lines(results.new(points), {
    x = "build", value = "apfdc", series = "technique", panel = "panel",
    y_label = ("APFDc, mean of the last %d"):format(PLOT_WINDOW),
  })
end

---@param args table
local function run(args)
  local _ <close> = outputs.guard_command(args, { "orders", "out", "plot" })
  local techniques = flags.techniques(args.technique[1] and args.technique or { "soonest" })
  local selector, all = args.select and selector_of(args.select), lists.copy(techniques)
  all[#all + 1] = selector
  local projects, rows = corpus.open(args.history), {}
  if args.orders and #projects * #techniques > 1 then
    fail("--orders takes one project and one technique, found %d and %d", #projects, #techniques)
  end
  for _, project in ipairs(projects) do
    local history = project:history()
    if #history == 0 then
      fail("%s has no history of builds to replay", project.name)
    end
    say.fact(project.project, "%s, %s", text.count(#history, "build"),
      text.count(#project:tests(), "test"))
    for _, technique in ipairs(techniques) do
      local more = replayed(args, project, technique, selector, all)
      lists.extend(rows, more)
    end
    project:release()
  end
  if not rows[1] then
    say.warning("no test failed after the first %s (see --warmup), so there is no score",
      text.count(args.warmup, "build"))
    return
  elseif #lists.filter(rows, function(row) return row.lacks end) == #rows then
    fail("the technique '%s' needs %s, which no build has", rows[1].lacking, rows[1].lacks)
  end
  local columns = lists.copy(COLUMNS)
  if selector then
    lists.extend(columns, SELECTION_COLUMNS)
  end
  local scores = results.new(rows, columns)
  io.stdout:write(summary(scores, args):text { digits = 3 })
  if args.out then
    scores:save(args.out)
  end
  if args.plot then
    over_time(scores:where(function(row) return row.failed > 0 end)):save(args.plot)
  end
end

---@type ordo.Command
return { declare = declare, run = run }
