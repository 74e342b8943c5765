---What each test of a suite executes. The units are functions and the statements in them, since
---the rest runs on import, before any test.
local lists = require "ordo.util".lists
local outline = require "ordo.collect.python.outline"
local suites = require "ordo.collect.python.suites"

local coverage = {}

---@param measured ordo.collect.Coverage
---@return fun(unit: string, shape: string?): integer column Adds the unit if it is new.
local function numbering(measured)
  local columns = {}
  return function(unit, shape)
    if not columns[unit] then
      table.insert(measured.units, unit)
      table.insert(measured.shapes, shape or "")
      columns[unit] = #measured.units
    end
    return columns[unit]
  end
end

---Adds the modules' units to `kinds`.
---@param modules ordo.collect.Outline
---@param kinds table<"method"|"statement", ordo.collect.Coverage>
---@return table<string, table<integer, table<string, integer>>> columns By path, line and kind.
local function add_units(modules, kinds)
  local method_column, statement_column = numbering(kinds.method), numbering(kinds.statement)
  local columns = {}
  for _, path in ipairs(lists.sorted_keys(modules)) do
    local statements = modules[path].statements
    local last_line = 0
    for _, defined in ipairs(modules[path].functions) do
      last_line = math.max(last_line, defined.last)
    end
    columns[path] = {}
    for position, statement in ipairs(statements) do
      if statement.owner then
        local method = path .. "#" .. statement.owner
        local units = {
          method = method_column(method),
          statement = statement_column(("%s:%d"):format(method, statement.line), statement.shape),
        }
        -- Python reports the later lines of a long statement too, and at times only those.
        local following = statements[position + 1]
        for line = statement.line, following and following.line - 1 or last_line do
          columns[path][line] = units
        end
        columns[path][statement.line] = units
      end
    end
  end
  return columns
end

---@param job ordo.collect.Job
---@param suite ordo.collect.PythonSuite
---@return table<"method"|"statement", ordo.collect.Coverage>
function coverage.measure(job, suite)
  local tests, kinds = suites.tests(job, suite.tests), {}
  local _, lines = suites.run(job, suite)
  for _, kind in ipairs { "method", "statement" } do
    kinds[kind] = { tests = tests, units = {}, rows = {}, shapes = {} }
  end
  local columns = add_units(outline.of(job, suite.main), kinds)
  for kind, measured in pairs(kinds) do
    measured.rows = lists.map(tests, function(test)
      local executed = {}
      for path, numbers in pairs(lines[test] or {}) do
        for _, line in ipairs(numbers) do
          local units = columns[path] and columns[path][line]
          if units then executed[units[kind]] = true end
        end
      end
      local row = {}
      for column in pairs(executed) do row[#row + 1] = column end
      table.sort(row)
      return row
    end)
  end
  return kinds
end

return coverage
