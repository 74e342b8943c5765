---What Python's tools tell of a subject without running it: warnings, metrics and the change.
local clami = require "ordo.suspects".clami
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local metrics = require "ordo.data".metrics
local outline = require "ordo.collect.python.outline"
local read = require "ordo.read".public
local system = require "ordo.core.system"
local tools = require "ordo.collect.python.tools"
local warnings = require "ordo.data".warnings

-- Ruff's rules about defects, security and performance, as SpotBugs' are, and none about style.
local RULES = "B,BLE,E7,F,PERF,PLE,PLW,S"

local COLUMNS = { "NLOC", "CCN", "token", "PARAM", "length" }

---@param job ordo.collect.Job
---@param main ordo.collect.PythonBuild
---@return ordo.Warnings
---@return number seconds
local function find_bugs(job, main)
  local inputs = table.concat({ main.identity, tools.VERSIONS.ruff, RULES }, " ")
  local seconds, folder = job.workspace:step(main.place .. "/ruff", inputs, function(draft)
    return tools.run(job, "run Ruff", {
      tools.programs(job) .. "/ruff", "check", "--isolated", "--no-cache", "--exit-zero",
      "--ignore-noqa", "--select=" .. RULES, "--target-version=py" .. job.runtime:gsub("%.", ""),
      "--output-format=json", "--output-file=" .. draft .. "/ruff.json",
      "--", table.unpack(main.modules),
    }, { folder = main.code }).seconds
  end)
  local modules, found = outline.of(job, main), { tool = "Ruff" }
  for position, warning in ipairs(tools.decode(files.read(folder .. "/ruff.json"))) do
    -- The path is whole, and the workspace may have moved since.
    local path = warning.filename:match ".*/files/code/(.*)"
    local line = math.tointeger(warning.location.row) --[[@as integer]]
    local method = outline.method_at(modules, path, line)
    found[position] = { path = path, line = line, method = method, rule = warning.code }
  end
  return warnings.new(found), seconds
end

---A row for each file that has functions: their number, and the sum and greatest of each metric.
---@param functions ordo.Metrics
---@return ordo.Metrics
local function by_file(functions)
  local groups, paths = lists.groups(functions.names, function(name) return name:match "^[^#]*" end)
  local values = { functions = lists.map(groups, function(rows) return #rows end) }
  for _, column in ipairs(COLUMNS) do
    local by_group = lists.map(groups, function(rows)
      return lists.pick(functions.values[column], rows)
    end)
    values["sum " .. column] = lists.map(by_group, lists.sum)
    values["max " .. column] = lists.map(by_group, function(numbers)
      return math.max(table.unpack(numbers))
    end)
  end
  return metrics.new { level = "class", names = paths, values = values }
end

---@param report string lizard's CSV.
---@param modules ordo.collect.Outline
---@return table<"class"|"method", ordo.Metrics>
local function metrics_of(report, modules)
  if files.read(report) == "" then return {} end
  local measured, names, rows = read(report, { format = "lizard" }), {}, {}
  -- lizard does not say which class a method is in, so its rows get the names of the coverage.
  for row, place in ipairs(measured.places) do
    local method = outline.method_at(modules, place.path, place.line)
    if method then names[#names + 1], rows[#rows + 1] = method, row end
  end
  local values = measured:select { rows = rows, columns = COLUMNS }.values
  local functions = metrics.new { level = "method", names = names, values = values }
  return { class = by_file(functions), method = functions }
end

---@param job ordo.collect.Job
---@param main ordo.collect.PythonBuild
---@return table<"class"|"method", ordo.Metrics>
---@return number seconds Of the metrics and CLAMI at both levels. Studies run CLAMI themselves.
local function measure_code(job, main)
  local modules, inputs = outline.of(job, main), main.identity .. " " .. tools.VERSIONS.lizard
  local seconds, folder = job.workspace:step(main.place .. "/lizard", inputs, function(draft)
    local started = system.clock()
    local paths = lists.map(main.modules, function(module) return "./" .. module end)
    local outcome = tools.python(job, "run lizard",
      { "-m", "lizard", "--csv", "--ignore_warnings=-1", table.unpack(paths) },
      { folder = main.code })
    files.write(draft .. "/lizard.csv", outcome.output)
    for _, rows in pairs(metrics_of(draft .. "/lizard.csv", modules)) do clami(rows) end
    return system.clock() - started
  end)
  return metrics_of(folder .. "/lizard.csv", modules), seconds
end

---@param job ordo.collect.Job
---@param measured ordo.collect.Measurements
---@return ordo.collect.Findings
return function(job, measured)
  local old = measured.old --[[@as ordo.collect.PythonBuild?]]
  local new = measured.new --[[@as ordo.collect.PythonBuild]]
  local by_level, predicting_seconds = measure_code(job, new)
  local costs, found = { DP = { seconds = predicting_seconds } }, nil
  if not job.skipped.warnings then
    costs.BF = {}
    found, costs.BF.seconds = find_bugs(job, new)
  end
  return {
    metrics = by_level,
    warnings = found,
    change = old and outline.change(outline.of(job, old), outline.of(job, new)),
    facts = {
      python = job.runtime,
      dependencies = { old = old and old.installed, new = new.installed },
      inspections = costs,
    },
  }
end
