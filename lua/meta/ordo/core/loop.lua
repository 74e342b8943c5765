---@meta ordo.core.loop

---@class ordo.core.Loop

---@class ordo.core.loop
---@field cover fun(coverage: ordo.Matrix, weights, factors, lookup: function): ordo.core.Loop
---@field spacing fun(coverage: ordo.Matrix, metric: string, lookup: function): ordo.core.Loop
---@field view fun(state: ordo.core.Loop, name: string): ordo.Vector
---@field take fun(state: ordo.core.Loop, test: integer|string): integer
---@field mark fun(state: ordo.core.Loop, test: integer|string): integer
---@field skip fun(state: ordo.core.Loop, test: integer|string)
---@field reset fun(state: ordo.core.Loop)
---@field reweight fun(state: ordo.core.Loop, weights: ordo.AnyWeights, units?: ordo.Places)
---@field measure fun(state: ordo.core.Loop, test: integer|string, out?: ordo.Vector): ordo.Vector
---@field left fun(state: ordo.core.Loop): integer
---@field order fun(state: ordo.core.Loop, ties?: ordo.AnyOrder): ordo.Order
local loop = {}

return loop
