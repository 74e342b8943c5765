---@meta ordo.core.batch

---@class ordo.core.batch
---@field aplcs fun(orders: ordo.AnyOrder[], coverage: ordo.Matrix, weights?, costs?): ordo.Vector
---@field covered fun(coverage: ordo.Matrix, subsets: ordo.Places[], weights?): ordo.Vector
---@field fronts fun(...: ordo.Vector|number[]): ordo.Vector
local batch = {}

return batch
