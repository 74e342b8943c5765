---@meta ordo.core.sweep

---@class ordo.core.sweep
---@field apfd fun(coverage, marks, faults, ties, most, additional, reset): number[][]?
---@field best fun(most, additional, ...): integer, integer, number Coverage, marks, faults, ...
local sweep = {}

return sweep
