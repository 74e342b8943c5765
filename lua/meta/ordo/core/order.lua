---@meta ordo.core.order

---@alias ordo.AnyWeights ordo.Weights|number[]

---@class ordo.core.order
---@field metatable table
---@field methods table
---@field list fun(order: ordo.AnyOrder): integer[]
---@field suite fun(order: ordo.Order): string[]? The tests' names, in input order.
---@field position fun(order: ordo.Order, test: integer): integer
---@field positions fun(order: ordo.Order): ordo.Vector
---@field rename fun(order: ordo.Order, suite: ordo.Matrix): ordo.Order
---@field swap fun(order: ordo.Order, first: integer, second: integer): ordo.Order
---@field move fun(order: ordo.Order, from: integer, to: integer): ordo.Order
---@field reverse fun(order: ordo.Order, first: integer, last: integer): ordo.Order
---@field crossover fun(order: ordo.Order, other: ordo.Order, first, last): ordo.Order
---@field pmx fun(order: ordo.Order, other: ordo.Order, first, last): ordo.Order
---@field check fun(order: ordo.AnyOrder, suite: ordo.Matrix): ordo.Order
---@field random fun(suite: ordo.Matrix, rng: ordo.Rng): ordo.Order
---@field total fun(coverage: ordo.Matrix, weights?: ordo.AnyWeights, ties?: ordo.Order): ordo.Order
---@field additional fun(coverage, weights?, ties?, reset: boolean): ordo.Order
local order = {}

return order
