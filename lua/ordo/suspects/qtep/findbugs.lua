local host = require "ordo.core.host"
local lists = require "ordo.util".lists

---The warnings whose rules FindBugs 3.0.1 had. SpotBugs has added many since.
---@param warnings ordo.Warnings
---@return ordo.Warning[]
local function findbugs_warnings(warnings)
  local is_old = {}
  for rule in host.resource "lua/ordo/suspects/qtep/findbugs_rules.txt":gmatch "\n([%w_]+)" do
    is_old[rule] = true
  end
  return lists.filter(warnings, function(warning) return is_old[warning.rule] end)
end

return findbugs_warnings
