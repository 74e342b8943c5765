---The distinct ways in which tests run each method.
local core = require "ordo.core.techniques"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local options = require "ordo.util".options
local subjects = require "ordo.subject".subject

local paths = {}

---Coverage in shares. Tests take the same path through a method if they cover the same statements
---of it or, where only that is known, the same share.
---@class ordo.Paths
---@field matrix ordo.Matrix Tests by paths.
---@field owner integer[] Each path's method, as a unit of `owners`.
---@field share number[] How much of its method each path covers, from 0 to 1.
---@field owners ordo.Matrix Its units are the methods.

---@class ordo.Matrix
local Matrix = matrix.methods

---The paths that the tests take through groups of units.
---@param owner_of fun(unit: string): string Names a unit's group, such as its method.
---@return ordo.Paths
function Matrix:paths(owner_of)
  options.expect(owner_of, "function", "what names a unit's group")
  local groups, owner_names = lists.groups(self:units(), owner_of)
  local group_of = {}
  for group, units in ipairs(groups) do
    for _, unit in ipairs(units) do
      group_of[unit] = group
    end
  end
  local taken, owner, share = core.paths(self, group_of, #groups)
  for path, covered in ipairs(share) do
    share[path] = covered / #groups[owner[path]]
  end
  local owners = matrix.new({}, { units = owner_names })
  return { matrix = taken, owner = owner, share = share, owners = owners }
end

---@param _ ordo.Subject
---@param coverage ordo.Matrix
---@return ordo.Paths?
local function through_methods(_, coverage)
  if not matrix.unit_names(coverage) then
    return nil
  end
  local found = coverage:paths(function(unit)
    local _, method = names.split_unit(unit)
    return method or unit
  end)
  return lists.sum(found.share) < #found.share and found or nil
end

---@class ordo.Subject
local Subject = subjects.methods

---The paths that the tests take through methods, from the subject's shares or from the coverage.
---@param coverage ordo.Matrix One of the subject's.
---@return ordo.Paths? paths Nil if the coverage has only whole methods, or does not name them.
function Subject:paths(coverage)
  local shares = self:shares()
  if options.expect(coverage, "matrix", "the coverage"):about().unit == "method" and shares then
    return {
      matrix = shares.matrix, owner = shares.method, share = shares.share, owners = coverage,
    }
  end
  return subjects.whole(self):remember(through_methods, coverage)
end

---The matrix to give the engine, and its options, with what makes it read paths as shares.
---@param coverage ordo.Matrix|ordo.Paths
---@param engine_options table
---@return ordo.Matrix
---@return table engine_options
function paths.for_engine(coverage, engine_options)
  if type(options.expect(coverage, "matrix|table", "the coverage")) ~= "table" then
    return coverage --[[@as ordo.Matrix]], engine_options
  end
  local _, units = options.expect(coverage.owners, "matrix", "owners"):size()
  engine_options.units = units
  engine_options.unit, engine_options.share = coverage.owner, coverage.share
  return coverage.matrix, engine_options
end

return paths
