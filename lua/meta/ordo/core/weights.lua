---@meta ordo.core.weights

---@class ordo.core.weights
---@field marks fun(in_class: ordo.Vector, in_method: ordo.Vector): string
---@field qtep fun(marks: string, base: number, class: number, method: number): ordo.Vector
local weights = {}

return weights
