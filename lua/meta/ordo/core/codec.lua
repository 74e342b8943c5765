---@meta ordo.core.codec

---@class ordo.core.codec
---@field encode fun(matrix: ordo.Matrix): string
---@field inflate fun(stream: string): ordo.Matrix What `encode` gave, compressed by zlib.
---@field difference fun(left: ordo.Matrix, right: ordo.Matrix): ordo.Matrix The cells of just one.
---@field subtract_models fun(matrix: ordo.Matrix): ordo.Matrix, string Each row less the closest
---of those above it, and a byte for each row that says how far above that is.
---@field add_models fun(differences: ordo.Matrix, distances: string): ordo.Matrix The reverse.
local codec = {}

return codec
