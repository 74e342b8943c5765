---What the verdict of a measured test means for the search for faults.
local lists = require "ordo.util".lists

local verdicts = {}

---Whether a test ran and did not pass, for whatever reason.
---@param verdict string
---@return boolean
function verdicts.is_failure(verdict)
  return verdict ~= "pass" and verdict ~= "skip"
end

---Whether a failure is evidence of a fault. A linkage error is not, since it only shows that the
---test was written for other code.
---@param verdict string
---@return boolean
function verdicts.shows_fault(verdict)
  return verdicts.is_failure(verdict) and verdict ~= "linkage"
end

---@param verdict string
---@return boolean
function verdicts.is_pass(verdict)
  return verdict == "pass"
end

---@param verdict string
---@return boolean
function verdicts.is_linkage_error(verdict)
  return verdict == "linkage"
end

---The tests whose verdict `accept` accepts.
---@param tests string[]
---@param results table<string, ordo.collect.Result>
---@param accept fun(verdict: string): boolean
---@return string[]
function verdicts.select(tests, results, accept)
  return lists.filter(tests, function(test) return accept(results[test].verdict) end)
end

return verdicts
