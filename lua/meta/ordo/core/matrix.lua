---@meta ordo.core.matrix

---Takes whole rows, or else single cells in any order, repeats included.
---@class ordo.Builder
---@field add_row fun(self, units: integer[])
---@field add fun(self, test: integer, unit: integer)
---@field finish fun(self, tests?: integer, units?: integer): ordo.Matrix Of at least that size.

---@class ordo.core.matrix
---@field metatable table
---@field builder fun(): ordo.Builder
---@field from_rows fun(rows: integer[][], units?: integer): ordo.Matrix
---@field from_groups fun(group_of: ordo.Vector, groups: integer): ordo.Matrix A row for each group.
---@field size fun(matrix: ordo.Matrix): integer, integer, integer
---@field row fun(matrix: ordo.Matrix, test: integer, as_vector?: boolean): any
---@field column fun(matrix: ordo.Matrix, unit: integer, as_vector?: boolean): any
---@field row_counts fun(matrix: ordo.Matrix): integer[]
---@field column_counts fun(matrix: ordo.Matrix): integer[]
---@field column_numbers fun(matrix: ordo.Matrix): ordo.Vector Equal for units with the same tests.
---@field product fun(left: ordo.Matrix, right: ordo.Matrix): ordo.Matrix Boolean, unlabelled.
---@field transpose fun(matrix: ordo.Matrix): ordo.Matrix
---@field labels fun(matrix: ordo.Matrix): string[]?, string[]?, table? Tests, units and about.
---@field set_labels fun(m: ordo.Matrix, tests?: table, units?: table, about?: table): ordo.Matrix
---@field check_same_suite fun(first: ordo.Matrix|ordo.Order, second: ordo.Matrix)
local matrix = {}

return matrix
