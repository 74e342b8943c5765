---Turning a number for each test into a signal's shares.
local ordo = require "ordo.primitives"

local shares = {}

---What a test counts for if it was skipped, or if its coverage does not reach the change.
shares.UNLIKELY = 1 / 64

---Scales the values so that they sum to a total.
---@param values ordo.Vector Is changed.
---@param total? number 1 by default.
---@return ordo.Vector? shares Nil if all are 0.
function shares.exactly(values, total)
  local sum = values:sum()
  return sum > 0 and values:mul_((total or 1) / sum) or nil
end

---Scales the values down if they sum to more than a limit.
---@param values ordo.Vector Is changed.
---@param limit? number 1 by default.
---@return ordo.Vector? shares Nil if all are 0.
function shares.at_most(values, limit)
  local sum = values:sum()
  if sum > (limit or 1) then
    return values:mul_((limit or 1) / sum)
  end
  return sum > 0 and values or nil
end

---What each test gains when the units are covered as quickly as can be.
---@param units ordo.Matrix
---@param weights number[]|ordo.Vector
---@param costs ordo.Vector
---@return ordo.Vector
function shares.gains_of_quickest_cover(units, weights, costs)
  local order = ordo.greedy(units, { weights = weights, costs = costs, decay = 1, reset = false })
  return ordo.vector(units:gains(order, weights))
end

---Products round alike on every machine, and `^` does not.
---@param base number
---@param exponent number A whole one, 0 or more.
---@return number
function shares.power(base, exponent)
  if exponent < 1 then
    return 1
  end
  return shares.power(base * base, exponent // 2) * (exponent % 2 == 1 and base or 1)
end

---Adds to a count that starts at 0.
---@param counts table<any, number>
---@param key any
---@param amount number
function shares.add(counts, key, amount)
  counts[key] = (counts[key] or 0) + amount
end

return shares
