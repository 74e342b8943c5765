---@meta ordo.core.techniques

---Makes a matrix's columns shares of units. Without these the columns are whole units.
---@class ordo.core.Shares
---@field units? integer
---@field unit? integer[] Of each column.
---@field share? number[] Of each column, from 0 to 1.

---@class ordo.core.Greedy: ordo.core.Shares
---@field weights? ordo.AnyWeights
---@field costs? number[] Each test's gain is divided by its cost.
---@field groups? integer[] Lower groups come first, each ordered afresh.
---@field decay? number Share s multiplies a unit's worth by 1 - decay * s; without, it takes off s.
---@field reset? boolean
---@field ties? ordo.AnyOrder

---@class ordo.core.techniques
---@field greedy fun(coverage: ordo.Matrix, options: ordo.core.Greedy): ordo.Order
---@field pairs fun(coverage: ordo.Matrix, ties?: ordo.AnyOrder): ordo.Order
---@field spanning fun(coverage: ordo.Matrix): ordo.Weights
---@field cluster fun(coverage: ordo.Matrix, options: table): integer[] Shares and `clusters`.
---@field fast fun(coverage: ordo.Matrix, options: table, rng: ordo.Rng): ordo.Order
---@field rank fun(suite: ordo.Matrix, scores, ties?: ordo.AnyOrder): ordo.Order
---@field row_maxima fun(coverage: ordo.Matrix, values: ordo.AnyWeights): ordo.Vector
local techniques = {}

---The distinct sets of each whole's units that tests cover.
---@param coverage ordo.Matrix
---@param whole_of integer[] For each unit.
---@param wholes integer
---@return ordo.Matrix paths Tests by paths.
---@return integer[] whole Of each path.
---@return integer[] parts How many units each path has.
function techniques.paths(coverage, whole_of, wholes) end

return techniques
