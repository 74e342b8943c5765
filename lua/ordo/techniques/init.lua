---Every technique by name: `ordo.techniques[name](subject, options)` gives an order.
---@type table<string, ordo.Technique>
local techniques = {}

for _, module in ipairs {
  "ordo_plain",
  "ordo_change",
  "total",
  "additional",
  "qtep",
  "cost_additional",
  "unified",
  "two_optimal",
  "spanning",
  "exposing",
  "fault_prone",
  "g_clef",
  "searches",
  "clustering",
  "adaptive_random",
  "fast",
  "history",
  "quickest",
  "random",
  "original",
  "optimal",
} do
  -- A module gives its technique's fields, or a list of them for variants of one idea.
  local declared = require("ordo.techniques." .. module)
  for _, fields in ipairs(declared.name and { declared } or declared) do
    techniques[fields.name] = require "ordo.order".technique.new(fields)
  end
end

return techniques
