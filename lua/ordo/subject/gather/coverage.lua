---The coverage that a command line names.
local fail = require "ordo.util".fail
local incidence = require "ordo.read".incidence
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local say = require "ordo.util".say
local wanted = require "ordo.read".wanted

local coverage = {}

---One matrix with all that several have. A test or unit that they share stands once.
---@param readings ordo.Reading[]
---@return ordo.Matrix
local function union(readings)
  local all, unit = incidence.new(), readings[1].value:about().unit
  for _, read in ipairs(readings) do
    local cells = read.value
    if cells:about().unit ~= unit then
      fail("%s and %s measure different kinds of unit, so they cannot be added together",
        readings[1].path, read.path)
    end
    local columns = lists.map(cells:units(), function(name) return all.units:number(name) end)
    for row, test in ipairs(cells:tests()) do
      local number = all.tests:number(test)
      for _, column in ipairs(cells:row(row)) do
        all:add(number, columns[column])
      end
    end
  end
  return all:matrix(unit)
end

---Reads every --coverage file into one matrix, in which each test has one row.
---@param args table
---@return ordo.Matrix? cells
---@return ordo.Run? run The verdicts and durations that came along.
function coverage.files(args)
  local readings = lists.map(args.coverage, function(path)
    return wanted.only("coverage", path,
      { format = args.format, tests = args.tests, units = args.units })
  end)
  if not readings[1] then
    return nil, nil
  end
  local cells = #readings > 1 and union(readings) or readings[1].value
  local _, _, entries = cells:size()
  if entries == 0 then
    say.warning("%s: the matrix is empty: no test covers anything", readings[1].path)
  end
  local groups, tests = lists.groups(cells:tests(), tostring)
  if #tests < cells:size() then
    say.fact("coverage", "%d rows repeat a test's name, and are merged", cells:size() - #tests)
    cells = matrix.group_tests(cells, groups, tests)
  end
  return cells, #readings == 1 and readings[1].run or nil
end

---Merges units into methods or classes. A line outside any function counts towards its file.
---@param cells ordo.Matrix
---@param unit string
---@return ordo.Matrix
function coverage.merged(cells, unit)
  local own, units = cells:about().unit, matrix.unit_names(cells)
  if own == unit or not own and unit == "statement" then
    return cells
  elseif unit ~= "method" and unit ~= "class" then
    fail("--unit %s: the coverage has one unit for each %s; export %s coverage, or leave "
      .. "--unit out", unit, own or "column", unit)
  end
  if not units then
    return fail("--unit %s: the matrix's columns have no names; give them with --units", unit)
  end
  local has_method = false
  local groups, merged = lists.groups(units, function(name)
    local class, method = names.split_unit(name)
    has_method = has_method or method ~= nil
    return unit == "method" and method or class
  end)
  if unit == "method" and not has_method then
    fail("--unit method: units such as '%s' name no method; export coverage that does (GZoltar "
      .. "1.7, coverage.py 7.6, lcov with FN records), or merge with --unit class", units[1])
  end
  return matrix.group_units(cells, groups, merged, unit)
end

return coverage
