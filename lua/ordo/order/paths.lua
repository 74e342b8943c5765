---The distinct ways in which tests run each method.
local core = require "ordo.core.techniques"
local inputs = require "ordo.order.inputs"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names

local paths = {}

---Tests take the same path through a method if they cover the same statements of it or, where
---only that is known, the same share.
---@class ordo.Paths
---@field matrix ordo.Matrix Tests by paths.
---@field whole integer[] Each path's method, as a column of `wholes`.
---@field share number[] How much of its method each path covers.
---@field wholes ordo.Matrix Its columns name the methods.

---The paths through any groups of a matrix's columns.
---@param cells ordo.Matrix
---@param whole_name fun(unit: string): string
---@return ordo.Paths
function paths.through(cells, whole_name)
  local groups, whole_names = lists.groups(cells:units(), whole_name)
  local whole_of = {}
  for whole, units in ipairs(groups) do
    for _, unit in ipairs(units) do
      whole_of[unit] = whole
    end
  end
  local taken, whole, share = core.paths(cells, whole_of, #groups)
  for path, parts in ipairs(share) do
    share[path] = parts / #groups[whole[path]]
  end
  local wholes = matrix.new({}, { units = whole_names })
  return { matrix = taken, whole = whole, share = share, wholes = wholes }
end

---@param unit string
---@return string
local function method_or_self(unit)
  return select(2, names.split_unit(unit)) or unit
end

---@type fun(coverage: ordo.Matrix): ordo.Paths?
local derived = inputs.remembered(function(coverage)
  if not select(2, matrix.names(coverage)) then
    return nil
  end
  local found = paths.through(coverage, method_or_self)
  return lists.sum(found.share) < #found.share and found or nil
end)

---@param subject ordo.Subject
---@param given ordo.TechniqueOptions
---@return ordo.Paths? paths Nil if the coverage has only whole methods, or does not name them.
function paths.of(subject, given)
  local coverage, shares = inputs.coverage(subject, given), subject:shares()
  if shares and coverage:about().unit == "method" then
    return {
      matrix = shares.matrix, whole = shares.method, share = shares.share, wholes = coverage,
    }
  end
  return derived(coverage)
end

---Adds to the engine's options what makes it read the columns as shares.
---@param taken ordo.Paths
---@param engine_options table
---@return table engine_options
function paths.as_shares(taken, engine_options)
  engine_options.units = select(2, taken.wholes:size())
  engine_options.unit, engine_options.share = taken.whole, taken.share
  return engine_options
end

return paths
