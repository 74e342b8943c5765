---@meta ordo.core.weights

---@class ordo.core.weights
---@field qtep fun(marks: string, base: number, class: number, method: number): ordo.Vector
local weights = {}

return weights
