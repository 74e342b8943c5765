local core = require "ordo.core.sweep"
local marks = require "ordo.suspects".marks
local options = require "ordo.util".options
local order = require "ordo.order".greedy

---@class ordo.SweepOptions: ordo.RandomOptions
---@field strategy? "additional"|"total" Additional by default.
---@field most? integer Both weights run from 1 to this: 100 by default, and at most 1,000.
---@field ties? "first"|"random"|ordo.Order As for `ordo.total`; one tie order serves every cell.
---@field reset? boolean As for `ordo.additional`.

local RULES = {
  strategy = { "additional", "total" }, most = "integer", reset = "boolean",
  ties = { "first", "random", also = "order|table" }, rng = "rng", seed = "integer",
}

---The APFD of QTEP's order for every pair of a class weight and a method weight, with base 1.
---Each score is exactly what `ordo.qtep.weights`, the strategy and `ordo.apfd` give for that pair.
---@param coverage ordo.Matrix With named units.
---@param suspects ordo.Suspects As for `ordo.qtep.weights`.
---@param faults ordo.Matrix Tests by faults. A repeated column counts each time.
---@param given? ordo.SweepOptions
---@return number[][]? apfd By class weight, then method weight; nil if no fault is detectable.
local function sweep(coverage, suspects, faults, given)
  given = options.check(given, RULES)
  local tie_order = order.tie_order(coverage, given --[[@as ordo.TotalOptions]])
  return core.apfd(coverage, marks(coverage, suspects), faults, tie_order, given.most or 100,
    given.strategy ~= "total", given.reset ~= false)
end

return sweep
