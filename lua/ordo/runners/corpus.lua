---The store as a corpus of histories, for `ordo.corpus` and `ordo replay`.
local files = require "ordo.util".files
local lists = require "ordo.util".lists
local matrix = require "ordo.data".matrix
local store = require "ordo.runners.store"
local subject = require "ordo.subject".subject

---Each test's newest coverage. A line has the number that it had when it was recorded.
---@param suite ordo.StoredSuite
---@param tests string[]
---@return ordo.Matrix?
local function coverage_of(suite, tests)
  local unmeasured, rows = lists.positions(tests), lists.map(tests, function() return {} end)
  local units, number_of = {}, {}
  for _, recording in ipairs(suite:recordings()) do
    local cells, index = suite:coverage(recording)
    local numbers = {}
    for _, path in ipairs(lists.sorted_keys(index or {})) do
      local file = assert(index)[path]
      for i, line in ipairs(file.lines) do
        local unit = path .. ":" .. line
        number_of[unit] = number_of[unit] or #units + 1
        units[number_of[unit]], numbers[file.first + i - 1] = unit, number_of[unit]
      end
    end
    for row, test in ipairs(recording.tests) do
      if cells and unmeasured[test] then
        rows[unmeasured[test]], unmeasured[test] = lists.pick(numbers, cells:row(row)), nil
      end
    end
  end
  return units[1] and matrix.new(rows, { tests = tests, units = units, unit = "statement" })
end

---A subject for each suite, with its history and its coverage.
---@type ordo.CorpusLayout
return {
  expected = "the store of `ordo run`",
  open = function(path)
    local file = store.find(path) or store.find(path .. "/" .. store.FOLDER)
    local opened <close> = file and store.open(file) or nil
    if not opened then
      return nil
    end
    return lists.map(opened:suites(), function(name)
      local suite = opened:suite(name)
      local history = suite:history()
      local tests = history:tests()
      return subject.new {
        project = select(2, files.split(name:match "^%S*")), version = name, tests = tests,
        history = history:select(tests), coverage = coverage_of(suite, tests),
      }
    end)
  end,
}
