---@meta ordo.core.vector

---@class ordo.core.vector
---@field metatable table
---@field methods table
---@field full fun(length: integer, value: number|boolean): ordo.Vector
---@field arange fun(length: integer): ordo.Vector
---@field matrix_times_vector fun(matrix: ordo.Matrix, by_unit, out?: ordo.Vector): ordo.Vector
---@field vector_times_matrix fun(by_test, matrix: ordo.Matrix, out?: ordo.Vector): ordo.Vector
local vector = {}

return vector
