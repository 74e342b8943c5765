---Puts probes into a build's classes, and reads what they recorded.
local bytes = require "ordo.core.bytes"
local codec = require "ordo.core.codec"
local files = require "ordo.util".files
local folders = require "ordo.collect.folders"
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local matrix_text = require "ordo.core.text"
local text = require "ordo.util".text
local tools = require "ordo.collect.java.tools"

---A copy of a build's classes with probes in them.
---@class ordo.collect.Instrumented
---@field classes string
---@field boot string A folder with the class that the probes call.
---@field units string The file that lists the units.
---@field unit_count integer

local coverage = {}

local HITS = "/ordo/Hits.class"

---@param job ordo.collect.Job
---@param main ordo.collect.Build
---@return ordo.collect.Instrumented
function coverage.instrument(job, main)
  local runner, kind = tools.class_path(job, "runner")[1], coverage.kind(job)
  local inputs = table.concat({ main.identity, job.runtime, kind }, " ")
  local count, folder = job.workspace:step(main.place .. "/probes", inputs, function(draft)
    folders.copy(main.classes, draft .. "/classes")
    local arguments = { "ordo.Instrument", draft .. "/classes", draft .. "/units", kind }
    tools.run(job, "instrument", arguments)
    files.write(draft .. "/boot" .. HITS, files.read(runner .. HITS))
    return text.occurrences(files.read(draft .. "/units"), "\n")
  end)
  return {
    classes = folder .. "/classes", boot = folder .. "/boot", units = folder .. "/units",
    unit_count = math.tointeger(count) --[[@as integer]],
  }
end

---@param job ordo.collect.Job
---@return "statements"|"branches" kind The finest unit that is recorded.
function coverage.kind(job)
  return job.skipped.branches and "statements" or "branches"
end

---Stores what each test ran as a matrix, which is far smaller than the rows that a JVM writes.
---@param recorded string The file of those rows.
---@param rows_of_tests integer[][]
---@param path string
function coverage.store(recorded, rows_of_tests, path)
  local cells = matrix.group_tests(matrix_text.read_lists(recorded), rows_of_tests)
  files.write(path, bytes.deflate(codec.encode(cells)))
end

---@param instrumented ordo.collect.Instrumented
---@param path string As `store` wrote it.
---@param tests string[]
---@return ordo.collect.Coverage
function coverage.load(instrumented, path, tests)
  local cells = matrix.label(codec.inflate(files.read(path)), { tests = tests })
  local _, last_covered = cells:size()
  local names, columns = { statement = {}, branch = {} }, { statement = {}, branch = {} }
  local measured, number = { shapes = {} }, 0
  for line in io.lines(instrumented.units) do
    local kind, name, shape = line:match "^(%l+)\t([^\t]*)\t?(.*)$"
    number = number + 1
    table.insert(names[kind], name)
    -- The stored matrix ends at the last unit that any test ran.
    table.insert(columns[kind], number <= last_covered and { number } or {})
    if kind == "statement" then table.insert(measured.shapes, shape) end
  end
  for _, kind in ipairs(lists.sorted_keys(names)) do
    if kind == "statement" or #names[kind] > 0 then
      measured[kind] = matrix.group_units(cells, columns[kind], names[kind], kind)
    end
  end
  return measured
end

return coverage
