-- OCP (Zhang et al., JSS 2022): the additional strategy, in which a tie goes to the test that had
-- the larger gain before the previous pick.
--
--     ordo prioritize --technique scripts/examples/ocp.lua ...
local ordo = require "ordo"

return ordo.technique {
  name = "ocp",
  summary = "additional, with ties settled by the gain before the previous pick",
  needs = { "coverage" },
  order = function(_, options, coverage)
    local cover = ordo.cover(coverage)
    local gains = cover.gains -- This vector is live: it changes whenever the cover does.
    local previous = gains:clone()
    while cover:left() > 0 do
      local test, gain = gains:argmax(previous, options.ties)
      if gain == 0 then
        cover:reset()
        test, gain = gains:argmax(options.ties)
      end
      if gain == 0 then
        break -- The tests that are left cover nothing.
      end
      previous:copy_(gains)
      cover:take(test)
    end
    return cover:order(options.ties)
  end,
}
