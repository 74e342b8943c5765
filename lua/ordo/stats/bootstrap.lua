-- Percentile intervals by resampling, in one stage or two.
local check = require "ordo.util".options.check
local core = require "ordo.core.rng"
local fail = require "ordo.util".fail
local is_list = require "ordo.util".options.is_list
local lists = require "ordo.util".lists
local new_rng = require "ordo.util".rng.new
local samples = require "ordo.stats.samples"
local summary = require "ordo.stats.summary"

local resampling = {}

---@class ordo.Interval
---@field estimate number The statistic of the data as it is.
---@field low? number Absent when there is only one value to resample.
---@field high? number
---@field n integer How many values there were.
---@field projects? integer How many lists of them, or values, were resampled.
---@field level? number The confidence level.

---@class ordo.BootstrapOptions
---@field statistic? fun(resample: any[]): number? Gets a resample shaped like the data. By
---default the mean, or the mean of the lists' means.
---@field level? number The confidence level (default 0.95).
---@field resamples? integer Default 2000.
---@field seed? integer Default 1.

local OPTIONS = {
  statistic = "function", level = "number", resamples = "integer", seed = "integer",
}

---@param clusters number[][]
---@return number
local function mean_of_means(clusters)
  return samples.mean(lists.map(clusters, samples.mean))
end

---@param values any[]
---@param rng ordo.Rng
---@param nested boolean
---@return any[]
local function resample(values, rng, nested)
  if not nested then
    return core.resample(rng, values)
  end
  local drawn, count = {}, #values
  for index = 1, count do
    drawn[index] = core.resample(rng, values[core.integer(rng, 1, count)])
  end
  return drawn
end

---A percentile bootstrap interval. Given lists of values, such as each project's scores, it
---resamples the lists and then the values within each.
---@param data number[]|number[][]
---@param options? ordo.BootstrapOptions
---@return ordo.Interval? interval Nil when there is no data or the statistic is undefined.
function resampling.bootstrap(data, options)
  options = check(options, OPTIONS)
  local level, resamples = options.level or 0.95, options.resamples or 2000
  if not (level > 0 and level < 1) or resamples < 1 then
    fail("bootstrap: the level must be between 0 and 1, and resamples at least 1")
  end
  local nested, n = is_list(data) and is_list(data[1]), 0
  if nested then
    for _, values in ipairs(data) do
      samples.check(values, "bootstrap: a sample", 1)
      n = n + #values
    end
  else
    samples.check(data, "bootstrap: a sample", 0)
    n = #data
  end
  local statistic = options.statistic or nested and mean_of_means or samples.mean
  local estimate = n > 0 and statistic(data)
  if not estimate or estimate ~= estimate then
    return nil
  end
  local rng, estimates = new_rng(options.seed or 1, "bootstrap"), {}
  for _ = 1, n > 1 and resamples or 0 do
    local value = statistic(resample(data, rng, nested))
    if value and math.abs(value) < math.huge then
      estimates[#estimates + 1] = value
    end
  end
  -- An interval often becomes a row of a table, so `projects` and `level` are kept out of its
  -- own fields, where they would become columns.
  return setmetatable({
    estimate = estimate,
    low = summary.quantile(estimates, (1 - level) / 2),
    high = summary.quantile(estimates, (1 + level) / 2),
    n = n,
  }, { __index = { projects = #data, level = level } })
end

return resampling
