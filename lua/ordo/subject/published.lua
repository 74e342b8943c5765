---Data sets that papers publish as a folder for each program, with a line for each test.
local fail = require "ordo.util".fail
local files = require "ordo.util".files
local reading = require "ordo.read".reading
local subject = require "ordo.subject.subject"

local published = {}

---@param folder string
---@param formats string[][] Each is a file's name and its format.
---@param tests? string The file that names the rows.
---@return ordo.Matrix? cells From the first of those files that is there.
local function first_matrix(folder, formats, tests)
  for _, each in ipairs(formats) do
    local path = folder .. "/" .. each[1]
    if files.is_file(path) then
      return reading.of(path, { format = each[2], tests = tests }).value
    end
  end
end

---@class ordo.PublishedLayout
---@field coverage string[][] The files that may hold it, each with its format.
---@field faults string[][]
---@field fault_kind string
---@field tests? string The list of the tests' names, if the layout has one.

---@param layout ordo.PublishedLayout
---@param folder string
---@return ordo.Subject?
local function program_in(layout, folder)
  local tests = layout.tests and folder .. "/" .. layout.tests
  if tests and not files.is_file(tests) then
    tests = nil
  end
  local coverage = first_matrix(folder, layout.coverage, tests)
  if not coverage then
    return nil
  end
  local faults = first_matrix(folder, layout.faults)
  if faults and faults:size() ~= coverage:size() then
    fail("%s: %s has %d lines, but the coverage has %d (expected one for each test)", folder,
      layout.faults[1][1], faults:size(), (coverage:size()))
  end
  return subject.new {
    project = files.name(folder), coverage = coverage,
    faults = faults and { [layout.fault_kind] = faults },
  }
end

---@param layout ordo.PublishedLayout
---@return fun(folder: string): ordo.Subject?
local function opener(layout)
  return function(folder) return program_in(layout, folder) end
end

---SIR's programs as FAST publishes them. Their faults were seeded by hand.
published.sir = opener {
  coverage = { { "lines.txt", "lists" } }, faults = { { "faults.txt", "lists" } },
  fault_kind = "seeded",
}

published.aga = opener {
  coverage = { { "state-map.txt", "lists" }, { "stateMatrix.txt", "bits" } },
  faults = { { "mutantKillMatrix", "bits" } }, fault_kind = "mutant", tests = "testList",
}

return published
