---@meta ordo.core.rng

---@class ordo.core.rng
---@field metatable table
---@field new fun(seed: integer, key: string): ordo.Rng
---@field integer fun(rng: ordo.Rng, least: integer, most: integer): integer
---@field resample fun(rng: ordo.Rng, list: any[]): any[] Drawn with replacement.
---@field floats fun(rng: ordo.Rng, count: integer): ordo.Vector
---@field float fun(rng: ordo.Rng): number
local rng = {}

return rng
