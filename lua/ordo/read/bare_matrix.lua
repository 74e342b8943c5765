---A bare matrix is a file of only numbers. Its tests and units are named in other files, if at all.
local incidence = require "ordo.read.incidence"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local source = require "ordo.read.source"
local test_list = require "ordo.read.formats.names"
local text = require "ordo.util".text

local bare_matrix = {}

---Whether the text looks like rows of 0 and 1, and not like ids that have no other digits.
---@param input ordo.Source
---@return boolean
function bare_matrix.has_bits(input)
  local head = input.head
  if head:find "[^01%s,;+-]" then
    return false
  end
  local has_leading_zero = head:find "%f[%d]0%d"
  local has_long_number = head:find(("%d"):rep(9))
  -- A list of ids has at most two that are a single 0 or 1. GZoltar ends a row with + or -.
  local has_three_digits_apart = head:find "%f[%d]%d[ \t,;]+%d[ \t,;]+[%d+-]%f[^%d+-]"
  return (has_leading_zero or has_long_number or has_three_digits_apart) ~= nil
end

---Names a matrix's rows and columns, after checking that the counts agree.
---@param input ordo.Source
---@param cells ordo.Matrix
---@param labels { tests?: string[], units?: string[], unit?: string }
---@param origins { tests?: string, units?: string } The files that the names come from.
---@return ordo.Matrix
function bare_matrix.named(input, cells, labels, origins)
  local rows, columns = cells:size()
  if labels.tests and #labels.tests ~= rows then
    input:fail(nil, "the matrix has %s, but %s lists %s; both must come from the same run",
      text.count(rows, "row"), origins.tests, text.count(#labels.tests, "test"))
  elseif labels.units and #labels.units ~= columns then
    input:fail(nil, "the matrix has %s, but %s lists %s; both must come from the same run",
      text.count(columns, "column"), origins.units, text.count(#labels.units, "unit"))
  end
  return matrix.label(cells, labels)
end

---Names a matrix from the lists that the options `tests` and `units` point to.
---@param input ordo.Source
---@param cells ordo.Matrix
---@param options ordo.ReadOptions
---@param open_ended? boolean The file does not mention its last units if no test covers them.
---@return ordo.Matrix
function bare_matrix.named_by_lists(input, cells, options, open_ended)
  local rows, columns = cells:size()
  local function list(path, count)
    return path and test_list.below_heading(test_list.read(source.file(path), {}), count)
  end
  local labels = { tests = list(options.tests, rows), units = list(options.units, columns) }
  if open_ended and labels.units and #labels.units > columns then
    cells = matrix.group_units(cells, lists.map(lists.range(#labels.units), function(unit)
      return { unit <= columns and unit or nil }
    end))
  end
  labels.unit = labels.units and incidence.unit_kind(labels.units)
  return bare_matrix.named(input, cells, labels, options)
end

return bare_matrix
