---What each test of a suite executes.
local steps = require "ordo.collect.steps"
local suites = require "ordo.collect.java.suites"
local tools = require "ordo.collect.java.tools"

local coverage = {}

---@param job ordo.collect.Job
---@param suite ordo.collect.Suite
---@return table<"method"|"statement"|"branch", ordo.collect.Coverage>
function coverage.measure(job, suite)
  local tests = suites.names((suites.entries(job, suite.tests)))
  local _, probes = suites.run(job, suite)
  local _, folder = steps.of_suite(job, suite, "coverage", "", function(draft)
    tools.run(job, "coverage", { "ordo.Coverage", suite.main.classes, probes, draft .. "/units" })
    return true
  end)
  local kinds = {}
  for _, kind in ipairs { "method", "statement", "branch" } do
    kinds[kind] = { tests = tests, units = {}, rows = {}, shapes = {} }
  end
  local kind_of, column_of = {}, {}
  for line in io.lines(folder .. "/units") do
    local kind, text, shape = line:match "^(%l+)\t([^\t]*)\t?(.*)$"
    if kind == "test" then
      for _, measured in pairs(kinds) do table.insert(measured.rows, {}) end
      for digits in text:gmatch "%d+" do
        local number = tonumber(digits)
        local rows = kind_of[number].rows
        table.insert(rows[#rows], column_of[number])
      end
    else
      table.insert(kinds[kind].units, text)
      table.insert(kinds[kind].shapes, shape)
      table.insert(kind_of, kinds[kind])
      table.insert(column_of, #kinds[kind].units)
    end
  end
  return kinds
end

return coverage
