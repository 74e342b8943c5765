local ordo = require "ordo.primitives"

---@type ordo.Explain
local function explain(subject)
  return ordo.reasons.format("was listed as number %d", ordo.lists.range(#subject:tests()))
end

---@type ordo.TechniqueFields[]
return {
  {
    name = "original",
    summary = "the tests as they were listed",
    order = function(subject)
      return ordo.lists.range(#subject:tests())
    end,
    explain = explain,
  },
  {
    name = "reverse",
    summary = "the tests as they were listed, from the last",
    score = function(subject)
      return ordo.lists.range(#subject:tests())
    end,
    explain = explain,
  },
}
