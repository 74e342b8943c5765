local MOST_RESULTS = 50000

---A function that keeps the results of `compute`, which must depend on its argument alone and
---never be nil. To bound its memory, it forgets them all when it has kept `MOST_RESULTS`.
---@generic K, V
---@param compute fun(key: K): V
---@return fun(key: K): V
local function memoized(compute)
  local results, count = {}, 0
  return function(key)
    local result = results[key]
    if result == nil then
      if count == MOST_RESULTS then
        results, count = {}, 0
      end
      result = compute(key)
      results[key], count = result, count + 1
    end
    return result
  end
end

return memoized
