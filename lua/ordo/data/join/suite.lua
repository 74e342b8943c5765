local fail = require "ordo.util".fail
local join = require "ordo.data.join"
local lists = require "ordo.util".lists

---Joins one list of tests to another.
local suite = {}

---@class ordo.SuiteMatch
---@field matched integer Tests that have a row.
---@field missing integer Tests that have none.
---@field dropped integer Rows that belong to no test.

---For each test, the rows that belong to it. It is an error if none does.
---@param tests string[]
---@param rows string[] The tests that some other file names.
---@param lenient? boolean Whether it is no error.
---@return integer[][] groups
---@return ordo.SuiteMatch counts
function suite.match(tests, rows, lenient)
  -- Equal lists join by position, which keeps apart the tests that share a name.
  if lists.equal(tests, rows) then
    local groups = lists.map(lists.range(#tests), function(row) return { row } end)
    return groups, { matched = #tests, missing = 0, dropped = 0 }
  end

  local groups, left_over = join.tests(tests, rows)
  local matched = #lists.filter(groups, function(group) return group[1] end)
  if matched == 0 and #tests > 0 and #rows > 0 and not lenient then
    fail("no test matches: the suite has names like '%s', and the other side '%s' "
      .. "(both must be about the same tests)", tests[1], rows[1])
  end
  return groups, { matched = matched, missing = #tests - matched, dropped = #left_over }
end

return suite
