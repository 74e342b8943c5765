---The counts that describe what was read.
local history = require "ordo.data".history
local lists = require "ordo.util".lists
local name_lists = require "ordo.core.name_lists"
local run = require "ordo.data".run

---@param matrix ordo.Matrix
---@param columns string What to call them.
---@return table<string, any>
local function of_matrix(matrix, columns)
  local tests, units, entries = matrix:size()
  local function is_zero(count) return count == 0 end
  local facts = { tests = tests, [columns] = units, entries = entries, unit = matrix:about().unit }
  if columns == "faults" then
    facts["detected by a test"] = units - #lists.filter(matrix:column_counts(), is_zero)
  else
    facts["tests that cover nothing"] = #lists.filter(matrix:row_counts(), is_zero)
  end
  return facts
end

---@param metrics ordo.Metrics
---@return table<string, any>
local function of_metrics(metrics)
  local classes, methods = metrics:at "class", metrics:at "method"
  return {
    rows = metrics.rows, columns = #metrics.columns, metrics = #metrics:numeric_columns(),
    classes = classes and classes.rows, methods = methods and methods.rows,
  }
end

---@param warnings ordo.Warnings
---@return table<string, any>
local function of_warnings(warnings)
  local suspects = warnings:suspects()
  return {
    warnings = warnings:count(), tool = warnings.tool,
    ["classes or files"] = #lists.sorted_keys(suspects.classes or {}),
    methods = #lists.sorted_keys(suspects.methods or {}),
  }
end

---@type table<ordo.Contents, fun(value: any): table<string, any>>
local COUNTERS = {
  coverage = function(matrix) return of_matrix(matrix, "units") end,
  matrix = function(matrix) return of_matrix(matrix, "units") end,
  faults = function(matrix) return of_matrix(matrix, "faults") end,
  order = function(tests)
    return { tests = #tests, distinct = name_lists.count_distinct(tests) }
  end,
  history = function(runs) return history.facts(history.of(runs)) end,
  run = run.facts, metrics = of_metrics, warnings = of_warnings,
}

---@param read ordo.Reading
---@return table<string, any>
return function(read)
  local facts = { format = read.format, holds = read.holds }
  local counted = COUNTERS[read.holds] and COUNTERS[read.holds](read.value) or {}
  facts.failing = read.run and run.facts(read.run).failing
  for _, more in ipairs { counted, read.facts } do
    for key, fact in pairs(more) do
      facts[key] = fact
    end
  end
  return facts
end
