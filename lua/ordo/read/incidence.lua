---Builds a matrix from a report that names its tests and units as it goes.
local core = require "ordo.core.matrix"
local matrix = require "ordo.data".matrix
local names = require "ordo.data".names
local numbering = require "ordo.util".numbering

local incidence = {}

---@class ordo.Incidence
---@field tests ordo.Numbering
---@field units ordo.Numbering
---@field cells ordo.Builder
local Incidence = {}
Incidence.__index = Incidence

---@return ordo.Incidence
function incidence.new()
  return setmetatable({
    tests = numbering.new(), units = numbering.new(), cells = core.builder(),
  }, Incidence)
end

---@param test integer
---@param unit integer
function Incidence:add(test, unit)
  self.cells:add(test, unit)
end

---@param unit? string What a unit is.
---@param columns? ordo.NameLists The tests of each unit, if they were not added here.
---@return ordo.Matrix
function Incidence:matrix(unit, columns)
  local tests, units = self.tests.names, self.units.names
  local cells = columns and core.transpose(columns:finish(#tests))
    or self.cells:finish(#tests, #units)
  return matrix.label(cells, { tests = tests, units = units, unit = unit })
end

---What kind of unit some names are, going by the first that is spelt as code.
---@param units string[]
---@return string?
function incidence.unit_kind(units)
  for _, unit in ipairs(units) do
    local class, method, line = names.split_unit(unit)
    if unit:find "/%d+$" and (method or line) then
      return line and "branch" or "block"
    end
    if line or method then
      return line and "statement" or "method"
    end
    if names.is_path(class) or class:find(".", 1, true) and names.java.is_class(class) then
      return "class"
    end
  end
end

return incidence
