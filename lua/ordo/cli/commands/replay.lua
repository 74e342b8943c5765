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
local text = require "ordo.util".text

local COLUMNS = {
  "project", "technique", "build", "id", "failures", "failed", "tests", "apfdc", "apfd", "napfd",
  "first_failure", "seconds_to_failure", "share_to_failure",
}
local PLOT_WINDOW = 20

---@param parser any
local function declare(parser)
  parser:argument("history", "A project's folder, a folder of projects, a folder of JUnit XML, or "
    .. "a table of runs."):args "+"
  parser:option("--technique", "A technique's name, a Lua file or a program; soonest by default. "
    .. "May be repeated."):argname "NAME|FILE":count "*"
  parser:option("--set", "An option of the technique."):argname "NAME=VALUE":count "*"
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
---@return table
local function settings_for(args, technique, all)
  local given = flags.set(args.set, {})
  for name in pairs(given) do
    local takers = lists.filter(all, function(other) return other.options[name] end)
    if takers[1] and not technique.options[name] then
      given[name] = nil
    end
  end
  return given
end

---@param args table
---@param project ordo.Subject
---@param technique ordo.Technique
---@param given table Its options.
---@return table[] rows
local function replayed(args, project, technique, given)
  local builds, tests = {}, {}
  local rows = replay(project, technique, {
    warmup = args.warmup, seed = args.seed, options = given,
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
  local scored = lists.filter(rows, function(row) return row.failures == "all" end)
  local lacking = lists.filter(scored, function(row) return row.lacks end)
  if lacking[1] then
    say.warning("%s: %d of %s ran in input order, since '%s' needs %s", project.project, #lacking,
      text.count(#scored, "build"), technique.name, lacking[1].lacks)
  end
  return rows
end

---@param scores ordo.Results
---@param args table
---@return ordo.Results means Over each project's builds, and then over the projects.
local function summary(scores, args)
  local function mean(part, column)
    local known = part:where(function(row) return row[column] ~= nil end)
    -- Leaving out the builds whose failures a budget misses would flatter the wait.
    return #known > 0 and (#known == #part or not args.budget) and known:mean(column) or nil
  end
  local rows, columns = {}, {
    "technique", "project", "builds", "APFDc", "new builds", "new APFDc", "APFD",
    "first failure (s)", "(share)", args.budget and "NAPFD",
  }
  for key, part in scores:groups { "technique", "project" } do
    local all, new = part:where { failures = "all" }, part:where { failures = "new" }
    rows[#rows + 1] = {
      technique = key.technique, project = key.project, builds = #all, ["new builds"] = #new,
      APFDc = mean(all, "apfdc"), ["new APFDc"] = mean(new, "apfdc"), APFD = mean(all, "apfd"),
      NAPFD = args.budget and mean(all, "napfd"),
      ["first failure (s)"] = mean(all, "seconds_to_failure"),
      ["(share)"] = mean(all, "share_to_failure"),
    }
  end
  for key, part in results.new(rows, columns):groups "technique" do
    local row = { technique = key.technique, project = ("mean of %d"):format(#part) }
    for _, column in ipairs { "APFDc", "new APFDc", "APFD", "(share)", args.budget and "NAPFD" } do
      row[column] = mean(part, column)
    end
    rows[#rows + 1] = #part > 1 and row or nil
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
      local more = replayed(args, project, technique, settings_for(args, technique, techniques))
      table.move(more, 1, #more, #rows + 1, rows)
    end
    project:release()
  end
  if not rows[1] then
    say.warning("no test failed after the first %s (see --warmup), so there is no score",
      text.count(args.warmup, "build"))
    return
  elseif #lists.filter(rows, function(row) return row.lacks end) == #rows then
    fail("the technique '%s' needs %s, which no build has", rows[1].technique, rows[1].lacks)
  end
  local scores = results.new(rows, COLUMNS)
  io.stdout:write(summary(scores, args):text { digits = 3 })
  if args.out then
    scores:save(args.out)
  end
  if args.plot then
    over_time(scores):save(args.plot)
  end
end

---@type ordo.Command
return { declare = declare, run = run }
