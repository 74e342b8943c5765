local ordo = require "ordo.primitives"

---@type ordo.TechniqueFields[]
return {
  {
    name = "original",
    summary = "the tests as they were listed",
    order = function(subject)
      return ordo.lists.range(#subject:tests())
    end,
  },
  {
    name = "reverse",
    summary = "the tests as they were listed, from the last",
    score = function(subject)
      return ordo.lists.range(#subject:tests())
    end,
  },
}
