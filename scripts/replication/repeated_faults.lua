-- One change in behaviour can show in several pairs of releases, such as 4.0-4.1 and 4.0-4.4, and
-- would then weigh several times. So faults of a project with the same trigger tests count once.
local ordo = require "ordo"

-- Curated bugs ("real") are different bugs even where one test was extended to find each of them.
local KINDS_OF_PAIRS = ordo.lists.set { "regression", "fixed" }

---@class replication.RepeatedFaults
---@field count integer How many faults were left out so far.
---@field private seen table<string, true>
local RepeatedFaults = {}
RepeatedFaults.__index = RepeatedFaults

---The detected faults of a subject that no earlier call has met.
---@param subject ordo.Subject
---@param kind string
---@return integer[] columns
function RepeatedFaults:first_met(subject, kind)
  local faults, tests, columns = subject:faults(kind), subject:tests(), {}
  for column, trigger_count in ipairs(faults:column_counts()) do
    if trigger_count > 0 then
      local triggers = ordo.lists.map(faults:column(column), function(test) return tests[test] end)
      table.sort(triggers)
      local key = subject.project .. "\n" .. table.concat(triggers, "\n")
      if KINDS_OF_PAIRS[kind] and self.seen[key] then
        self.count = self.count + 1
      else
        self.seen[key] = true
        table.insert(columns, column)
      end
    end
  end
  return columns
end

---@return replication.RepeatedFaults
return function()
  return setmetatable({ count = 0, seen = {} }, RepeatedFaults)
end
