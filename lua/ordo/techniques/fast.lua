local ordo = require "ordo.primitives"

---@param variant string
---@param taken string
---@return ordo.TechniqueFields
local function fast(variant, taken)
  return {
    name = "fast-" .. variant,
    summary = "of the n tests whose MinHash is unlike that of the placed ones, " .. taken,
    needs = { "coverage" },
    random = true,
    order = function(_, given, coverage)
      return ordo.diversity.minhash(coverage,
        { take = variant, ties = given.ties, rng = given.rng })
    end,
    explain = function(_, _, coverage, order)
      return ordo.reasons.format("was among the tests least like those before it, by MinHash; %s",
        ordo.reasons.coverage(coverage, { order = order }))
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
