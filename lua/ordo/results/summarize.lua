-- The named summaries of a column over some rows, such as "mean".
local fail = require "ordo.util".fail
local frame = require "ordo.results.frame"
local samples = require "ordo.stats".samples
local summary = require "ordo.stats".summary

local NUMERIC = {
  mean = summary.mean,
  median = summary.median,
  sd = summary.sd,
  sum = samples.sum,
  min = function(values) return samples.sorted(values)[1] end,
  max = function(values) return samples.sorted(values)[#values] end,
}

---@param results ordo.Results
---@param indices integer[]
---@param how string
---@param column string
---@return ordo.Value?
local function summarize(results, indices, how, column)
  if how == "count" and not results._data[column] then
    return #indices
  end
  local values = frame.present(frame.column(results, column), indices)
  if how == "count" then
    return #values
  elseif how == "first" then
    return values[1]
  elseif not NUMERIC[how] then
    fail("unknown summary '%s' (expected mean, median, sd, min, max, sum, count or first)",
      tostring(how))
  end
  samples.check(values, ("to take its %s, column '%s'"):format(how, column), 0)
  return NUMERIC[how](values)
end

return summarize
