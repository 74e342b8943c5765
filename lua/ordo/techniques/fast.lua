local core = require "ordo.core.techniques"
local inputs = require "ordo.order".inputs
local lists = require "ordo.util".lists

---The authors hash each unit's id as their files spell it. Those ids count from 0.
---@param coverage ordo.Matrix
---@return integer[] labels Each plus one, as the engine takes indices.
local function labels_of(coverage)
  return lists.range(select(2, coverage:size()))
end

---@param variant string
---@param taken string
---@return ordo.TechniqueFields
local function fast(variant, taken)
  return {
    name = "fast-" .. variant,
    summary = "of the n tests whose MinHash is unlike that of the placed ones, " .. taken,
    needs = { "coverage" },
    random = true,
    order = function(subject, given)
      local coverage = inputs.coverage(subject, given)
      return core.fast(coverage,
        { variant = variant, labels = labels_of(coverage), ties = given.ties }, given.rng)
    end,
  }
end

return {
  fast("pw", "the farthest"),
  fast("one", "one at random"),
  fast("log", "1 + log2 n at random"),
  fast("sqrt", "1 + sqrt n at random"),
  fast("all", "all, shuffled"),
}
