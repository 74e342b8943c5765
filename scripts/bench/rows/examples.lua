-- The example techniques, which are plain Lua, against the same algorithms under Numba and SciPy.
local inputs = require "bench.inputs"
local measure = require "bench.measure"
local ordo = require "ordo"

---@type table<string, bench.Row>
local rows = {}

local EXAMPLES = { "ocp", "farthest_first", "evolution" }
local FEWEST_LARGE_TESTS = 1000
local PEERS_SECONDS = "0.1"

-- SciPy's search takes over a second on each matrix past this size, and minutes on the largest.
local MOST_ENTRIES_FOR_SCIPY_SEARCH = 200000

---@class bench.Timings
---@field name string
---@field tests integer
---@field order string
---@field first number Ordo's seconds on a matrix that it has not prepared.
---@field repeated number
---@field numba number
---@field scipy? number

---@param technique ordo.Technique
---@param input bench.Input
---@return bench.Timings
local function time_ordo(technique, input)
  local copy = inputs.copier(input.coverage)
  local function fresh_subject() return ordo.subject { coverage = copy() } end
  local subject = fresh_subject()
  local order = table.concat(technique(subject), " ")
  local first, repeated = measure.best({ setup = fresh_subject, run = function(fresh)
    technique(fresh)
  end }, function() technique(subject) end)
  return {
    name = input.name, tests = input.coverage:size(), order = order, first = first,
    repeated = repeated, numba = math.huge,
  }
end

---Adds a library's seconds to each of the timings, and checks that its orders are Ordo's.
---@param library "numba"|"scipy"
---@param example string
---@param timings bench.Timings[]
---@param paths table<string, string> The files of id lists, by the input's name.
---@param settings bench.Settings
local function time_peer(library, example, timings, paths, settings)
  local files = ordo.lists.map(timings, function(each) return paths[each.name] end)
  local printed = measure.output(settings.python, "-B", settings.folder .. "peers/run.py", library,
    example, PEERS_SECONDS, table.unpack(files))
  local next_line = assert(printed, library .. " failed"):gmatch "(%S+) ([^\n]*)"
  for _, each in ipairs(timings) do
    local seconds, order = next_line()
    assert(order == each.order, ("%s's order differs on %s"):format(library, each.name))
    each[library] = tonumber(seconds)
  end
end

---@param report bench.Report
---@param work string
---@param timings bench.Timings[]
local function report_ratios(report, work, timings)
  local function ratios(library, call)
    local timed = ordo.lists.filter(timings, function(each) return each[library] end)
    return measure.ratios(timed, function(each) return each[library], each[call] end)
  end
  if timings[1] then
    report(work, "Numba", ratios("numba", "repeated"))
    report(work .. ", with preparation", "Numba, without", ratios("numba", "first"))
    report(work, "SciPy", ratios("scipy", "repeated"))
  end
end

---@param example string
---@param paths table<string, string>
---@param settings bench.Settings
---@return bench.Timings[]
local function time_example(example, paths, settings)
  local technique = ordo.technique(("%s../examples/%s.lua"):format(settings.folder, example))
  local timings, for_scipy = {}, {}
  for i, input in ipairs(inputs.matrices()) do
    timings[i] = time_ordo(technique, input)
    local _, _, entries = input.coverage:size()
    if example ~= "evolution" or entries <= MOST_ENTRIES_FOR_SCIPY_SEARCH then
      table.insert(for_scipy, timings[i])
    end
  end
  time_peer("numba", example, timings, paths, settings)
  time_peer("scipy", example, for_scipy, paths, settings)
  return timings
end

function rows.examples(report, settings)
  if not settings.python or not measure.output(settings.python, "-c", "import numba, scipy") then
    return report("The example techniques", "Numba and SciPy", "not run: needs `--python`")
  end
  local folder <close> = inputs.scratch_folder()
  local paths = {}
  for i, input in ipairs(inputs.matrices()) do
    paths[input.name] = ("%s/%d.txt"):format(folder.path, i)
    local file <close> = assert(io.open(paths[input.name], "wb"))
    inputs.write_id_lists(file, input.coverage)
  end
  for _, example in ipairs(EXAMPLES) do
    local small, large = {}, {}
    for _, each in ipairs(time_example(example, paths, settings)) do
      table.insert(each.tests < FEWEST_LARGE_TESTS and small or large, each)
    end
    report_ratios(report, ("`%s`, %d small suites"):format(example, #small), small)
    report_ratios(report, ("`%s`, %d large suites"):format(example, #large), large)
  end
end

return rows
