local options = require "ordo.util".options
local wanted = require "ordo.read.wanted"

---@class ordo.ReadOptions
---@field format? string By default the content decides. "lists" and "bits" are the two bare
---matrix forms, and "history" gives a list of runs from JUnit reports or a table.
---@field tests? string The file that names a matrix's tests: a list, or Major's test map.
---@field units? string The file that names its units: a list, spectra, or mutants.log.
---@field side? "old"|"new" Which version's line numbers to take from a diff; "new" by default.
---@field failures? "each"|"one" Gives the failing tests of a report as a matrix of faults: a
---fault for each of them, or one for all.

local RULES = {
  format = "string", tests = "string", units = "string", side = { "old", "new" },
  failures = { "each", "one" },
}

---Reads another tool's report, plain or gzipped: `ordo.read "coverage.json"`.
---@param path string A file, or a folder of GZoltar's, Major's or JUnit's reports.
---@param given? ordo.ReadOptions
---@return any contents A matrix of coverage or faults, metrics, warnings, a run, a list of runs,
---a change, a list of tests, a subject or results.
return function(path, given)
  options.expect(path, "string", "the path")
  given = options.check(given, RULES)
  return (given.failures and wanted.faults(path, given) or wanted.anything(path, given)).value
end
