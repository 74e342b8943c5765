-- Our control. More tests find a mutant than a real fault, so even a random order finds it sooner.
-- What a technique adds is its gain over that order.
local ordo = require "ordo"
local show = require "replication.show"

local REAL, MUTANT = { kind = "real" }, { kind = "mutant" }
local GAP, ON_REAL, ON_MUTANTS = "APFD, mutant - real", "over random, real", "over random, mutant"

---@param found real_faults.Findings
---@return ordo.Results
return function(found)
  local gains = found.gains
  if #found.paired > 0 then
    gains = gains:join(found.paired:group({ "project", "version" }, {}))
  end
  local rows = {}
  for key, scores in gains:groups "technique" do
    local gap = show.interval(scores:compare("apfd", MUTANT, REAL, found.confidence))
    local function gain(kind)
      return show.interval(scores:where(kind):interval("gain", found.confidence))
    end
    if key.technique == "baseline" then
      table.insert(rows, { ["Our control"] = "random order", [GAP] = gap })
    else
      table.insert(rows, {
        ["Our control"] = key.technique, [GAP] = gap,
        [ON_REAL] = gain(REAL), [ON_MUTANTS] = gain(MUTANT),
      })
    end
  end
  return ordo.results(rows, { "Our control", GAP, ON_REAL, ON_MUTANTS })
end
