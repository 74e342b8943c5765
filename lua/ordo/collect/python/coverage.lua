---What each test of a suite executes. The units are the statements in functions, since the rest
---runs on import, before any test.
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local outline = require "ordo.collect.python.outline"
local suites = require "ordo.collect.python.suites"

local coverage = {}

---@class ordo.collect.PythonUnits
---@field names string[]
---@field shapes string[]
---@field columns table<string, table<integer, integer>> The unit of each line, by path.

---@param modules ordo.collect.Outline
---@return ordo.collect.PythonUnits
local function units_of(modules)
  local units, column_of = { names = {}, shapes = {}, columns = {} }, {}
  for _, path in ipairs(lists.sorted_keys(modules)) do
    local statements, last_line, columns = modules[path].statements, 0, {}
    for _, defined in ipairs(modules[path].functions) do
      last_line = math.max(last_line, defined.last)
    end
    for position, statement in ipairs(statements) do
      if statement.owner then
        local name = ("%s#%s:%d"):format(path, statement.owner, statement.line)
        if not column_of[name] then
          table.insert(units.names, name)
          table.insert(units.shapes, statement.shape)
          column_of[name] = #units.names
        end
        -- Python reports the later lines of a long statement too, and at times only those.
        local following = statements[position + 1]
        local last = following and following.line - 1 or last_line
        for line = statement.line, math.max(statement.line, last) do
          columns[line] = column_of[name]
        end
      end
    end
    units.columns[path] = columns
  end
  return units
end

---@param job ordo.collect.Job
---@param suite ordo.collect.PythonSuite
---@return ordo.collect.Coverage
function coverage.measure(job, suite)
  local tests = suites.tests(job, suite.tests)
  local _, lines = suites.run(job, suite)
  local units = units_of(outline.of(job, suite.main))
  local rows = lists.map(tests, function(test)
    local executed = {}
    for path, numbers in pairs(lines[test] or {}) do
      local columns = units.columns[path] or {}
      for _, line in ipairs(numbers) do
        if columns[line] then executed[columns[line]] = true end
      end
    end
    return lists.sorted_keys(executed)
  end)
  local statement = matrix.new(rows, { tests = tests, units = units.names, unit = "statement" })
  return { statement = statement, shapes = units.shapes }
end

return coverage
