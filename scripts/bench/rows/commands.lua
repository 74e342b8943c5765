-- How each command's time and memory grow when one dimension of a project grows tenfold.
local inputs = require "bench.inputs"
local measure = require "bench.measure"
local write_program = require "bench.program"
local write_project = require "bench.project"

---@type table<string, bench.Row>
local rows = {}

---@type bench.ProjectSize
local USUAL = { tests = 2000, cases = 1000, units = 10000, files = 200, runs = 20, faults = 1000 }
-- `collect` really runs the tests, and each failing one again in a process of its own.
---@type bench.ProjectSize
local USUAL_PROGRAM = { tests = 200, cases = 100, units = 1000, files = 20, runs = 1, faults = 2 }
local DIMENSIONS = { "tests", "cases", "units", "files", "runs", "faults" }
local ALL = table.concat(DIMENSIONS, " ")

-- In order, since some read what an earlier one wrote. `reads` has the dimensions that matter.
-- `new` and `jupyter` read no input.
local COMMANDS = {
  { name = "inspect", reads = "tests cases units files", "inspect coverage.json" },
  { name = "prioritize", reads = "tests cases units files runs",
    "prioritize --coverage coverage.json --reports reports --diff change.diff --suite tests.txt" },
  { name = "evaluate", reads = "tests cases files runs faults",
    "evaluate tests.txt --faults faults.csv --reports reports" },
  { name = "import", reads = ALL,
    "import --out corpus --project p --coverage coverage.json --reports reports "
      .. "--faults faults.csv --metrics metrics.csv --diff change.diff" },
  { name = "export", reads = ALL, "export corpus --out export" },
  { name = "replay", reads = "tests cases files runs", "replay history --warmup 0" },
  { name = "run", reads = "tests cases files",
    [[run --list tests.txt -- sh -c 'cp reports/1.xml "$0"' {junit} {order}]] },
  { name = "status", reads = "tests cases files", "status" },
  { name = "label", reads = "files", "label metrics.csv" },
  { name = "study.lua", reads = ALL, "study.lua --out shards --shard 1/1" },
  { name = "merge", reads = ALL, "merge shards" },
  { name = "pack", reads = ALL, "pack package -- study.lua" },
  { name = "rerun", reads = ALL, "rerun package" },
  { name = "collect", reads = "tests cases units files faults",
    "collect --git ../program old new --out collected" },
}

---@param usual bench.ProjectSize
---@param dimension? string The one to make ten times as large.
---@return bench.ProjectSize
local function grown(usual, dimension)
  local size = {}
  for name, count in pairs(usual) do
    size[name] = name == dimension and 10 * count or count
  end
  return size
end

---@param dimension? string
---@param settings bench.Settings
---@return table<string, bench.Usage> by_command
local function costs_at(dimension, settings)
  local folder <close> = inputs.scratch_folder()
  local costs = {}
  write_project(folder.path .. "/project", grown(USUAL, dimension))
  write_program(folder.path .. "/program", grown(USUAL_PROGRAM, dimension))
  assert(measure.output("cp", settings.folder .. "study.lua", folder.path .. "/project"))
  for _, command in ipairs(COMMANDS) do
    if not dimension or command.reads:find(dimension) then
      local line = ("cd %s/project && %s %s"):format(folder.path, measure.quoted(settings.ordo),
        command[1])
      local cost = measure.usage(line, settings)
      measure.note("%-7s %-11s %8s %6s MB", dimension or "usual", command.name,
        measure.duration(cost.cpu_seconds), measure.figure(cost.bytes / 1e6))
      costs[command.name] = cost
    end
  end
  return costs
end

function rows.commands(report, settings)
  local usual, larger = costs_at(nil, settings), {}
  for _, dimension in ipairs(DIMENSIONS) do
    larger[dimension] = costs_at(dimension, settings)
  end
  for _, command in ipairs(COMMANDS) do
    local before, growths = usual[command.name], {}
    for dimension in command.reads:gmatch "%a+" do
      local after = larger[dimension][command.name]
      local time, memory = after.cpu_seconds / before.cpu_seconds, after.bytes / before.bytes
      growths[#growths + 1] = ("%s %.1f/%.1f"):format(dimension, time, memory)
    end
    report(("`%s`, time/memory at ten times the size"):format(command.name),
      ("%s, %s MB"):format(measure.duration(before.cpu_seconds),
        measure.figure(before.bytes / 1e6)),
      table.concat(growths, ", "))
  end
end

return rows
